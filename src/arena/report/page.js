// Shows the game whose row is chosen.
"use strict";

/**
 * The side, the square played and those flipped, the mover's score for Black, and the seconds.
 * @typedef {[side: number, squares: number[], score: number | null, seconds: number | null]} Move
 */

const viewer = /** @type {HTMLElement} */ (document.getElementById("viewer"));
const rows = /** @type {HTMLTableSectionElement} */ (document.querySelector("#games tbody")).rows;
/** @type {(selector: string) => HTMLElement} */
const part = (selector) => /** @type {HTMLElement} */ (viewer.querySelector(selector));
/** Half the graph's height, and its width, in its own units. */
const [REACH, WIDTH] = [120, 300];

let [row, shown] = [rows[0], 0];
/** @type {Move[]} */
let moves = [];

/** @type {(square: number) => string} */
const squareName = (square) => "abcdefgh"[square % 8] + (1 + (square >> 3));
/** @type {(score: number) => string} */
const signed = (score) => (score > 0 ? `+${score}` : `${score}`);
/** @type {(side: number) => string} */
const player = (side) => `${row.cells[1 + side].textContent} (${side ? "White" : "Black"})`;

/**
 * @param {number} count The moves to have on the board.
 * @returns {void}
 */
function show(count) {
  shown = Math.max(0, Math.min(moves.length, count));
  const [played, discs] = [moves.slice(0, shown), Array.from(row.dataset.start ?? "")];
  for (const [side, squares] of played) {
    for (const square of squares) discs[square] = "XO"[side];
  }
  const last = played.at(-1);
  const move = last && squareName(last[1][0]);
  const squares = discs.slice(0, 64).map((disc, square) => {
    const [name, content] = [squareName(square), disc === "-" ? "" : `<i class="disc ${disc}"></i>`];
    return `<div data-name="${name}" class="${name === move ? "played" : ""}">${content}</div>`;
  });
  part(".board").innerHTML = squares.join("");
  const time = last?.[3] == null ? "from the opening" : `by ${player(last[0])} in ${last[3]} s`;
  part("p").textContent = last ? `Move ${shown} of ${moves.length}: ${move}, ${time}.` : "The start.";
  part(".cursor").setAttribute("transform", `translate(${(shown * WIDTH) / (moves.length || 1)})`);
  viewer.querySelectorAll("output").forEach((output, side) => {
    const score = played.findLast((move) => move[0] === side)?.[2];
    output.textContent = `${player(side)}: ${score == null ? "no score" : signed(score)}`;
  });
}

/**
 * @param {HTMLTableRowElement} chosen
 * @returns {void}
 */
function choose(chosen) {
  row.classList.remove("current");
  row = chosen;
  row.classList.add("current");
  moves = JSON.parse(row.dataset.moves ?? "[]");
  part("h3").textContent = `Game ${row.cells[0].textContent}: ${player(0)} against ${player(1)}, ${row.cells[3].textContent}`;
  const range = 8 * Math.ceil(Math.max(1, ...moves.map((move) => Math.abs(move[2] ?? 0))) / 8);
  viewer.querySelectorAll(".range").forEach((label, lower) => label.replaceChildren(signed(lower ? -range : range)));
  viewer.querySelectorAll("polyline").forEach((line, side) => {
    const points = moves.flatMap(([mover, , score], index) =>
      mover === side && score !== null ? [((index + 1) * WIDTH) / moves.length, (-score * REACH) / range] : [],
    );
    line.setAttribute("points", points.join(" "));
  });
  // The engines' own play begins at the first move that took time.
  show(moves.findIndex((move) => move[3] !== null));
}

if (row) {
  viewer.hidden = false;
  for (const button of viewer.querySelectorAll("button")) {
    button.addEventListener("click", () => show(shown + Number(button.value)));
    addEventListener("keydown", (event) => event.key === button.ariaKeyShortcuts && !event.altKey && button.click());
  }
  row.parentElement?.addEventListener("click", ({ target }) => {
    choose(/** @type {Element} */ (target).closest("tr") ?? row);
  });
  part("svg").addEventListener("click", ({ clientX }) => {
    const { left, width } = part(".rule").getBoundingClientRect();
    show(Math.round(((clientX - left) / width) * moves.length));
  });
  choose(row);
}
