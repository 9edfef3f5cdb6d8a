// The review of one line: its graph, what each move lost, and another try at each mistake.

import { enable, explain, onClick, patiently, reveal, setText, settle, sleep, typed } from "../dom.js";
import { ask, search } from "../host.js";
import { counted, named, signed } from "../words.js";
import { drawGraph } from "./graph.js";
import { shared } from "./model.js";

/** A game this long is reviewed as soon as it is opened. */
const WORTH_REVIEWING = 20;
const REFUTATION_MS = 800;

export class Reviewer {
  #study;
  /** The line that has been or is being reviewed, from `#start`. @type {string[]} */
  #line = [];
  #start = "";
  /** @type {Review | null} */
  #review = null;
  #reviewing = new AbortController();

  /** @param {StudyModel} study */
  constructor(study) {
    this.#study = study;
    const scrub = typed("scrub", HTMLInputElement);
    scrub.addEventListener("input", () => study.jump(this.#line, scrub.valueAsNumber));
    onClick({
      review: () => this.start(),
      decisive: () => study.jump(this.#line, this.#review?.decisive ?? 0),
      "previous-mistake": () => this.#visit(this.#mistakes(-1).at(-1)),
      "next-mistake": () => this.#visit(this.#mistakes(1)[0]),
      retry: () => this.#retry(study.index),
      answer: () => study.go(study.index + 1),
      refute: () => this.#refute(),
    });
    study.on("open", () => this.#restart(study.mainLine.length >= WORTH_REVIEWING));
    // A board that has been turned, or a line that has been deleted, is no longer what was reviewed.
    study.on("edit", () => this.#isInTree() || this.#restart(false));
    study.on("draw", () => this.#draw());
  }

  /**
   * What the review says about the last move of a path.
   * @param {string[]} path
   * @returns {ReviewedMove | undefined}
   */
  judgement(path) {
    return shared(path, this.#line) === path.length ? this.#review?.moves[path.length - 1] : undefined;
  }

  /** @returns {boolean} */
  #isInTree() {
    /** @type {(line: Listed[], rest: string[]) => boolean} */
    const holds = (line, rest) =>
      line.every(({ move }, at) => at >= rest.length || move === rest[at])
        ? line.length >= rest.length
        : line.some(({ variations }, at) =>
            variations.some((branch) => holds([...line.slice(0, at), ...branch], rest)),
          );
    return this.#study.view.scenes[0]?.position === this.#start && holds(this.#study.view.tree, this.#line);
  }

  /**
   * @param {boolean} wanted
   * @returns {Promise<void>}
   */
  async #restart(wanted) {
    this.#reviewing.abort();
    [this.#line, this.#review] = [[], null];
    if (wanted) await this.start(this.#study.mainLine);
  }

  /**
   * @param {string[]} line
   * @returns {Promise<void>}
   */
  async start(line = this.#study.view.moves) {
    const { view, leaving } = this.#study;
    if (line.length === 0 || line.join() === this.#line.join()) return;
    this.#reviewing.abort();
    this.#reviewing = new AbortController();
    const signal = AbortSignal.any([leaving, this.#reviewing.signal]);
    [this.#line, this.#start, this.#review] = [line, view.scenes[0]?.position ?? "", null];
    this.#draw();
    try {
      this.#review = await patiently(() => search("review", { text: view.text, path: line }, signal), signal);
    } finally {
      if (!signal.aborted) {
        if (!this.#review) this.#line = [];
        this.#study.tell("draw");
      }
    }
  }

  /**
   * The mistakes before (-1) or after (1) the one in sight.
   * @param {number} direction
   * @returns {ReviewedMove[]}
   */
  #mistakes(direction) {
    const { path, quiz } = this.#study;
    const place = shared(path, this.#line) + (quiz ? 1 : 0);
    const beyond = direction < 0 && place < path.length ? place + 1 : place;
    return this.#review?.moves.filter(({ mistake, number }) => mistake && (number - beyond) * direction > 0) ?? [];
  }

  /**
   * @param {ReviewedMove | undefined} mistake
   * @returns {Promise<void>}
   */
  async #visit(mistake) {
    if (!mistake) return;
    if (typed("try-first", HTMLInputElement).checked) await this.#retry(mistake.number);
    else await this.#study.jump(this.#line, mistake.number);
  }

  /**
   * Goes to before a move, and grades what is tried in its place.
   * @param {number} number
   * @returns {Promise<void>}
   */
  async #retry(number) {
    const [study, mistake] = [this.#study, this.#review?.moves[number - 1]];
    if (!mistake) return;
    /** @type {Picker} */
    const grade = async (tried) => {
      const { here, scene, path } = study;
      study.board.draw(scene);
      try {
        const edit = /** @type {Edit} */ ({ type: "play", moves: [tried] });
        const { scenes } = await ask("study", { text: study.view.text, path, edit }, here);
        study.board.draw(scenes[number] ?? scene);
        const [verdict] = await Promise.all([this.#grade(mistake, scene, tried, here), settle()]);
        here.throwIfAborted();
        setText("comment", verdict.text);
        if (verdict.good) return;
      } catch (error) {
        here.throwIfAborted();
        setText("comment", explain(error));
      }
      study.board.draw(scene, { playable: true, doubted: tried });
    };
    await study.jump(this.#line, number - 1, grade);
    setText("comment", `Move ${number}: ${named(mistake.color)} played ${mistake.move}. Find a better move.`);
  }

  /**
   * @param {ReviewedMove} mistake
   * @param {Scene} scene
   * @param {string} tried
   * @param {AbortSignal} signal
   * @returns {Promise<{ good: boolean, text: string }>}
   */
  async #grade({ move, best, exact }, { position }, tried, signal) {
    if (tried === best) return { good: true, text: `Yes, ${tried} ${exact ? "is" : "looks"} best.` };
    if (tried === move) return { good: false, text: `${tried} is the move that was played. Try another.` };
    const grade = await search("grade", { position, tried, best }, signal);
    const loss = `${grade.exact ? "" : "about "}${counted(Math.round(grade.loss), "disc")}`;
    return {
      good: grade.good,
      text: grade.good ? `Yes, ${tried} is good too.` : `${tried} loses ${loss}. Try another.`,
    };
  }

  /** Adds the refutation as a variation, and plays through it until the visitor steps in. @returns {Promise<void>} */
  async #refute() {
    const [study, from] = [this.#study, this.#study.index];
    await study.edit({ type: "play", moves: this.judgement(study.path)?.refutation ?? [] });
    const touched = new AbortController();
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => touched.abort(), { signal: AbortSignal.any([touched.signal, study.leaving]) });
    }
    for (let [index, end] = [from + 1, study.index]; index <= end && !touched.signal.aborted; index += 1) {
      study.go(index);
      const here = study.here;
      await sleep(REFUTATION_MS);
      here.throwIfAborted();
    }
  }

  /** @returns {void} */
  #draw() {
    const [{ path, scene, quiz, view }, review] = [this.#study, this.#review];
    const judged = quiz ? undefined : this.judgement(path);
    const deciding = review?.moves[(review.decisive ?? 0) - 1];
    if (!quiz) setText("comment", comment(judged, scene, judged !== undefined && judged === deciding));
    const waiting = view.moves.length > 0 ? "" : "Play or paste some moves, and they can be reviewed.";
    setText("losses", review ? losses(review) : this.#line.length > 0 ? "Reviewing the game…" : waiting);
    if (deciding) setText("decisive", decision(deciding));
    reveal({
      findings: review !== null,
      decisive: deciding !== undefined,
      review: view.moves.length > 0 && view.moves.join() !== this.#line.join(),
      retry: judged?.mistake === true,
      refute: Boolean(judged?.refutation?.length),
      answer: quiz !== null,
      "previous-mistake": review !== null,
      "next-mistake": review !== null,
    });
    enable({ "previous-mistake": this.#mistakes(-1).length > 0, "next-mistake": this.#mistakes(1).length > 0 });
    if (review) drawGraph(review, shared(path, this.#line));
  }
}

/** @type {(judged: ReviewedMove | undefined, scene: Scene, decides: boolean) => string} */
function comment(judged, scene, decides) {
  const skipped = scene.skipped ? [`${named(scene.skipped)} has no legal move and is skipped.`] : [];
  if (!judged) return skipped.join("");
  const { number, color, move, best, best_score, exact, notes, swindle } = judged;
  const loss = Math.round(judged.loss);
  const [about, was, nothing] = exact ? ["", "was", "nothing"] : ["about ", "looks", "nothing that the search sees"];
  const better = `${best} (${about}${signed(best_score)}) ${was} best`;
  const cost = loss > 0 ? `${about}${counted(loss, "disc")}; ${better}` : nothing;
  const verdict = `Move ${number}: ${named(color)}’s ${move} ${judged.judged ? `loses ${cost}` : "was dealt"}.`;
  const decided = decides ? [`This ${exact ? "" : "probably "}decided the game.`] : [];
  const hardest = judged.mistake && swindle && swindle.move !== move ? [swindle.text] : [];
  return [verdict, ...decided, ...notes.map((note) => note.text), ...hardest, ...skipped].join(" ");
}

/** @type {(review: Review) => string} */
function losses({ loss, moves }) {
  const about = moves.every((move) => move.exact) ? "" : "about ";
  return `Discs lost: Black ${about}${Math.round(loss.black)}, White ${about}${Math.round(loss.white)}.`;
}

/** @type {(deciding: ReviewedMove) => string} */
const decision = ({ number, color, move, exact }) =>
  `Move ${number}, ${named(color)}’s ${move}, ${exact ? "" : "probably "}decided the game.`;
