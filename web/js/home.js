// The first page: set a game up, or start one by playing on the board.

import { createGame, fetchGame, readLine } from "./api.js";
import { Board } from "./board.js";
import { attempt, byId, make, onSubmit, reveal, setText, typed } from "./dom.js";
import { openWith } from "./game.js";
import { keepTicket, recall, recentGames, remember } from "./storage.js";
import { isWaiting, seatName } from "./words.js";

const LEVELS = "Beginner,Novice,Casual,Improving,Keen,Club,Strong,Expert,Master,Full strength".split(",");
const SETTINGS = ["opponent", "level", "name", "clock", "color"];

/** @type {View} */
export async function home(_, leaving) {
  const form = typed("setup", HTMLFormElement);
  /** @type {(name: string) => HTMLInputElement} */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const againstComputer = () => field("opponent").value === "computer";
  let starting = false;

  /** @type {() => void} */
  function refresh() {
    const level = `${field("level").value} · ${LEVELS[Number(field("level").value) - 1]}`;
    field("level").ariaValueText = level;
    setText("level-name", level);
    setText("start", againstComputer() ? "Start the game" : "Get a link to send");
    reveal({ "level-field": againstComputer(), "friend-fields": !againstComputer() });
    for (const name of SETTINGS) remember(name, field(name).value);
  }

  /** @type {(game: NewGame, firstMove?: string) => Promise<void>} */
  async function start(game, firstMove) {
    if (starting) return;
    starting = true;
    const ticket = await createGame(game, leaving).finally(() => {
      starting = false;
    });
    keepTicket(ticket);
    openWith(ticket.id, firstMove);
  }

  /** @type {() => NewGame} */
  function chosenGame() {
    const color = /** @type {Color | ""} */ (field("color").value) || undefined;
    if (againstComputer()) return { color, level: Number(field("level").value) };
    const [seconds, increment = 0] = field("clock").value.split("+").map(Number);
    return { color, name: field("name").value, clock: seconds ? { seconds, increment } : undefined };
  }

  for (const name of SETTINGS) field(name).value = recall(name) ?? field(name).value;
  refresh();
  form.addEventListener("input", refresh);
  onSubmit("setup", () => start(chosenGame()));
  const board = new Board((square) =>
    attempt(() => start({ color: "black", level: Number(field("level").value) }, square)),
  );
  const [scene] = (await readLine("", leaving)).scenes;
  /** The board invites a first move only when that is the game which the form describes. @type {() => void} */
  const draw = () => scene && board.draw(scene, { playable: againstComputer() && field("color").value !== "white" });
  form.addEventListener("input", draw);
  draw();
  await listRecentGames(leaving);
}

/** @type {(leaving: AbortSignal) => Promise<void>} */
async function listRecentGames(leaving) {
  const entries = recentGames().map(async (id) => {
    const state = await fetchGame(id, leaving);
    const { black, white } = state.scene.result ?? state.scene.count;
    const stage = state.ending ? "Finished" : isWaiting(state) ? "Waiting" : "In play";
    const title = make("span", {}, `${seatName(state.seats.black, "black")} v ${seatName(state.seats.white, "white")}`);
    const score = make("span", { class: "quiet" }, `${stage}, ${black}–${white}`);
    return make("li", {}, make("a", { class: "spread", href: `#/game/${id}` }, title, score));
  });
  // A game that this server no longer has is left out.
  const items = (await Promise.allSettled(entries)).flatMap((it) => (it.status === "fulfilled" ? [it.value] : []));
  leaving.throwIfAborted();
  byId("recent-list").replaceChildren(...items);
  reveal({ recent: items.length > 0 });
}
