// Endgame puzzles and the opening drill. The host sets and marks them, and this browser keeps the cards.

import { hashOf } from "./address.js";
import { Board } from "./board.js";
import { attempt, byId, explain, make, onClick, patiently, reveal, setText, settle, typed } from "./dom.js";
import { search } from "./host.js";
import { drawPlayers } from "./players.js";
import { recall, recallJson, remember } from "./storage.js";
import { shelved } from "./study/shelf.js";
import { counted, finalCount, named, signed } from "./words.js";

const SETTINGS = ["course", "size", "side", "lines"];
const GOALS = { win: "and win", draw: "and draw", loss: "and lose by the least" };

/** @type {View} */
export const practise = (_, leaving) => new Practice(leaving).act({ type: "next" });

class Practice {
  #leaving;
  #form = typed("course-form", HTMLFormElement);
  #board = new Board((square) => attempt(() => this.act({ type: "move", move: square })));
  #acting = new AbortController();
  /** @type {Marked | null} */
  #last = null;

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    this.#leaving = leaving;
    const studies = shelved().filter((study) => study.edited);
    byId("lines").append(...studies.map(({ id, title }) => make("option", { value: id }, title)));
    for (const name of SETTINGS) this.#field(name).value = recall(`practice.${name}`) ?? this.#field(name).value;
    // The study that was chosen may have been removed since.
    this.#field("lines").value ||= "";
    this.#form.addEventListener("input", () => {
      for (const name of SETTINGS) remember(`practice.${name}`, this.#field(name).value);
      this.#last = null;
      attempt(() => this.act({ type: "next" }));
    });
    onClick({ next: () => this.act({ type: "next" }), answer: () => this.act({ type: "show" }) });
  }

  /** @type {(name: string) => HTMLInputElement} */
  #field = (name) => /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));

  /** @returns {Course} */
  #course() {
    const [start = 0, end = 0] = this.#field("size").value.split("-").map(Number);
    if (this.#field("course").value === "puzzles") return { type: "puzzles", empties: { start, end } };
    const study = shelved().find(({ id }) => id === this.#field("lines").value)?.text;
    return { type: "drill", color: /** @type {Color} */ (this.#field("side").value), study };
  }

  /**
   * @param {PracticeAction} action
   * @returns {Promise<void>}
   */
  async act(action) {
    this.#acting.abort();
    this.#acting = new AbortController();
    const [signal, course] = [AbortSignal.any([this.#leaving, this.#acting.signal]), this.#course()];
    const key = `cards.${course.type}`;
    reveal({ "puzzle-fields": course.type === "puzzles", "drill-fields": course.type === "drill" });
    setText("next", course.type === "puzzles" ? "Next puzzle" : "Next line");
    const standing = this.#last?.scenes.at(-1);
    if (standing) this.#board.draw(standing);
    const practice = { cards: recallJson(key), exercise: this.#last?.exercise, action };
    try {
      this.#last = await patiently(() => search("practise", { course, practice }, signal), signal);
    } catch (error) {
      signal.throwIfAborted();
      if (standing) this.#board.draw(standing, { playable: true });
      setText("headline", "That did not work");
      return setText("detail", explain(error));
    }
    remember(key, JSON.stringify(this.#last.cards));
    await this.#show(this.#last, action.type === "move" ? action.move : "", signal);
  }

  /**
   * @param {Marked} marked
   * @param {string} tried
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #show(marked, tried, signal) {
    const { scenes, mark, done, progress, exercise } = marked;
    const moved = mark.type === "right" ? scenes.slice(1) : scenes.slice(-1);
    for (const [step, scene] of moved.entries()) {
      if (step > 0) await settle();
      signal.throwIfAborted();
      const hinted = mark.type === "shown" ? mark.moves[0] : mark.type === "good" ? mark.expected : null;
      const doubted = mark.type === "wrong" ? tried : null;
      this.#board.draw(scene, { playable: !done && step + 1 === moved.length, hinted, doubted });
      drawPlayers(scene);
    }
    const [headline, detail] = describe(marked, tried);
    setText("headline", headline);
    setText("detail", detail);
    setText("progress", `${counted(progress.known, "position")} known, ${progress.missed} to try again.`);
    typed("study", HTMLAnchorElement).href = hashOf("analyse", exercise.played);
    byId("next").classList.toggle("primary", done);
    reveal({ answer: !done, study: done });
  }
}

/** @type {(marked: Marked, tried: string) => [string, string]} */
function describe({ scenes, mark, done, goal, opening }, tried) {
  const [scene, name] = [scenes.at(-1), opening ? `${opening}.` : ""];
  if (done) return scene?.result ? ["Solved", finalCount(scene.result)] : ["That is the whole line", name];
  const task = `${named(scene?.turn ?? "black")} to play${goal ? ` ${GOALS[goal]}` : ""}`;
  switch (mark.type) {
    case "set":
      return [task, name || (goal ? "Find the move, then play the ending out." : "Play your line.")];
    case "right":
      return [task, `${tried} is right. ${name}`];
    case "good":
      return [task, `${tried} is as good, but this line goes on with ${mark.expected}.`];
    case "shown":
      return [task, `Play ${mark.moves.join(" or ")}.`];
    case "wrong": {
      const line = mark.refutation.length > 0 ? ` after ${mark.refutation.join(" ")}` : "";
      const fault = mark.score === null ? "is not your line" : `ends at ${signed(mark.score)}${line}`;
      return ["Not that one", `${tried} ${fault}. Try again.`];
    }
  }
}
