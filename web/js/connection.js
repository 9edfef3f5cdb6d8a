// The socket of one game, opened again whenever it drops.

import { gamePath, openSocket } from "./api.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/**
 * @param {string} id
 * @param {AbortSignal} leaving
 * @param {{ open: () => void, message: (message: GameMessage) => void, close: () => void }} on
 * @returns {(request: object) => void} A function that sends a request, and throws while there is no connection.
 */
export function connect(id, leaving, on) {
  let delay = FIRST_RETRY_MS;
  let attempt = new AbortController();
  let timer = 0;
  /** @type {WebSocket | undefined} */
  let socket;

  /** @type {() => void} */
  function hangUp() {
    clearTimeout(timer);
    attempt.abort();
  }

  /** @type {() => void} */
  function dial() {
    hangUp();
    attempt = new AbortController();
    socket = openSocket(`${gamePath(id)}/socket`, attempt.signal, {
      message: on.message,
      open() {
        delay = FIRST_RETRY_MS;
        on.open();
      },
      close() {
        on.close();
        // The random part keeps everyone from coming back at the same instant after a restart.
        timer = setTimeout(dial, delay * (1 + Math.random()));
        delay = Math.min(2 * delay, LAST_RETRY_MS);
      },
    });
  }

  dial();
  leaving.addEventListener("abort", hangUp);
  // A phone that slept or changed network can be left with a socket that looks open and is dead.
  addEventListener("online", dial, { signal: leaving });
  document.addEventListener("visibilitychange", () => document.hidden || dial(), { signal: leaving });

  return (request) => {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error("there is no connection to the server just now");
    socket.send(JSON.stringify(request));
  };
}
