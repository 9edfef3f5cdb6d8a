// Sockets to the server. That of a game is opened again whenever it drops or falls silent.

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
/** A socket that has not opened, or not answered a ping, by the second beat after it is taken for dead. */
const BEAT_MS = 2000;

/**
 * A socket that is closed when `signal` is aborted, and is silent from then on.
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {Listener<T>} on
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

/**
 * @param {string} path
 * @param {AbortSignal} leaving
 * @param {Listener<GameMessage>} on
 * @returns {(request: GameRequest) => void} A function that sends a request, and throws while there is no connection.
 */
export function keepConnected(path, leaving, on) {
  let delay = FIRST_RETRY_MS;
  let attempt = new AbortController();
  let [retry, heart] = [0, 0];
  /** Beats are counted, rather than time, since a hidden tab's timers may be a minute apart. */
  let silentBeats = 0;
  /** @type {WebSocket | undefined} */
  let socket;

  /** @type {(request: GameRequest) => void} */
  function send(request) {
    if (socket?.readyState !== WebSocket.OPEN) throw new Error("there is no connection to the server just now");
    socket.send(JSON.stringify(request));
  }

  /** @type {() => void} */
  function hangUp() {
    clearTimeout(retry);
    clearInterval(heart);
    attempt.abort();
  }

  /** @type {() => void} */
  function lose() {
    hangUp();
    on.close();
    // The random part keeps everyone from coming back at the same instant after a restart.
    retry = setTimeout(dial, delay * (1 + Math.random()));
    delay = Math.min(2 * delay, LAST_RETRY_MS);
  }

  /** @type {() => void} */
  function beat() {
    silentBeats += 1;
    if (silentBeats > 2) lose();
    else if (socket?.readyState === WebSocket.OPEN) send({ type: "ping" });
  }

  /** @type {() => void} */
  function dial() {
    hangUp();
    attempt = new AbortController();
    silentBeats = 0;
    heart = setInterval(beat, BEAT_MS);
    socket = openSocket(path, attempt.signal, {
      close: lose,
      open() {
        delay = FIRST_RETRY_MS;
        on.open();
      },
      message(/** @type {GameMessage} */ message) {
        silentBeats = 0;
        on.message(message);
      },
    });
  }

  dial();
  leaving.addEventListener("abort", hangUp);
  // A phone that slept or changed network can be left with a socket that looks open and is dead.
  addEventListener("online", dial, { signal: leaving });
  document.addEventListener("visibilitychange", () => document.hidden || dial(), { signal: leaving });
  return send;
}
