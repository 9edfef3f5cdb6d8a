// The host of the static site, in place of the server: the engine runs in workers, and this browser keeps the games.

import { toast } from "./dom.js";
import { keepTicket, newId, recallJson, remember } from "./storage.js";
import { answer, run } from "./workers.js";

/** @type {boolean} */
export const hasServer = false;

/** @type {Host["ask"]} */
export const ask = (type, fields, signal) => answer({ type, ...fields }, signal);

/** @type {Host["search"]} */
export const search = (type, fields, signal) => run({ type, ...fields }, signal);

/** @type {Host["analyse"]} */
export const analyse = (position, signal, progress) => run({ type: "analyse", position }, signal, progress);

/** @type {(id: string, sheet: object) => void} */
function keep(id, sheet) {
  if (!remember(`sheet.${id}`, JSON.stringify(sheet))) toast("This browser will not store the game.");
}

/** @type {(id: string) => object} */
function sheetOf(id) {
  /** @type {object | null} */
  const sheet = recallJson(`sheet.${id}`);
  if (!sheet) throw new Error("there is no such game in this browser", { cause: 404 });
  return sheet;
}

/** @type {Host["createGame"]} */
export async function createGame({ color = Math.random() < 0.5 ? "black" : "white", level = 1 }, signal) {
  const id = newId();
  keep(id, (await ask("start", { color, level }, signal)).sheet);
  return { id, token: "" };
}

/** @type {Host["joinGame"]} */
export const joinGame = () => Promise.reject(new Error("playing a friend needs a server"));

/** @type {Host["fetchStates"]} */
export async function fetchStates(ids, signal) {
  const known = ids.filter((id) => recallJson(`sheet.${id}`));
  const states = known.length > 0 ? await ask("states", { sheets: known.map(sheetOf) }, signal) : [];
  return ids.map((id) => states[known.indexOf(id)] ?? null);
}

/** @type {Host["fetchRecord"]} */
export const fetchRecord = async (id, signal) => ask("record", { sheet: sheetOf(id) }, signal);

/** @type {Host["connect"]} */
export function connect(id, leaving, on) {
  let queue = Promise.resolve();
  let thinking = new AbortController();

  /** @type {(error: unknown) => void} */
  function refuse(error) {
    if (error instanceof Error && error.name !== "AbortError") on.message({ type: "error", error: error.message });
  }

  /** @type {(state: GameState) => void} */
  function announce(state) {
    on.message(state);
    thinking.abort();
    thinking = new AbortController();
    const turn = state.ending ? null : state.scene.turn;
    if (turn && state.seats[turn].kind === "computer") take(undefined, thinking.signal).catch(refuse);
  }

  /** With no message the computer moves. @type {(message: GameRequest | undefined, signal: AbortSignal) => Promise<void>} */
  async function take(message, signal) {
    const [sheet, next_id] = [sheetOf(id), newId()];
    const outcome = await search("turn", { sheet, message, next_id }, AbortSignal.any([leaving, signal]));
    if ("reply" in outcome) return on.message(outcome.reply);
    // The computer, or another tab, has changed the game meanwhile.
    if (JSON.stringify(sheetOf(id)) !== JSON.stringify(sheet)) return message ? take(message, signal) : catchUp();
    if (outcome.next) {
      keep(next_id, outcome.next);
      keepTicket({ id: next_id, token: "" });
    }
    keep(id, outcome.sheet);
    announce(outcome.state);
  }

  /** @type {() => Promise<void>} */
  async function catchUp() {
    for (const state of await fetchStates([id], leaving)) if (state) announce(state);
  }

  /** @type {(step: () => Promise<void>) => void} */
  function enqueue(step) {
    queue = queue.then(step).catch(refuse);
  }

  enqueue(() => catchUp().then(on.open));
  addEventListener("storage", ({ key }) => key?.endsWith(`sheet.${id}`) && enqueue(catchUp), { signal: leaving });
  return (request) => enqueue(() => take(request, leaving));
}
