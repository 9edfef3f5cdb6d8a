// The study that is on the board. The host changes it; each part of the view listens, and draws its own share.

import { Board } from "../board.js";
import { attempt, sleep } from "../dom.js";
import { ask } from "../host.js";

/** A position must stay on the board this long to be asked about, so that stepping past it costs nothing. */
const LINGER_MS = 120;

/**
 * `open`: another study. `edit`: this one has changed. `move`: after either, and when the board shows another position.
 * `draw`: after that, and when anything else about it has changed. `tab`: another tab is in sight.
 * @typedef {"open" | "edit" | "move" | "draw" | "tab"} Happening
 */

export class Study {
  view;
  leaving;
  /** The moves of the line that have been played on the board. */
  index = 0;
  /** While a position is being tried again this takes the moves, and the answer is hidden. @type {Picker | null} */
  quiz = null;
  board = new Board((square) => attempt(() => (this.quiz ? this.quiz(square) : this.#play(square))));
  #events = new EventTarget();
  #visit = new AbortController();
  /** Changes wait their turn, so that each starts from the result of the last. @type {Promise<unknown>} */
  #changes = Promise.resolve();

  /**
   * @param {StudyView} view
   * @param {AbortSignal} leaving
   */
  constructor(view, leaving) {
    this.view = view;
    this.leaving = leaving;
  }

  /** @returns {Scene} */
  get scene() {
    return /** @type {Scene} */ (this.view.scenes[this.index]);
  }

  /** @returns {string[]} */
  get path() {
    return this.view.moves.slice(0, this.index);
  }

  /** @returns {string[]} */
  get mainLine() {
    return this.view.tree.map((listed) => listed.move);
  }

  /** It is aborted when the board moves on. @returns {AbortSignal} */
  get here() {
    return AbortSignal.any([this.leaving, this.#visit.signal]);
  }

  /** @type {(happening: Happening, listener: () => unknown) => void} */
  on = (happening, listener) => this.#events.addEventListener(happening, () => attempt(listener));

  /** @type {(...happenings: Happening[]) => void} */
  tell = (...happenings) => {
    for (const happening of happenings) this.#events.dispatchEvent(new Event(happening));
  };

  /** Waits, and fails if the board moves on meanwhile. @returns {Promise<AbortSignal>} */
  async linger() {
    const here = this.here;
    await sleep(LINGER_MS);
    here.throwIfAborted();
    return here;
  }

  /**
   * @param {StudyView} view
   * @returns {void}
   */
  open(view) {
    this.view = view;
    this.go(view.path.length, null, "open");
  }

  /**
   * @param {number} index
   * @param {Picker | null} quiz
   * @param {Happening[]} causes
   * @returns {void}
   */
  go(index, quiz = null, ...causes) {
    if (!this.view.scenes[index]) return;
    this.leaving.throwIfAborted();
    this.#visit.abort();
    this.#visit = new AbortController();
    this.index = index;
    this.quiz = quiz;
    this.draw();
    this.tell(...causes, "move", "draw");
  }

  /**
   * @param {Analysis["moves"]} [scores]
   * @returns {void}
   */
  draw(scores) {
    const played = this.quiz ? undefined : this.view.moves[this.index];
    this.board.draw(this.scene, { playable: true, played, scores });
  }

  /**
   * Goes to a place in the tree, on the line that starts with `line`.
   * @param {string[]} line
   * @param {number} index
   * @param {Picker | null} quiz
   * @returns {Promise<void>}
   */
  jump(line, index = line.length, quiz = null) {
    return this.#inTurn(async () => {
      if (shared(line, this.view.moves) < line.length) await this.#ask(line);
      this.go(index, quiz);
    });
  }

  /**
   * Changes the tree where the board is, or at the end of `path`, and then the board stays where it is.
   * @param {Edit} edit
   * @param {string[]} [path]
   * @returns {Promise<void>}
   */
  edit(edit, path) {
    return this.#inTurn(async () => {
      const line = this.view.moves;
      await this.#ask(path ?? this.path, edit);
      if (path && shared(line, this.view.moves) < line.length) await this.#ask(line);
      if (path) this.tell("edit", "draw");
      else this.go(this.view.path.length, null, "edit");
    });
  }

  /**
   * @param {string} square
   * @returns {Promise<void>}
   */
  #play(square) {
    // The rings stay until the answer comes, but they are those of the last position.
    this.board.draw(this.scene);
    return this.play(square).catch((error) => {
      this.draw();
      throw error;
    });
  }

  /**
   * @param {string} move
   * @returns {Promise<void>}
   */
  async play(move) {
    if (move === this.view.moves[this.index]) this.go(this.index + 1);
    else await this.edit({ type: "play", moves: [move] });
  }

  /**
   * @param {string[]} path
   * @param {Edit} [edit]
   * @returns {Promise<void>}
   */
  async #ask(path, edit) {
    const before = this.view;
    const view = await ask("study", { text: before.text, path, edit }, this.leaving);
    if (this.view !== before) throw new DOMException("another study has been opened", "AbortError");
    this.view = view;
  }

  /**
   * @param {() => Promise<void>} change
   * @returns {Promise<void>}
   */
  #inTurn(change) {
    const done = this.#changes.then(change);
    this.#changes = done.catch(() => {});
    return done;
  }
}

/** The number of moves that two lines start with in common. @type {(a: string[], b: string[]) => number} */
export function shared(a, b) {
  const fork = a.findIndex((move, index) => move !== b[index]);
  return fork < 0 ? a.length : fork;
}
