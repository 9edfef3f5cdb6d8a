// Whatever knows the rules and has the engine: here, the server. The static site has its own file of this name, with the
// same exports. Addresses are relative, so that a proxy may serve the page under any path.

import { keepConnected, openSocket } from "./connection.js";

/** The server answers for this many games at once. */
const STATES_AT_ONCE = 200;

/** Whether there is a server, at which two people can meet. @type {boolean} */
export const hasServer = true;

/**
 * An error's cause is the status, or 0 if there was no answer.
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch((error) => {
    throw options.signal?.aborted ? error : new Error("the server cannot be reached", { cause: 0 });
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: `the server answered ${response.status}` }));
  throw new Error(refusal.error, { cause: response.status });
}

/** @type {<T>(path: string, body: object, signal: AbortSignal) => Promise<T>} */
async function post(path, body, signal) {
  const headers = { "content-type": "application/json" };
  return (await request(path, { method: "POST", signal, headers, body: JSON.stringify(body) })).json();
}

/** @type {(id: string) => string} */
const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** @type {Host["ask"]} */
export const ask = (type, fields, signal) => post("page", { question: { type, ...fields } }, signal);

/** @type {Host["search"]} */
export const search = (type, fields, signal) => post("page", { search: { type, ...fields } }, signal);

/** @type {Host["analyse"]} */
export const analyse = (position, signal, progress) =>
  new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    const socket = openSocket("analysis", signal, {
      open: () => socket.send(JSON.stringify({ position })),
      close: () => reject(new Error("the server cannot be reached", { cause: 0 })),
      message(/** @type {Analysis | Refusal} */ message) {
        if (message.type === "error") reject(new Error(message.error));
        else if (message.done) resolve(message);
        else progress(message);
      },
    });
  });

/** @type {Host["createGame"]} */
export const createGame = (game, signal) => post("games", game, signal);

/** @type {Host["joinGame"]} */
export const joinGame = (id, name, signal) => post(`${gamePath(id)}/join`, { name }, signal);

/** @type {Host["fetchStates"]} */
export async function fetchStates(ids, signal) {
  /** @type {(GameState | null)[]} */
  const states = [];
  for (let first = 0; first < ids.length; first += STATES_AT_ONCE) {
    /** @type {(GameState | null)[]} */
    const some = await post("page/games", ids.slice(first, first + STATES_AT_ONCE), signal);
    states.push(...some);
  }
  return states;
}

/** @type {Host["fetchRecord"]} */
export const fetchRecord = async (id, signal) => (await request(`${gamePath(id)}/ggf`, { signal })).text();

/** @type {Host["connect"]} */
export const connect = (id, leaving, on) => keepConnected(`${gamePath(id)}/socket`, leaving, on);
