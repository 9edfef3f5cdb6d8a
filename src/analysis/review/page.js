// Adds a board to each game. Everything that it shows is read from the game's table.
"use strict";

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {string} className
 * @returns {HTMLElement}
 */
function append(parent, tag, className = "") {
  const child = document.createElement(tag);
  child.className = className;
  return parent.appendChild(child);
}

/**
 * @param {HTMLElement} board
 * @param {string} position
 * @param {DOMStringMap} marks The move just played, and the best one.
 * @returns {void}
 */
function drawBoard(board, position, marks) {
  board.replaceChildren();
  for (let index = 0; index < 64; index++) {
    const name = "abcdefgh"[index % 8] + (1 + Math.floor(index / 8));
    const square = append(board, "div", name === marks.move ? "played" : name === marks.best ? "best" : "");
    square.dataset.name = name;
    if (position[index] !== "-") append(square, "i", `disc ${position[index]}`);
  }
}

/**
 * @param {HTMLTableRowElement | undefined} row
 * @returns {string}
 */
function describe(row) {
  if (!row) return "The start.";
  const [number, move, score, best, lost, why] = Array.from(row.cells, (cell) => (cell.textContent ?? "").trim());
  const better = best ? ` The outlined ${best} ${best.includes("~") ? "looks" : "is"} better, by ${lost}.` : "";
  return `Move ${number}: ${move}, ${score}.${better} ${why}`;
}

/** The game that fills most of the window, which is the one that the keys move. @returns {Element | undefined} */
function gameInSight() {
  /** @type {(game: Element) => number} */
  const height = (game) => {
    const { top, bottom } = game.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  return Array.from(document.querySelectorAll("article")).reduce((most, it) => (height(it) > height(most) ? it : most));
}

/**
 * @param {HTMLElement} game
 * @returns {void}
 */
function addViewer(game) {
  const rows = Array.from(game.querySelectorAll("tr")).slice(1);
  const viewer = /** @type {HTMLElement} */ (game.querySelector(".viewer"));
  const list = /** @type {HTMLElement} */ (game.querySelector(".moves"));
  const graph = /** @type {SVGSVGElement} */ (game.querySelector("svg"));
  const step = Number(graph.dataset.step);
  const [board, buttons] = [append(viewer, "div", "board"), append(viewer, "nav")];
  const [punish, caption] = [append(viewer, "button", "punish"), append(viewer, "p")];
  caption.setAttribute("aria-live", "polite");
  let shown = 0;
  /** The moves of the refutation that are on the board. */
  let punished = 0;

  /** @type {(moves: number) => void} */
  const show = (moves) => {
    rows[shown - 1]?.classList.remove("current");
    shown = Math.max(0, Math.min(rows.length, moves));
    const row = rows[shown - 1];
    row?.classList.add("current");
    list.scrollTop = (row?.offsetTop ?? 0) - list.clientHeight / 2;
    drawBoard(board, rows[shown]?.dataset.before ?? game.dataset.end ?? "", row?.dataset ?? {});
    caption.textContent = describe(row);
    graph.querySelector(".cursor")?.setAttribute("transform", `translate(${shown * step})`);
    punished = 0;
    punish.textContent = "Play the refutation";
    punish.style.visibility = row?.dataset.refutation ? "" : "hidden";
  };

  punish.addEventListener("click", () => {
    const frames = rows[shown - 1]?.dataset.refutation?.split(",") ?? [];
    const [move, position] = frames[punished++]?.split(":") ?? [];
    if (!position) return show(shown);
    drawBoard(board, position, { move });
    const next = punished < frames.length ? "next move" : "back to the game";
    punish.textContent = `${move} (${punished} of ${frames.length}): ${next}`;
  });

  /** @type {[label: string, key: string, distance: number][]} */
  const controls = [
    ["Start", "Home", -Infinity],
    ["Back", "ArrowLeft", -1],
    ["Next", "ArrowRight", 1],
    ["End", "End", Infinity],
  ];
  for (const [label, key, distance] of controls) {
    const button = append(buttons, "button");
    button.textContent = label;
    button.addEventListener("click", () => show(shown + distance));
    addEventListener("keydown", (event) => {
      if (event.key !== key || event.altKey || gameInSight() !== game) return;
      event.preventDefault();
      show(shown + distance);
    });
  }
  rows.forEach((row, index) => row.addEventListener("click", () => show(index + 1)));
  graph.addEventListener("click", (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(graph.getScreenCTM()?.inverse());
    show(Math.round(point.x / step));
  });
  show(0);
}

// A page may hold thousands of games, so after the first each gets its board only as it comes into view.
const [first, ...others] = document.querySelectorAll("article");
const observer = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    observer.unobserve(target);
    addViewer(/** @type {HTMLElement} */ (target));
  }
});
others.forEach((game) => observer.observe(game));
if (first) addViewer(first);
