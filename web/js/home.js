// The first page: set a game up, or start one by playing on the board.

import { Board } from "./board.js";
import { attempt, onSubmit, patiently, reveal, setText, typed } from "./dom.js";
import { openWith } from "./game.js";
import { listGames } from "./games.js";
import { ask, createGame, hasServer } from "./host.js";
import { keepTicket, recall, remember } from "./storage.js";

const LEVELS = "Beginner,Novice,Casual,Improving,Keen,Club,Strong,Expert,Master,Full strength".split(",");
const SETTINGS = ["opponent", "level", "name", "clock", "color"];
const RECENT_GAMES = 3;

/** @type {View} */
export async function home(_, leaving) {
  const form = typed("setup", HTMLFormElement);
  /** @type {(name: string) => HTMLInputElement} */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const againstComputer = () => !hasServer || field("opponent").value === "computer";
  let starting = false;

  /** @type {() => void} */
  function refresh() {
    const level = `${field("level").value} · ${LEVELS[Number(field("level").value) - 1]}`;
    field("level").ariaValueText = level;
    setText("level-name", level);
    setText("start", againstComputer() ? "Start the game" : "Get a link to send");
    reveal({ opponents: hasServer, "level-field": againstComputer(), "friend-fields": !againstComputer() });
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
  const board = new Board((square) => attempt(() => start(chosenGame(), square)));
  const [scene] = (await patiently(() => ask("study", { text: "" }, leaving), leaving)).scenes;
  /** The board invites a first move only when that is the game which the form describes. @type {() => void} */
  const draw = () => scene && board.draw(scene, { playable: againstComputer() && field("color").value === "black" });
  form.addEventListener("input", draw);
  draw();
  const count = await listGames(RECENT_GAMES, leaving);
  setText("all-games", `All ${count} games`);
  reveal({ recent: count > 0, "all-games": count > RECENT_GAMES });
}
