// Small helpers for the document. Text only ever enters it as text, never as markup.

const TOAST_MS = 5000;
const RETRY_MS = 1000;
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
  const focused = document.activeElement;
  for (const [id, shown] of Object.entries(visible)) byId(id).hidden = !shown;
  if (focused?.closest("[hidden]")) moveFocusNear(focused);
}

/**
 * Enables or disables each button named. A disabled one keeps the focus, and ignores clicks.
 * @param {Record<string, boolean>} usable
 * @returns {void}
 */
export function enable(usable) {
  for (const [id, enabled] of Object.entries(usable)) byId(id).ariaDisabled = String(!enabled);
}

/** Keeps the keyboard's place when what had the focus is hidden. @type {(element: Element) => void} */
function moveFocusNear(element) {
  const controls = element.closest(".card")?.querySelectorAll("a, button") ?? [];
  const near = [...controls].find((control) => !control.closest("[hidden]"));
  (near instanceof HTMLElement ? near : byId("view")).focus({ preventScroll: true });
}

/**
 * A button made by script.
 * @param {Record<string, string>} attributes
 * @param {() => unknown} action
 * @param {(Node | string)[]} children
 * @returns {HTMLButtonElement}
 */
export function makeButton(attributes, action, ...children) {
  const button = make("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", () => attempt(action));
  return button;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes, no) {
  const dialog = typed("confirm", HTMLDialogElement);
  setText("confirm-title", question);
  setText("confirm-yes", yes);
  setText("confirm-no", no);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Answers no to a question that no longer makes sense. @type {() => void} */
export const withdrawQuestion = () => typed("confirm", HTMLDialogElement).close();

/**
 * Gives each element named an action for a click. If one fails, the visitor is told why.
 * @param {Record<string, () => unknown>} actions
 * @returns {void}
 */
export function onClick(actions) {
  for (const [id, action] of Object.entries(actions)) {
    const element = byId(id);
    element.addEventListener("click", () => element.ariaDisabled === "true" || attempt(action));
  }
}

/** A second submission is ignored while the first is under way. @type {(id: string, action: () => unknown) => void} */
export function onSubmit(id, action) {
  let busy = false;
  byId(id).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await attempt(action);
    busy = false;
  });
}

/**
 * Repeats a request for as long as the server, or a proxy before it, cannot be reached.
 * @template T
 * @param {() => Promise<T>} request
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function patiently(request, signal) {
  for (;;) {
    try {
      const answer = await request();
      signal.throwIfAborted();
      return answer;
    } catch (error) {
      if (!(error instanceof Error && [0, 502, 503, 504].includes(Number(error.cause)))) throw error;
      toast(`${explain(error)} Trying again…`, 2 * RETRY_MS);
      await sleep(RETRY_MS);
      signal.throwIfAborted();
    }
  }
}

/** @type {(action: () => unknown) => Promise<void>} */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) toast(explain(error));
  }
}

/** @type {(text: string, ms?: number) => void} */
export function toast(text, ms = TOAST_MS) {
  setText("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText("toast", ""), ms);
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
