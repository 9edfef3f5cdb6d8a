// What this browser remembers. docs/formats.md lists the keys.

const PREFIX = "outflank.v1.";

/** Keeps the page working for one visit where the browser refuses storage. @type {Map<string, string>} */
const fallback = new Map();

/**
 * Even naming `localStorage` throws where it is refused.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @type {(key: string) => string | null} */
export const recall = (key) => fallback.get(key) ?? withStorage((storage) => storage.getItem(PREFIX + key)) ?? null;

/** Says whether the value will outlast this visit. @type {(key: string, value: string) => boolean} */
export function remember(key, value) {
  fallback.set(key, value);
  const stored = withStorage((storage) => {
    storage.setItem(PREFIX + key, value);
    return fallback.delete(key);
  });
  return stored === true;
}

/** @type {(key: string) => void} */
export function forget(key) {
  fallback.delete(key);
  withStorage((storage) => storage.removeItem(PREFIX + key));
}

/** @type {<T>(key: string) => T | null} */
export const recallJson = (key) => JSON.parse(recall(key) ?? "null");

/** Each `ID` for which the key `kind.ID` has a value. @type {(kind: string) => string[]} */
export function idsOf(kind) {
  const keys = [...(withStorage(Object.keys) ?? []), ...[...fallback.keys()].map((key) => PREFIX + key)];
  const start = `${PREFIX}${kind}.`;
  return [...new Set(keys)].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** @type {() => string} */
export const newId = () => crypto.getRandomValues(new BigUint64Array(1)).join("");

/** @type {(id: string) => string | null} */
export const tokenFor = (id) => recall(`seat.${id}`);

/** @type {(ticket: Ticket) => void} */
export const keepTicket = ({ id, token }) => void remember(`seat.${id}`, token);

/** @type {(id: string) => void} */
export function forgetGame(id) {
  for (const kind of ["seat", "sheet", "offer"]) forget(`${kind}.${id}`);
}
