// Small helpers for the document. Text only ever enters it as text, never as markup.

const TOAST_MS = 5000;
let toastTimer = 0;

/**
 * The element with this id, which must be of this kind.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function typed(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, since a screen reader would announce it again.
 * @param {string} id
 * @param {string} text
 * @returns {void}
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Shows or hides each element named.
 * @param {Record<string, boolean>} visible
 * @returns {void}
 */
export function reveal(visible) {
  for (const [id, shown] of Object.entries(visible)) byId(id).hidden = !shown;
}

/**
 * Gives each element named an action for a click. If one fails, the visitor is told why.
 * @param {Record<string, () => unknown>} actions
 * @returns {void}
 */
export function onClick(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => attempt(action));
}

/** @type {(id: string, action: () => unknown) => void} */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(action);
  });
}

/** @type {(action: () => unknown) => Promise<void>} */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) toast(explain(error));
  }
}

/** @type {(text: string) => void} */
export function toast(text) {
  setText("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText("toast", ""), TOAST_MS);
}

/**
 * An error, or the server's text for one, as a sentence. A square at its start stays in lower case.
 * @param {unknown} error
 * @returns {string}
 */
export function explain(error) {
  const text = error instanceof Error ? error.message : String(error);
  return `${text.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase())}.`;
}

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Waits for the discs to finish turning, unless the visitor has asked for less motion.
 * @returns {Promise<void>}
 */
export const settle = () => sleep(matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 750);
