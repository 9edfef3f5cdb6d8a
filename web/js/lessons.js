// The lessons of "How to play". The learner is always Black.

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string} start A transcript, or a position and a semicolon.
 * @property {string} task
 * @property {Record<string, string[]>} answers Each right move, with the moves that are then shown.
 * @property {string} moral
 * @property {string} success
 * @property {string} [failure]
 * @property {string} [pointAt] A square to highlight.
 * @property {boolean} [stable] Mark the discs that can never flip.
 * @property {boolean} [mobility] Show the number of moves that each side has.
 */

/** Black to move, with these top rows and the rest empty. @type {(...rows: string[]) => string} */
const position = (...rows) => `${rows.join("").padEnd(64, "-")} X;`;

/** @type {Lesson[]} */
export const LESSONS = [
  {
    title: "Trap and flip",
    text:
      "Black and White take turns to add a disc, and Black starts. Your disc must trap a straight line of the other " +
      "colour between itself and another of yours. The trapped discs flip to your colour.",
    start: "",
    task: "You are Black. The rings show where you may play: pick one.",
    answers: { d3: [], c4: [], f5: [], e6: [] },
    moral: "One disc flipped",
    success: "The white disc was caught between your new disc and an old one, so now it is yours.",
  },
  {
    title: "Every direction counts",
    text: "A line may run across, down or diagonally, as long as it has no gap. One move flips every line that it traps.",
    start: "d3c3b3f4f3e3",
    task: "Find the move that traps three lines at once.",
    answers: { f5: [] },
    moral: "Three at once",
    success: "Up, across and along the diagonal. Only the new disc traps: flipped discs set off no more flips.",
    failure: "That traps only one line. Try the other ring.",
  },
  {
    title: "No move, no turn",
    text:
      "If you can trap nothing, your turn is skipped. If you can, you must. When neither side can move, usually " +
      "because the board is full, the game ends and whoever has more discs wins.",
    start: position("XOO-----", "O-------", "O-------"),
    task: "Play either ring, and watch White run out of moves.",
    answers: { d1: ["a4"], a4: ["d1"] },
    moral: "You moved twice, and won",
    success: "White was skipped. Then nobody could move, so the game ended, and the empty squares go to the winner.",
  },
  {
    title: "Corners are for keeps",
    text:
      "No line can pass through a corner, so a disc there can never be flipped. It also shelters your discs along " +
      "the edges beside it. Discs like these are called stable.",
    start: position("-OOOX---", "--OX----", "--XOX---", "---XO---", "---OX---"),
    task: "Take the corner.",
    answers: { a1: [] },
    moral: "Five discs that stay yours",
    success: "The diamonds mark stable discs. Whatever happens now, they count for you at the end.",
    failure: "That is legal, but a corner was on offer at the top left.",
    stable: true,
  },
  {
    title: "Beware the square beside",
    text:
      "Your opponent can enter a corner only by trapping a disc of yours next to it. So while a corner is empty, " +
      "keep off its neighbours, and above all the diagonal one.",
    start: "e6f6c4e7e8c3d3c5",
    task: "Make the mistake once, here where it is free: play b2.",
    answers: { b2: ["a1"] },
    moral: "The corner is gone",
    success: "Your disc on b2 was the stepping stone that White needed to reach a1.",
    failure: "To see what goes wrong, play the golden ring on b2.",
    pointAt: "b2",
    stable: true,
  },
  {
    title: "Moves matter more than discs",
    text:
      "Until the end, a lead in discs means little: more discs only give your opponent more to trap. Flip few, keep " +
      "to the inside, and leave them short of moves until only bad ones remain.",
    start: "c4c5f6f3b6b4e3f4c3d2e6c6b5a6a5d6d3e2a7g6a3b3",
    task: "You are well behind in discs. Find the quiet move that leaves White a single reply.",
    answers: { a4: ["b7", "a8"] },
    moral: "White had no choice",
    success: "The only move left was b7, beside the corner, and the corner is yours. Now you know enough to win.",
    failure: "White still has a choice of moves. Look for a gap on the left edge, where you open nothing new.",
    mobility: true,
  },
];
