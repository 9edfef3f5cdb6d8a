// The sentences that describe a game.

/** @type {Color[]} */
export const COLORS = ["black", "white"];

/** @type {(color: Color) => Color} */
export const other = (color) => (color === "black" ? "white" : "black");

/** @type {(color: Color) => string} */
export const named = (color) => (color === "black" ? "Black" : "White");

/** A score in whole discs, with its sign. @type {(score: number) => string} */
export function signed(score) {
  const discs = Math.round(Math.abs(score));
  return discs === 0 ? "0" : `${score > 0 ? "+" : "−"}${discs}`;
}

/** A proven score as it is, and an estimate to a tenth. @type {(score: number, exact: boolean) => string} */
export const precise = (score, exact) =>
  exact
    ? signed(score)
    : score
        .toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 1, maximumFractionDigits: 1 })
        .replace("-", "−");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(time: number) => string} */
export const dated = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(seat: Seat, color: Color) => string} */
function seatName(seat, color) {
  if (seat.kind === "computer") return `Level ${seat.level}`;
  if (seat.kind === "open") return "Open seat";
  // A name that the page itself uses for someone would mislead.
  const isOurs = /^\W*(you|level \d+|open seat|black|white)\W*$/i.test(seat.name);
  return isOurs ? `${named(color)} “${seat.name}”` : seat.name || named(color);
}

/** @type {(state: GameState) => Sides<string>} */
export const seatNames = ({ seats }) => ({
  black: seatName(seats.black, "black"),
  white: seatName(seats.white, "white"),
});

/** @type {Record<string, string>} */
const ENDINGS = { resignation: " by resignation", time: " on time" };

/**
 * Who won, and how.
 * @param {Color | null} winner
 * @param {string} ending
 * @param {Sides<number> | null} result
 * @returns {string}
 */
export function outcome(winner, ending, result) {
  if (ending === "cancelled") return "Cancelled";
  if (!winner) return "Drawn";
  return `${named(winner)} won${ENDINGS[ending] ?? (result ? ` ${result[winner]}–${result[other(winner)]}` : "")}`;
}

/** How a game stands, for a list. @type {(state: GameState) => string} */
export function standing(state) {
  if (state.ending) return outcome(state.ending.winner, state.ending.reason, state.scene.result);
  return isWaiting(state) ? "Waiting for a friend" : `In play, move ${state.movers.length + 1}`;
}

/** @type {(heading: Heading) => string} */
export const players = ({ names }) => COLORS.map((color) => names[color] || named(color)).join(" v ");

/** How a recorded game ended, and where it was played. @type {(heading: Heading) => string} */
export const particulars = ({ verdict, result, occasion }) =>
  [verdict && outcome(verdict.winner, verdict.ending, result), occasion].filter(Boolean).join(" · ");

/** @type {(result: Sides<number>) => string} */
export const finalCount = (result) => `Black ${result.black}, White ${result.white}.`;

/** @type {(state: GameState) => boolean} */
export const isWaiting = (state) => COLORS.some((color) => state.seats[color].kind === "open");

/**
 * A headline and a line of detail, for the player of `me` or for someone watching.
 * @param {GameState} state
 * @param {Color | null} me
 * @returns {[string, string]}
 */
export function describe(state, me) {
  const { scene, ending, seats } = state;
  /** @type {(color: Color) => string} */
  const who = (color) => (color === me ? "You" : seatName(seats[color], color));
  if (ending?.reason === "cancelled") return ["The game was cancelled", "Nobody wins."];
  if (isWaiting(state)) {
    if (me) return ["Invite a friend", "Send them this link. The first to join takes the other seat."];
    return ["You are invited", `Join to play ${named(seats.black.kind === "open" ? "black" : "white")}.`];
  }
  if (ending || !scene.turn) {
    const winner = ending?.winner;
    const headline = winner ? `${who(winner)} ${winner === me ? "win!" : "wins"}` : "It’s a draw";
    const offer = state.rematch?.offered ? ` ${who(state.rematch.offered)} offered a rematch.` : "";
    if (!winner || ending.reason === "count") return [headline, describeCount(scene) + offer];
    return [headline, `${who(other(winner))} ${ending.reason === "time" ? "ran out of time" : "resigned"}.${offer}`];
  }
  const waitingFor = seats[scene.turn].kind === "computer" ? "is thinking…" : "to move";
  const headline = scene.turn === me ? "Your move" : `${who(scene.turn)} ${waitingFor}`;
  const mover = state.movers.at(-1);
  const details = [
    me ? "" : "You are watching.",
    mover ? `${who(mover)} played ${scene.last}.` : "Black moves first.",
    state.awaited && state.awaited !== me ? `The clock waits until ${who(state.awaited)} is back.` : "",
    scene.skipped ? `${who(scene.skipped)} had no legal move, so by the rules that turn is skipped.` : "",
    scene.turn === me && state.movers.length < 2 ? "Pick a ringed square." : "",
  ];
  return [headline, details.filter(Boolean).join(" ")];
}

/** @type {(scene: Scene) => string} */
function describeCount({ result, count }) {
  const empty = count.black + count.white < 64;
  const rule = count.black === count.white ? "are shared" : "go to the winner";
  return finalCount(result ?? count) + (empty ? ` Neither side can move, and the empty squares ${rule}.` : "");
}
