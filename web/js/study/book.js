// The opening book's moves for the position on the board.

import { byId, make, makeButton, patiently, reveal } from "../dom.js";
import { ask } from "../host.js";
import { precise } from "../words.js";
import { whileOpen } from "./tabs.js";

/** @type {Part} */
export function showBook(study) {
  whileOpen(study, "book", async (here) => {
    const { position } = study.scene;
    const moves = study.quiz ? [] : await patiently(() => ask("book", { position }, here), here);
    const rows = moves.map(({ move, score, exact, lines, opening }) =>
      moveRow(study, move, [
        make("span", { class: exact ? "proof" : "guess" }, precise(score, exact)),
        lines.toLocaleString(),
        opening ?? "",
      ]),
    );
    byId("book-rows").replaceChildren(...rows);
    reveal({ "book-table": rows.length > 0, "out-of-book": rows.length === 0 && !study.quiz });
  });
}

/**
 * A row that starts with a move, which can be played until the board moves on.
 * @param {StudyModel} study
 * @param {string} move
 * @param {(Node | string)[]} cells
 * @returns {HTMLElement}
 */
export function moveRow(study, move, cells) {
  const here = study.here;
  const button = makeButton({ "aria-label": `Play ${move}` }, () => here.aborted || study.play(move), move);
  return make("tr", {}, make("th", { scope: "row" }, button), ...cells.map((cell) => make("td", {}, cell)));
}
