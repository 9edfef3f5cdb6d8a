// Analysis: step through a game, see every move's score, try other lines and read the review.

import { fetchRecord, openSocket, readLine, reviewLine } from "./api.js";
import { Board } from "./board.js";
import { attempt, byId, explain, make, onClick, onSubmit, reveal, setText, typed } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawPlayers, moveLabel } from "./players.js";
import { counted, finalCount, named, other, signed } from "./words.js";

/** A position must stay on the board this long to be searched, so that stepping past it costs nothing. */
const LINGER_MS = 120;
/** A game this long is reviewed as soon as it is loaded. */
const WORTH_REVIEWING = 20;
const START = `${"-".repeat(27)}OX------XO${"-".repeat(27)} X`;

/** @type {View} */
export const analyse = (text, leaving) => new Study(leaving).load(text);

/** @type {View} */
export async function review(id, leaving) {
  const study = new Study(leaving);
  await study.load(await fetchRecord(id, leaving), true);
}

/** The first `length` moves of a line, as text that the server reads. @type {(line: Line, length?: number) => string} */
function transcript({ scenes, moves }, length = moves.length) {
  const start = scenes[0]?.position ?? START;
  return (start === START ? "" : `${start};`) + moves.slice(0, length).join("");
}

class Study {
  #leaving;
  #board = new Board((square) => attempt(() => this.#play(square)));
  /** The game that was loaded, which the review is of. @type {Line} */
  #game = { names: { black: "", white: "" }, moves: [], scenes: [] };
  /** The game, or a line that leaves it. */
  #line = this.#game;
  /** The text that a line was loaded from, which says more than its moves do. @type {WeakMap<Line, string>} */
  #sources = new WeakMap();
  /** Moves played in the position on the board. */
  #index = 0;
  /** @type {Review | null} */
  #review = null;
  /** Whatever is being fetched for the position on the board. */
  #searching = new AbortController();
  #reviewing = new AbortController();
  /** Whether the board was last used with a pointer. */
  #clicked = false;

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    this.#leaving = leaving;
    const [text, scrub] = [typed("text", HTMLTextAreaElement), typed("scrub", HTMLInputElement)];
    /** @type {Record<string, () => void>} */
    const steps = {
      first: () => this.#go(0),
      back: () => this.#go(this.#index - 1),
      forward: () => this.#go(this.#index + 1),
      last: () => this.#go(this.#line.moves.length),
    };
    onClick({ ...steps, resume: () => this.#go(this.#fork(), this.#game), review: () => this.#startReview() });
    onSubmit("paste", () => this.#paste(text.value));
    /** A paste anywhere on the page loads at once. @type {(event: ClipboardEvent) => void} */
    const pasted = (event) => {
      const clipboard = event.clipboardData?.getData("text");
      // The box takes its own, which may be only a part of its text.
      if (event.target !== text && clipboard) text.value = clipboard;
      if (clipboard) setTimeout(() => attempt(() => this.#paste(text.value)));
    };
    addEventListener("paste", pasted, { signal: leaving });
    text.addEventListener("focus", () => text.select());
    scrub.addEventListener("input", () => this.#go(scrub.valueAsNumber, this.#game));
    /** @type {(event: KeyboardEvent) => void} */
    const press = (event) => {
      // A square that was only clicked keeps the focus, but has no use for the arrow keys.
      const taken = event.target instanceof Element && event.target.matches("input, textarea");
      const onBoard = event.target instanceof Element && event.target.matches(".square") && !this.#clicked;
      const step = steps[{ ArrowLeft: "back", ArrowRight: "forward" }[event.key] ?? ""];
      this.#clicked &&= Boolean(step);
      if (!step || taken || onBoard || event.altKey || event.metaKey) return;
      event.stopPropagation();
      step();
    };
    addEventListener("keydown", press, { signal: leaving, capture: true });
    byId("stage").addEventListener("pointerdown", () => {
      this.#clicked = true;
    });
  }

  /**
   * @param {string} text
   * @param {boolean} reviewed Whether to review it however short it is.
   * @returns {Promise<void>}
   */
  async load(text, reviewed = false) {
    const line = await readLine(text, this.#leaving);
    this.#sources.set(line, text);
    this.#adopt(line, line.moves.length);
    if (line.moves.length >= (reviewed ? 1 : WORTH_REVIEWING)) attempt(() => this.#startReview());
  }

  /**
   * @param {string} text
   * @returns {Promise<void>}
   */
  async #paste(text) {
    try {
      await this.load(text);
      history.replaceState(null, "", `#/analyse/${encodeURIComponent(transcript(this.#game))}`);
      reveal({ problem: false });
      byId("view").focus();
    } catch (error) {
      this.#leaving.throwIfAborted();
      reveal({ problem: true });
      setText("problem", explain(error));
      byId("problem").scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * Makes `line` the game.
   * @param {Line} line
   * @param {number} index
   * @returns {void}
   */
  #adopt(line, index) {
    this.#reviewing.abort();
    this.#review = null;
    this.#game = line;
    setText("losses", "");
    this.#go(index, line);
  }

  /** @returns {Promise<void>} */
  async #startReview() {
    this.#adopt(this.#line, this.#index);
    this.#reviewing = new AbortController();
    const signal = AbortSignal.any([this.#leaving, this.#reviewing.signal]);
    setText("losses", "Reviewing the game…");
    this.#drawRecord();
    try {
      this.#review = await reviewLine(this.#sources.get(this.#game) ?? transcript(this.#game), signal);
    } finally {
      if (!signal.aborted) {
        setText("losses", this.#review ? summary(this.#review) : "");
        this.#drawRecord();
      }
    }
  }

  /** The number of moves that the line shares with the game. @returns {number} */
  #fork() {
    const different = this.#line.moves.findIndex((move, index) => move !== this.#game.moves[index]);
    return different < 0 ? this.#line.moves.length : different;
  }

  /**
   * @param {string} square
   * @returns {Promise<void>}
   */
  async #play(square) {
    const index = this.#index + 1;
    const text = transcript(this.#line, this.#index) + square;
    const known = [this.#game, this.#line].find((line) => transcript(line, index) === text);
    const signal = AbortSignal.any([this.#leaving, this.#searching.signal]);
    this.#go(index, known ?? (await readLine(text, signal)));
  }

  /**
   * @param {number} index
   * @param {Line} line
   * @returns {void}
   */
  #go(index, line = this.#line) {
    const scene = line.scenes[index];
    if (!scene) return;
    this.#line = line;
    this.#index = index;
    this.#board.draw(scene, this.#marks());
    drawPlayers(scene, { names: this.#game.names });
    this.#drawRecord();
    setText("verdict", scene.result ? finalCount(scene.result) : "Analysing…");
    setText("depth", scene.result ? "game over" : "");
    setText("best-line", "");
    this.#searching.abort();
    this.#searching = new AbortController();
    const signal = AbortSignal.any([this.#leaving, this.#searching.signal]);
    if (scene.turn) setTimeout(() => signal.aborted || this.#search(scene, signal), LINGER_MS);
  }

  /** @returns {import("./board.js").Marks} */
  #marks() {
    return { playable: true, played: this.#index <= this.#fork() ? this.#game.moves[this.#index] : undefined };
  }

  /**
   * @param {Scene} scene
   * @param {AbortSignal} signal
   * @returns {void}
   */
  #search(scene, signal) {
    let answered = false;
    const socket = openSocket("analysis", signal, {
      open: () => socket.send(JSON.stringify({ position: scene.position })),
      close: () => answered || setText("verdict", "The server cannot analyse just now."),
      message: (/** @type {Analysis | Refusal} */ message) => {
        answered = true;
        if (message.type === "error") return setText("verdict", explain(message.error));
        this.#board.draw(scene, { ...this.#marks(), scores: message.moves });
        drawVerdict(message, scene.turn ?? "black");
      },
    });
  }

  /** Draws the move list, the graph and the comment on the last move. @returns {void} */
  #drawRecord() {
    const [line, index, fork] = [this.#line, this.#index, this.#fork()];
    const judged = this.#review?.moves.slice(0, fork) ?? [];
    const items = line.moves.map((move, before) => {
      const mistake = judged[before]?.mistake;
      const label = moveLabel(line.scenes[before]?.turn ?? "black", mistake ? `${move}?` : move);
      const button = make("button", { type: "button", class: mistake ? "mistake" : "", tabindex: "-1" }, ...label);
      if (before + 1 === index) button.ariaCurrent = "step";
      button.addEventListener("click", () => this.#go(before + 1));
      return make("li", {}, button);
    });
    const list = byId("moves");
    list.replaceChildren(...items);
    list.scrollTop = (items[index - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
    if (this.#review) drawGraph(this.#review, Math.min(index, fork));
    setText("comment", comment(judged[index - 1], line.scenes[index]));
    const underReview = byId("losses").textContent !== "";
    reveal({
      graph: this.#review !== null,
      losses: underReview,
      resume: line !== this.#game && this.#game.moves.length > 0,
      review: line.moves.length > 0 && (line !== this.#game || !underReview),
    });
  }
}

/** @type {(analysis: Analysis, mover: Color) => void} */
function drawVerdict({ moves, depth, done }, mover) {
  const [best] = moves;
  if (!best) return;
  const leader = named(best.score > 0 ? mover : other(mover));
  const margin = Math.abs(best.score);
  const proven = margin === 0 ? "A draw" : `${leader} wins by ${margin}`;
  const estimated = margin < 0.5 ? "About even" : `${leader} leads by ${margin.toFixed(1)}`;
  setText("verdict", best.exact ? proven : estimated);
  setText("depth", moves.every((move) => move.exact) ? "exact" : `depth ${depth}${done ? "" : "…"}`);
  setText("best-line", `Best line: ${best.pv.join(" ")}`);
}

/** @type {(judged: ReviewedMove | undefined, scene: Scene | undefined) => string} */
function comment(judged, scene) {
  const skipped = scene?.skipped ? [`${named(scene.skipped)} has no legal move and is skipped.`] : [];
  if (!judged) return skipped.join("");
  const { number, color, move, best, best_score, exact, notes, refutation, swindle } = judged;
  const loss = Math.round(judged.loss);
  const [about, was, nothing] = exact ? ["", "was", "nothing"] : ["about ", "looks", "nothing that the search sees"];
  const better = `${best} (${about}${signed(best_score)}) ${was} best`;
  const cost = loss > 0 ? `${about}${counted(loss, "disc")}; ${better}` : nothing;
  const verdict = `Move ${number}: ${named(color)}’s ${move} ${judged.judged ? `loses ${cost}` : "was dealt"}.`;
  const punished = refutation?.length
    ? [`${exact ? "Refutation" : "Likely refutation"}: ${refutation.join(" ")}.`]
    : [];
  const hardest = judged.mistake && swindle && swindle.move !== move ? [swindle.text] : [];
  return [verdict, ...notes.map((note) => note.text), ...punished, ...hardest, ...skipped].join(" ");
}

/** What each side lost, and the move that decided the game. @type {(review: Review) => string} */
function summary({ loss, decisive, moves }) {
  const about = moves.every((move) => move.exact) ? "" : "about ";
  const lost = `Discs lost: Black ${about}${Math.round(loss.black)}, White ${about}${Math.round(loss.white)}`;
  const deciding = moves.find((move) => move.number === decisive);
  return deciding ? `${lost}. Move ${decisive} ${deciding.exact ? "" : "probably "}decided the game.` : lost;
}
