// The two players' cards: name, discs, and moves or time left.

import { byId, make } from "./dom.js";
import { COLORS, counted, named } from "./words.js";

const SHORT_OF_TIME_MS = 15000;

/**
 * @param {Scene} scene
 * @param {{ names?: Sides<string>, turn?: Color | null, moves?: boolean, timed?: boolean }} options
 * @returns {void}
 */
export function drawPlayers(scene, { names, turn = scene.turn, moves = true, timed = false } = {}) {
  const cards = COLORS.map((color) => {
    const discs = scene.count[color];
    const name = names?.[color] || named(color);
    const chip = make("span", { class: `chip ${color}`, role: "img", "aria-label": counted(discs, `${color} disc`) });
    chip.append(String(discs));
    const mobility = moves && scene.turn && scene.coach ? counted(scene.coach.moves[color], "move") : "";
    const official = scene.result && scene.result[color] !== discs ? `Score ${scene.result[color]}` : "";
    const detail =
      timed && !official
        ? make("span", { id: `clock-${color}`, role: "timer" })
        : make("span", { class: "quiet" }, official || mobility || (name === named(color) ? "" : named(color)));
    const text = make("div", {}, make("b", { title: name }, name), detail);
    return make("div", { class: `card player ${turn === color ? "to-move" : ""}` }, chip, text);
  });
  byId("players").replaceChildren(make("div", { class: "players" }, ...cards));
}

/**
 * @param {GameClock} clock
 * @param {number} elapsed Milliseconds since the server read it.
 * @returns {void}
 */
export function drawClocks(clock, elapsed) {
  for (const color of COLORS) {
    const left = Math.max(0, clock.left[color] - (clock.running === color ? elapsed : 0));
    const seconds = Math.ceil(left / 1000);
    const timer = document.getElementById(`clock-${color}`);
    if (!timer) continue;
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    timer.classList.toggle("short", left < SHORT_OF_TIME_MS);
  }
}

/**
 * A move as it appears in a list.
 * @param {number} number
 * @param {Color} color
 * @param {string} move
 * @returns {(Node | string)[]}
 */
export const moveLabel = (number, color, move) => [
  make("small", {}, String(number)),
  make("i", { class: `chip ${color}`, role: "img", "aria-label": color }),
  move,
];

/** @type {(color: Color) => HTMLElement} */
export const passLabel = (color) =>
  make("li", { class: "pass" }, make("span", {}, ...moveLabel(0, color, "pass").slice(1)));
