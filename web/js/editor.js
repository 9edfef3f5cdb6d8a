// Setting up a position, disc by disc.

import { hashOf } from "./address.js";
import { Board, SQUARES, START } from "./board.js";
import { attempt, explain, onClick, patiently, reveal, setText, typed } from "./dom.js";
import { ask } from "./host.js";
import { drawPlayers } from "./players.js";
import { named } from "./words.js";

const EMPTY = "-".repeat(64);

/** @type {View} */
export async function editor([given = ""], leaving) {
  const form = typed("brushes", HTMLFormElement);
  /** @type {(name: string) => RadioNodeList} */
  const choice = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
  const [, first = START, side = "X"] = /^([-XO]{64}) ([XO])$/.exec(given) ?? [];
  let discs = first;
  let asking = new AbortController();

  /** @type {(next: string, by?: Orientation) => Promise<void>} */
  async function show(next, by) {
    discs = next;
    asking.abort();
    asking = new AbortController();
    const signal = AbortSignal.any([leaving, asking.signal]);
    const position = `${discs} ${choice("side").value}`;
    const { scene, problem, passes } = await patiently(() => ask("position", { position, by }, signal), signal);
    discs = scene.position.slice(0, 64);
    board.draw(scene, { editable: true });
    drawPlayers(scene);
    history.replaceState(null, "", hashOf("setup", scene.position));
    typed("done", HTMLAnchorElement).href = hashOf("analyse", scene.position);
    const pass = passes ? `${named(passes)} has no legal move here, and will pass.` : "";
    setText("problem", problem ? explain(problem) : pass);
    reveal({ done: !problem });
  }

  /** A second tap takes the disc away again. @type {(square: string) => Promise<void>} */
  function paint(square) {
    const [index, brush] = [SQUARES.indexOf(square), choice("brush").value];
    return show(discs.slice(0, index) + (discs[index] === brush ? "-" : brush) + discs.slice(index + 1));
  }

  const board = new Board((square) => attempt(() => paint(square)));
  choice("side").value = side;
  form.addEventListener("input", () => attempt(() => show(discs)));
  onClick({
    clear: () => show(EMPTY),
    standard: () => show(START),
    turn: () => show(discs, "turn"),
    mirror: () => show(discs, "mirror"),
  });
  await show(discs);
}
