// Requests to the server. Addresses are relative, so that a proxy may serve the page under any path.

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function request(path, options, read) {
  const response = await fetch(`api/${path}`, options).catch((error) => {
    throw options.signal?.aborted ? error : new Error("the server cannot be reached");
  });
  if (response.ok) return read(response);
  const refusal = await response.json().catch(() => ({ error: `the server answered ${response.status}` }));
  throw new Error(refusal.error, { cause: response.status });
}

/**
 * Posts text as it is, and anything else as JSON.
 * @template T
 * @param {string} path
 * @param {string | object} body
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
function post(path, body, signal) {
  const content =
    typeof body === "string"
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  return request(path, { method: "POST", signal, ...content }, (response) => response.json());
}

/** @type {(id: string) => string} */
export const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(game: NewGame, signal: AbortSignal) => Promise<Ticket>} */
export const createGame = (game, signal) => post("games", game, signal);

/** @type {(id: string, name: string, signal: AbortSignal) => Promise<Ticket>} */
export const joinGame = (id, name, signal) => post(`${gamePath(id)}/join`, { name }, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<GameState>} */
export const fetchGame = (id, signal) => request(gamePath(id), { signal }, (response) => response.json());

/** @type {(id: string, signal: AbortSignal) => Promise<string>} */
export const fetchRecord = (id, signal) => request(`${gamePath(id)}/ggf`, { signal }, (response) => response.text());

/** @type {(text: string, signal: AbortSignal) => Promise<Line>} */
export const readLine = (text, signal) => post("line", text, signal);

/** @type {(text: string, signal: AbortSignal) => Promise<Review>} */
export const reviewLine = (text, signal) => post("review", text, signal);

/**
 * A socket that is closed when `signal` is aborted, and is silent from then on.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {{ open: () => void, message: (message: T) => void, close: () => void }} on
 * @returns {WebSocket}
 */
export function openSocket(path, signal, on) {
  const socket = new WebSocket(new URL(`api/${path}`, location.href).href.replace(/^http/, "ws"));
  socket.addEventListener("open", on.open, { signal });
  socket.addEventListener("message", (event) => on.message(JSON.parse(event.data)), { signal });
  socket.addEventListener("close", on.close, { signal });
  signal.addEventListener("abort", () => socket.close());
  return socket;
}
