// A game, for a player or for someone watching. The host decides everything: this shows it and passes requests on.

import { Board } from "./board.js";
import {
  attempt,
  byId,
  confirmed,
  enable,
  explain,
  make,
  onClick,
  onSubmit,
  patiently,
  reveal,
  setText,
  settle,
  toast,
  typed,
  withdrawQuestion,
} from "./dom.js";
import { copy, download } from "./files.js";
import { followRematch } from "./games.js";
import { connect, fetchRecord, fetchStates, joinGame } from "./host.js";
import { drawClocks, drawPlayers, moveLabel, passLabel } from "./players.js";
import { keepTicket, recall, remember, tokenFor } from "./storage.js";
import { COLORS, describe, isWaiting, other, seatNames } from "./words.js";

const TICK_MS = 200;

/** A move that was picked on the first page, before its game existed. @type {Map<string, string>} */
const firstMoves = new Map();

/** @type {(id: string, firstMove?: string) => void} */
export function openWith(id, firstMove) {
  if (firstMove) firstMoves.set(id, firstMove);
  location.hash = `#/game/${id}`;
}

/** @type {View} */
export async function game([id = ""], leaving) {
  const [state] = await patiently(() => fetchStates([id], leaving), leaving);
  if (state) return new GameView(id, leaving).listen();
  location.replace("#/");
  throw new Error("there is no such game here: its link may have been cut short");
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
  /** The move that has been sent and not yet answered. @type {GameRequest | null} */
  #moving = null;
  /** Whether that was on a connection which has since been replaced. */
  #stranded = false;
  #offline = false;
  /** @type {Sides<Whereabouts> | null} */
  #whereabouts = null;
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
        this.#offline = false;
        this.#stranded = true;
        this.#sit();
        this.#draw();
      },
      close: () => {
        this.#offline = true;
        this.#whereabouts = null;
        this.#draw();
      },
      message: (message) => this.#receive(message),
    });
  }

  /** @returns {void} */
  listen() {
    typed("link", HTMLInputElement).value = location.href;
    typed("name", HTMLInputElement).value = recall("name") ?? "";
    typed("coach", HTMLInputElement).checked = recall("coach") === "true";
    typed("review", HTMLAnchorElement).href = `#/review/${this.#id}`;
    onSubmit("join", () => this.#join());
    onClick({
      undo: () => this.#undo(),
      hint: () => this.#send({ type: "hint" }),
      rematch: () => this.#send({ type: "rematch" }),
      withdraw: () => this.#send({ type: "withdraw" }),
      cancel: () => this.#send({ type: "cancel" }),
      resign: async () => {
        if (await confirmed("Resign this game?", "Yes, resign", "Keep playing")) this.#send({ type: "resign" });
      },
      download: async () => download(`outflank-${this.#id}.ggf`, await fetchRecord(this.#id, this.#leaving)),
      insist: () => this.#answerCoach(true),
      reconsider: () => this.#answerCoach(false),
      copy: () => copy("the link", typed("link", HTMLInputElement)),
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
    if (token !== null) this.#send({ type: "sit", token });
  }

  /** @returns {Promise<void>} */
  async #undo() {
    const question = "Take back the end of this game? Its result will be erased.";
    if (!this.#state?.ending || (await confirmed(question, "Yes, take it back", "Keep the result"))) {
      this.#send({ type: "undo" });
    }
  }

  /** @returns {Promise<void>} */
  async #join() {
    if (tokenFor(this.#id) !== null) return this.#sit();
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
    if (message.type === "pong") {
      if (JSON.stringify(message.players) === JSON.stringify(this.#whereabouts)) return;
      this.#whereabouts = message.players;
    } else if (message.type === "hint") {
      if (message.revision === this.#state?.revision) this.#hinted = message.move;
    } else if (message.type === "advice") {
      if (message.revision === this.#state?.revision) this.#heed(message.move, message.notes);
    } else if (message.type === "seat") {
      this.#me = message.color;
      this.#sitting = false;
      const move = firstMoves.get(this.#id);
      firstMoves.delete(this.#id);
      if (move) this.#move({ type: "move", move });
    } else {
      this.#sitting = false;
      this.#moving = null;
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
    const next = followRematch(this.#id, state);
    if (next && before && before.rematch?.started !== next) return openWith(next);
    if (state.moves !== before?.moves || state.ending) this.#moving = null;
    if (state.revision !== before?.revision) this.#hinted = this.#doubted = null;
    if (state.ending && !before?.ending) withdrawQuestion();
    this.#state = state;
    this.#received = received;
    // A new connection starts with the state, which shows whether the old one delivered the move.
    if (this.#stranded && this.#moving) this.#send(this.#moving);
    this.#stranded = false;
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
    // Only the coach's own button overrules it, so that a double tap cannot.
    if (square === this.#doubted) return;
    this.#move({ type: this.#coached && square !== this.#hinted ? "advice" : "move", move: square });
  }

  /**
   * @param {GameRequest} request
   * @returns {void}
   */
  #move(request) {
    this.#send(request);
    this.#moving = request;
    this.#stranded = false;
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
    if (!note) return this.#move({ type: "move", move: square });
    this.#moving = null;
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
    if (insisting) this.#move({ type: "move", move: square });
    this.#doubted = null;
    this.#draw();
  }

  /** @returns {void} */
  #tick() {
    const clock = this.#state?.clock;
    if (clock) drawClocks(clock, performance.now() - this.#received);
  }

  /** @returns {void} */
  #draw() {
    const [state, me] = [this.#state, this.#me];
    reveal({ offline: this.#offline });
    if (!state || (this.#sitting && !me)) return;
    const { scene } = state;
    const turn = state.ending || isWaiting(state) ? null : scene.turn;
    const playable = me !== null && turn === me && !this.#moving && !this.#offline;
    this.#board.draw(scene, { playable, stable: this.#coached, hinted: this.#hinted, doubted: this.#doubted });

    const names = seatNames(state);
    if (me) names[me] = "You";
    drawPlayers(scene, { names, turn, moves: this.#coached && !state.ending, timed: state.clock !== null });
    this.#tick();

    const [usual, detail] = describe(state, me);
    const headline = this.#offline && turn ? "No connection" : usual;
    setText("headline", headline);
    setText("detail", this.#hinted ? `Hint: try ${this.#hinted}.` : detail);
    document.title = `${headline} · Outflank`;

    const rival = me && turn && state.seats[other(me)].kind === "person" ? other(me) : null;
    const whereabouts = (rival && this.#whereabouts?.[rival]) ?? "here";
    const absences = { here: "", away: "is not connected just now.", gone: "has gone. Wait, or cancel the game." };
    setText("absent", rival && absences[whereabouts] ? `${names[rival]} ${absences[whereabouts]}` : "");
    if (me && state.rematch?.offered === me) remember(`offer.${this.#id}`, "");
    drawControls(state, me, playable, whereabouts === "gone");
    reveal({ advice: this.#doubted !== null, record: state.movers.length > 0 });
    drawMoves(state);
  }
}

/** @type {(state: GameState) => void} */
function drawMoves({ movers, moves }) {
  const items = movers.flatMap((color, index) => [
    ...(movers[index - 1] === color ? [passLabel(other(color))] : []),
    make("li", {}, make("span", {}, ...moveLabel(index + 1, color, moves.slice(2 * index, 2 * index + 2)))),
  ]);
  byId("moves").replaceChildren(...items);
}

/** @type {(state: GameState, me: Color | null, playable: boolean, deserted: boolean) => void} */
function drawControls(state, me, playable, deserted) {
  const over = state.ending !== null;
  const [seated, waiting] = [me !== null, isWaiting(state) && !over];
  const solo = seated && COLORS.some((color) => state.seats[color].kind === "computer");
  const { offered, started } = state.rematch ?? {};
  reveal({
    invite: waiting && seated,
    local: waiting && seated && ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname),
    join: waiting && !seated,
    afterwards: over,
    review: state.movers.length > 0,
    rematch: seated && !started && offered !== me && !isWaiting(state),
    withdraw: offered === me,
    "next-game": Boolean(started),
    actions: seated,
    undo: solo,
    hint: solo && !over,
    resign: !over && !waiting,
    cancel: !over && !solo && (state.movers.length < 2 || deserted),
    "new-game": over,
    "coach-field": solo && !over,
  });
  enable({ undo: me !== null && state.movers.includes(me), hint: playable });
  typed("next-game", HTMLAnchorElement).href = `#/game/${started}`;
  setText("rematch", offered ? "Accept rematch" : "Rematch");
}
