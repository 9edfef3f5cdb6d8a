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

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(seat: Seat, color: Color) => string} */
export function seatName(seat, color) {
  if (seat.kind === "computer") return `Level ${seat.level}`;
  return seat.kind === "open" ? "Open seat" : seat.name || named(color);
}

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
