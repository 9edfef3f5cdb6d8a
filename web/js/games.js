// Every game that this browser has had a seat at, and the rematches that it is waiting for.

import { attempt, byId, confirmed, make, patiently, reveal, setText, typed } from "./dom.js";
import { fetchStates, hasServer } from "./host.js";
import { forget, forgetGame, idsOf, keepTicket, tokenFor } from "./storage.js";
import { dated, seatNames, standing } from "./words.js";

const WATCH_MS = 3000;

/** @type {View} */
export async function games(_, leaving) {
  const count = await listGames(Number.POSITIVE_INFINITY, leaving);
  reveal({ none: count === 0 });
}

/**
 * Fills the view's list, the newest first. A game that the host no longer has is left out.
 * @param {number} most
 * @param {AbortSignal} leaving
 * @returns {Promise<number>} How many there are in all.
 */
export async function listGames(most, leaving) {
  const ids = idsOf("seat");
  const states = await patiently(() => fetchStates(ids, leaving), leaving);
  const known = ids.flatMap((id, index) => (states[index] ? [{ id, state: states[index] }] : []));
  known.sort((a, b) => b.state.created - a.state.created);
  byId("game-list").replaceChildren(...known.slice(0, most).map(({ id, state }) => row(id, state)));
  return known.length;
}

/** @type {(id: string, state: GameState) => HTMLElement} */
function row(id, state) {
  const names = seatNames(state);
  const title = `${names.black} v ${names.white}`;
  const detail = make("span", { class: "quiet" }, `${dated(state.created)} · ${standing(state)}`);
  const remove = make("button", { type: "button", class: "bare", "aria-label": `Remove ${title}` }, "×");
  const item = make("li", {}, make("a", { href: `#/game/${id}` }, make("b", {}, title), detail), remove);
  remove.addEventListener("click", async () => {
    const loss = hasServer ? "You give up your seat at it." : "It is kept nowhere else.";
    if (!(await confirmed(`Remove this game? ${loss}`, "Yes, remove", "Keep it"))) return;
    forgetGame(id);
    item.remove();
  });
  return item;
}

/**
 * Takes the seat in a game's rematch, if it has one.
 * @param {string} id
 * @param {GameState} state
 * @returns {string | undefined} The rematch.
 */
export function followRematch(id, state) {
  const [next, token] = [state.rematch?.started, tokenFor(id)];
  if (next && token !== null) keepTicket({ id: next, token });
  if (!state.rematch?.offered) forget(`offer.${id}`);
  return next;
}

/** Wherever the visitor has gone since offering a rematch, tells them once it is accepted. @returns {void} */
export function watchOffers() {
  const look = async () => {
    const ids = idsOf("offer").filter((id) => location.hash !== `#/game/${id}`);
    const states = await fetchStates(ids, AbortSignal.timeout(WATCH_MS)).catch(() => []);
    for (const [index, state] of states.entries()) {
      const id = ids[index] ?? "";
      const next = state ? followRematch(id, state) : forget(`offer.${id}`);
      if (!next) continue;
      typed("notice-link", HTMLAnchorElement).href = `#/game/${next}`;
      setText("notice-link", "Your rematch was accepted. Go to the game.");
      reveal({ notice: true });
    }
  };
  setInterval(() => attempt(look), WATCH_MS);
  addEventListener("hashchange", () => {
    if (location.href === typed("notice-link", HTMLAnchorElement).href) reveal({ notice: false });
  });
}
