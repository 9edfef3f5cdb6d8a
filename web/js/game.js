// A game, for a player or for someone watching. The server decides everything: this shows it and passes requests on.

import { fetchGame, gamePath, joinGame } from "./api.js";
import { Board } from "./board.js";
import { connect } from "./connection.js";
import { attempt, byId, explain, make, onClick, onSubmit, reveal, setText, settle, toast, typed } from "./dom.js";
import { drawClocks, drawPlayers, moveLabel } from "./players.js";
import { keepTicket, recall, remember, tokenFor } from "./storage.js";
import { COLORS, describe, isWaiting, seatName } from "./words.js";

const TICK_MS = 200;

/** A move that was picked on the first page, before its game existed. @type {Map<string, string>} */
const firstMoves = new Map();

/** @type {(id: string, firstMove?: string) => void} */
export function openWith(id, firstMove) {
  if (firstMove) firstMoves.set(id, firstMove);
  location.hash = `#/game/${id}`;
}

/** @type {View} */
export async function game(id, leaving) {
  try {
    await fetchGame(id, leaving);
  } catch (error) {
    leaving.throwIfAborted();
    // Any other failure may pass, and the connection keeps trying.
    if (error instanceof Error && error.cause === 404) {
      location.replace("#/");
      throw error;
    }
  }
  new GameView(id, leaving).listen();
}

class GameView {
  #id;
  #leaving;
  #send;
  #board = new Board((square) => attempt(() => this.#pick(square)));
  /** @type {GameState | null} */
  #state = null;
  /** When the state came, by the page's timer. */
  #received = 0;
  /** @type {Color | null} */
  #me = null;
  /** Whether a token has been sent and not yet answered. */
  #sitting = false;
  /** Whether a move has been sent and not yet answered. */
  #moving = false;
  /** @type {string | null} */
  #hinted = null;
  /** The move that the coach has just warned of. @type {string | null} */
  #doubted = null;
  /** States wait their turn here, so that each move is seen. */
  #shown = Promise.resolve();

  /**
   * @param {string} id
   * @param {AbortSignal} leaving
   */
  constructor(id, leaving) {
    this.#id = id;
    this.#leaving = leaving;
    this.#send = connect(id, leaving, {
      open: () => {
        reveal({ offline: false });
        this.#sit();
      },
      close: () => reveal({ offline: true }),
      message: (message) => this.#receive(message),
    });
  }

  /** @returns {void} */
  listen() {
    typed("link", HTMLInputElement).value = location.href;
    typed("name", HTMLInputElement).value = recall("name") ?? "";
    typed("coach", HTMLInputElement).checked = recall("coach") === "true";
    typed("review", HTMLAnchorElement).href = `#/review/${this.#id}`;
    typed("download", HTMLAnchorElement).href = `api/${gamePath(this.#id)}/ggf`;
    onSubmit("join", () => this.#join());
    onClick({
      undo: () => this.#send({ type: "undo" }),
      hint: () => this.#send({ type: "hint" }),
      rematch: () => this.#send({ type: "rematch" }),
      resign: () => typed("confirm", HTMLDialogElement).showModal(),
      "give-up": () => this.#send({ type: "resign" }),
      insist: () => this.#answerCoach(true),
      reconsider: () => this.#answerCoach(false),
      copy: copyLink,
      coach: () => {
        remember("coach", String(typed("coach", HTMLInputElement).checked));
        this.#doubted = null;
        this.#draw();
      },
    });
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    this.#leaving.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @returns {void} */
  #sit() {
    const token = tokenFor(this.#id);
    this.#sitting = token !== null;
    if (token) this.#send({ type: "sit", token });
  }

  /** @returns {Promise<void>} */
  async #join() {
    const name = typed("name", HTMLInputElement).value;
    keepTicket(await joinGame(this.#id, name, this.#leaving));
    remember("name", name);
    this.#sit();
  }

  /**
   * @param {GameMessage} message
   * @returns {void}
   */
  #receive(message) {
    if (message.type === "state") {
      const received = performance.now();
      this.#shown = this.#shown.then(() => attempt(() => this.#show(message, received)));
      return;
    }
    if (message.type === "hint") {
      if (message.revision === this.#state?.revision) this.#hinted = message.move;
    } else if (message.type === "advice") {
      if (message.revision === this.#state?.revision) this.#heed(message.move, message.notes);
    } else if (message.type === "seat") {
      this.#me = message.color;
      this.#sitting = false;
      const move = firstMoves.get(this.#id);
      if (firstMoves.delete(this.#id)) this.#send({ type: "move", move });
    } else {
      this.#sitting = this.#moving = false;
      toast(explain(message.error));
    }
    this.#draw();
  }

  /**
   * @param {GameState} state
   * @param {number} received
   * @returns {Promise<void>}
   */
  async #show(state, received) {
    this.#leaving.throwIfAborted();
    const before = this.#state;
    const [next, token] = [state.rematch?.started, tokenFor(this.#id)];
    if (next && token) keepTicket({ id: next, token });
    if (next && before && before.rematch?.started !== next) return openWith(next);
    if (state.revision !== before?.revision) this.#hinted = this.#doubted = null;
    this.#state = state;
    this.#received = received;
    this.#moving = false;
    this.#draw();
    // The computer often answers at once, which would hide the move before its own.
    if (!state.ending && state.scene.turn && state.seats[state.scene.turn].kind === "computer") await settle();
  }

  /** @returns {boolean} */
  get #coached() {
    return typed("coach", HTMLInputElement).checked && Boolean(this.#state?.scene.coach);
  }

  /**
   * @param {string} square
   * @returns {void}
   */
  #pick(square) {
    const unchecked = this.#coached && square !== this.#doubted && square !== this.#hinted;
    this.#send({ type: unchecked ? "advice" : "move", move: square });
    this.#moving = true;
    this.#doubted = null;
    this.#draw();
  }

  /**
   * Plays a move that the coach has looked at, unless it has something to say.
   * @param {string} square
   * @param {Note[]} notes
   * @returns {void}
   */
  #heed(square, [note]) {
    if (!note) return this.#send({ type: "move", move: square });
    this.#moving = false;
    this.#doubted = square;
    this.#draw();
    setText("advice-text", note.text);
    byId("advice").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {boolean} insisting
   * @returns {void}
   */
  #answerCoach(insisting) {
    const square = this.#doubted;
    if (!square) return;
    this.#board.focus(square);
    if (insisting) this.#pick(square);
    this.#doubted = null;
    this.#draw();
  }

  /** @returns {void} */
  #tick() {
    const clock = this.#state?.clock;
    if (clock && document.querySelector("[role=timer]")) drawClocks(clock, performance.now() - this.#received);
  }

  /** @returns {void} */
  #draw() {
    const [state, me] = [this.#state, this.#me];
    if (!state || (this.#sitting && !me)) return;
    const { scene, seats } = state;
    const turn = state.ending || isWaiting(state) ? null : scene.turn;
    const playable = me !== null && turn === me && !this.#moving;
    this.#board.draw(scene, { playable, stable: this.#coached, hinted: this.#hinted, doubted: this.#doubted });

    const names = { black: seatName(seats.black, "black"), white: seatName(seats.white, "white") };
    if (me) names[me] = "You";
    drawPlayers(scene, { names, turn, moves: this.#coached && !state.ending, timed: state.clock !== null });
    this.#tick();

    const [headline, detail] = describe(state, me);
    setText("headline", headline);
    setText("detail", this.#hinted ? `Hint: try ${this.#hinted}.` : detail);
    document.title = `${headline} · Outflank`;
    drawControls(state, me, playable);
    reveal({ advice: this.#doubted !== null, record: state.movers.length > 0 });
    const moves = state.movers.map((color, index) => moveLabel(color, state.moves.slice(2 * index, 2 * index + 2)));
    byId("moves").replaceChildren(...moves.map((label) => make("li", {}, make("span", {}, ...label))));
  }
}

/** @type {(state: GameState, me: Color | null, playable: boolean) => void} */
function drawControls(state, me, playable) {
  const [seated, waiting, over] = [me !== null, isWaiting(state), state.ending !== null];
  const solo = seated && COLORS.some((color) => state.seats[color].kind === "computer");
  const { offered, started } = state.rematch ?? {};
  reveal({
    invite: waiting && seated,
    local: waiting && seated && ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname),
    join: waiting && !seated,
    afterwards: over,
    rematch: seated && !started,
    "next-game": Boolean(started),
    actions: seated && !waiting,
    undo: solo,
    hint: solo && !over,
    resign: !over,
    "new-game": over,
    "coach-field": solo && !over,
  });
  typed("undo", HTMLButtonElement).disabled = !me || !state.movers.includes(me);
  typed("hint", HTMLButtonElement).disabled = !playable;
  typed("rematch", HTMLButtonElement).disabled = offered === me;
  typed("next-game", HTMLAnchorElement).href = `#/game/${started}`;
  setText("rematch", offered && offered !== me ? "Accept rematch" : "Rematch");
}

/** @type {() => Promise<void>} */
async function copyLink() {
  const link = typed("link", HTMLInputElement);
  link.select();
  // The clipboard API is missing from a page served over plain HTTP to another device.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else if (!document.execCommand("copy")) throw new Error("the link is selected, for you to copy");
  toast("The link is copied.");
}
