// The page's engines. A search cannot be interrupted, so one that is no longer wanted loses its worker.

import { loadEngine } from "./loading.js";

const SPARE_WORKERS = 2;

const compiled = loadEngine();
/** Those that are free to search. @type {Worker[]} */
const idle = [];
/** It answers every question, in order, and so holds the files that were dropped. @type {Promise<Worker>} */
const desk = hire();
/** @type {Promise<unknown>} */
let asked = Promise.resolve();

/** @type {() => Promise<Worker>} */
async function hire() {
  const module = await compiled;
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/**
 * @template T
 * @param {Worker} worker
 * @param {object} request
 * @param {(message: T) => void} [progress]
 * @returns {Promise<T>}
 */
function consult(worker, request, progress) {
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("the engine has stopped: reload the page"));
    worker.onmessage = ({ data }) => {
      if (data.progress) return progress?.(JSON.parse(data.progress));
      const answer = JSON.parse(data.answer);
      if (answer.type === "error")
        reject(new Error(answer.error, { cause: answer.error.startsWith("there is no such") ? 404 : 400 }));
      else resolve(answer);
    };
    worker.postMessage(JSON.stringify(request));
  });
}

/** @type {<T>(question: object, signal: AbortSignal) => Promise<T>} */
export async function answer(question, signal) {
  const answered = asked.then(async () => signal.aborted || consult(await desk, { question }));
  asked = answered.catch(() => {});
  const result = await answered.finally(() => signal.throwIfAborted());
  return /** @type {never} */ (result);
}

/** @type {<T>(search: object, signal: AbortSignal, progress?: (message: T) => void) => Promise<T>} */
export async function run(search, signal, progress) {
  const worker = idle.pop() ?? (await hire());
  const finished = new AbortController();
  try {
    signal.throwIfAborted();
    /** @type {Promise<never>} */
    const unwanted = new Promise((_, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
    });
    const result = await Promise.race([consult(worker, { search }, progress), unwanted]);
    idle.unshift(worker);
    idle.splice(SPARE_WORKERS).pop()?.terminate();
    return result;
  } catch (error) {
    worker.onmessage = null;
    worker.terminate();
    throw error;
  } finally {
    finished.abort();
  }
}
