// The board: a grid of buttons that draws a scene and reports which square was picked.

import { byId, make, toast } from "./dom.js";
import { signed } from "./words.js";

const COLUMNS = [..."abcdefgh"];
const ROWS = [..."12345678"];
export const SQUARES = ROWS.flatMap((row) => COLUMNS.map((column) => column + row));
/** The discs of the standard start. */
export const START = `${"-".repeat(27)}OX------XO${"-".repeat(27)}`;
/** The flips spread outwards from the new disc, at this many milliseconds a square. */
const RIPPLE_MS = 55;

/** Each key's step, in columns and rows. @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
};

/**
 * @typedef {object} Marks
 * @property {boolean} [playable] Ring the legal squares, and let them be picked.
 * @property {boolean} [editable] Let any square be picked.
 * @property {boolean} [stable] Mark the discs that can never flip.
 * @property {string | null} [hinted]
 * @property {string | null} [doubted]
 * @property {string} [played] The move that the game went on with.
 * @property {Analysis["moves"]} [scores] The best first.
 */

export class Board {
  #frame;
  #buttons;
  /** @type {Marks} */
  #marks = {};

  /**
   * Puts an empty board on the view's stage.
   * @param {(square: string) => void} pick
   */
  constructor(pick) {
    this.#buttons = SQUARES.map((square) => {
      const attributes = { type: "button", class: "square", tabindex: square === "d3" ? "0" : "-1" };
      const button = make("button", { ...attributes, "data-square": square, "aria-label": square });
      button.append(make("span", { class: "mark" }));
      button.addEventListener("click", (event) => {
        if (this.#marks.editable || button.classList.contains("legal")) pick(square);
        else if (this.#marks.playable && event.detail < 2)
          toast(whyNot(square, button.querySelector(".disc") !== null));
      });
      button.addEventListener("keydown", (event) => this.#press(event, SQUARES.indexOf(square)));
      button.addEventListener("focus", () => {
        for (const each of this.#buttons) each.tabIndex = each === button ? 0 : -1;
      });
      return button;
    });
    const cells = this.#buttons.map((button) => make("div", { role: "gridcell" }, button));
    const rows = ROWS.map((_, row) => make("div", { role: "row" }, ...cells.slice(8 * row, 8 * row + 8)));
    const help = "Othello board. Arrow keys move, N goes to the next legal square, Enter plays.";
    const felt = make("div", { class: "felt", role: "grid", "aria-label": help }, ...rows);
    this.#frame = make("div", { class: "board" }, labels("columns", COLUMNS), labels("rows", ROWS), felt);
    byId("stage").append(this.#frame);
  }

  /**
   * @param {Scene} scene
   * @param {Marks} marks
   * @returns {void}
   */
  draw(scene, marks = {}) {
    this.#marks = marks;
    this.#frame.classList.toggle("editable", marks.editable === true);
    this.#frame.dataset.turn = scene.turn ?? "";
    const last = SQUARES.indexOf(scene.last ?? "");
    this.#buttons.forEach((button, index) => {
      const square = button.dataset.square ?? "";
      const color = { X: "black", O: "white" }[scene.position.charAt(index)];
      placeDisc(button, color, last < 0 ? 0 : distance(index, last));
      const { score, exact } = marks.scores?.find((scored) => scored.move === square) ?? {};
      const text = score === undefined ? "" : signed(score);
      /** Each mark's class, whether it applies, and how it is spoken. @type {[string, unknown, string][]} */
      const all = [
        ["legal", marks.playable && scene.legal.includes(square), "legal move"],
        ["last", index === last, "last move"],
        ["stable", marks.stable && scene.coach?.stable.includes(square), "stable"],
        ["hinted", marks.hinted === square, "suggested"],
        ["doubted", marks.doubted === square, "risky"],
        ["scored", text, `score ${text}`],
        ["proven", exact, "proven"],
        ["estimated", text && !exact, "estimated"],
        ["best", text && score === marks.scores?.[0]?.score, "best"],
        ["played", marks.played === square, "played in the game"],
      ];
      const present = all.filter(([, applies]) => applies);
      button.className = ["square", ...present.map(([name]) => name)].join(" ");
      button.ariaLabel = [square, color ?? "empty", ...present.map(([, , spoken]) => spoken)].join(", ");
      if (button.lastElementChild) button.lastElementChild.textContent = text;
    });
  }

  /**
   * @param {string} square
   * @returns {void}
   */
  focus(square) {
    this.#buttons[SQUARES.indexOf(square)]?.focus({ preventScroll: true });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   * @returns {void}
   */
  #press(event, index) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step) {
      /** @type {(line: number) => number} */
      const within = (line) => Math.min(7, Math.max(0, line));
      this.#buttons[8 * within((index >> 3) + step[1]) + within((index % 8) + step[0])]?.focus();
    } else if (event.key.toLowerCase() === "n") {
      const onwards = [...this.#buttons.slice(index + 1), ...this.#buttons];
      onwards.find((button) => button.classList.contains("legal"))?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** @type {(square: string, taken: boolean) => string} */
function whyNot(square, taken) {
  const cause = taken ? `${square} is taken.` : `A disc on ${square} would trap nothing, and a move must flip a disc.`;
  return `${cause} Pick a marked square.`;
}

/** @type {(kind: string, texts: string[]) => HTMLElement} */
function labels(kind, texts) {
  return make("div", { class: kind, "aria-hidden": "true" }, ...texts.map((text) => make("span", {}, text)));
}

/** @type {(a: number, b: number) => number} */
const distance = (a, b) => Math.max(Math.abs((a % 8) - (b % 8)), Math.abs((a >> 3) - (b >> 3)));

/**
 * A disc that is already there is kept, so that a change of colour turns it over.
 * @param {HTMLElement} button
 * @param {string | undefined} color
 * @param {number} steps How far it is from the last move.
 * @returns {void}
 */
function placeDisc(button, color, steps) {
  const disc = button.querySelector(".disc");
  if (!color) {
    disc?.remove();
  } else if (disc instanceof HTMLElement) {
    disc.style.setProperty("--delay", `${steps * RIPPLE_MS}ms`);
    disc.className = `disc ${color}`;
  } else {
    button.prepend(make("span", { class: `disc ${color}` }));
  }
}
