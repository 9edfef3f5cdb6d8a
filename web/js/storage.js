// What this browser remembers: settings, and the token of each seat that it holds.

const PREFIX = "outflank.v1.";
const RECENT_GAMES = 5;

/** Keeps the page working for one visit where the browser refuses storage. @type {Map<string, string>} */
const fallback = new Map();

/** @type {(key: string) => string | null} */
export function recall(key) {
  try {
    return fallback.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** @type {(key: string, value: string) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
  } catch {
    fallback.set(key, value);
  }
}

/** The ids of the last games played here, the newest first. @type {() => string[]} */
export const recentGames = () => recall("recent")?.split(" ") ?? [];

/** @type {(id: string) => string | null} */
export const tokenFor = (id) => recall(`seat.${id}`);

/** @type {(ticket: Ticket) => void} */
export function keepTicket({ id, token }) {
  remember(`seat.${id}`, token);
  remember("recent", [...new Set([id, ...recentGames()])].slice(0, RECENT_GAMES).join(" "));
}
