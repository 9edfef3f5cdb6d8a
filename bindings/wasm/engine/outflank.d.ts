// A score is in discs for the side to move, and one that is called exact is proven. A position or a game is text in any
// format that the command reads. Bad input throws an Error with the cause.

/** A search ends at the first of `depth`, `time` and `nodes` that it reaches. */
export interface Limits {
  depth?: number;
  /** Seconds. */
  time?: number;
  nodes?: number;
  /** How many moves to score. */
  multipv?: number | "all";
  /** Ends a solve at this percentage, short of a proof. */
  confidence?: number;
  /** Makes a solve prove only who wins. */
  wld?: boolean;
  /** Makes a solve exact only between these scores. */
  window?: [number, number];
}

export interface Value {
  score: number;
  exact: boolean;
  /** Set if the score is only a bound. */
  bound?: "lower" | "upper";
  /** Set if that much is proven. */
  outcome?: "win" | "draw" | "loss";
  /** The true score is proven to lie from `lower` to `upper`. */
  lower: number;
  upper: number;
  depth: number;
  /** In percent. */
  confidence: number;
  pv: string[];
}

export interface Report extends Value {
  position: string;
  /** Null if the game is over. */
  best: string | null;
  nodes: number;
  seconds: number;
  moves: (Value & { move?: string })[];
}

export interface Judgement {
  number: number;
  color: "black" | "white";
  move: string;
  score: number;
  best: string;
  best_score: number;
  loss: number;
  exact: boolean;
  mistake: boolean;
  /** False for the dealt moves of an XOT game. */
  judged: boolean;
  notes: { kind: string; text: string }[];
  refutation?: string[];
}

export interface Review {
  black: string | null;
  white: string | null;
  result: { black: number; white: number } | null;
  opening: string | null;
  /** The discs that each player lost. */
  loss: { black: number; white: number };
  /** The number of the move that decided the game. */
  decisive: number | null;
  /** Black's score at the start and after each move. */
  graph: number[];
  moves: Judgement[];
}

/** It is told of each finished iteration, and stops the search by returning false. */
export type Progress = (report: Report) => unknown;

/** Searches run on the calling thread, so a page should keep its engine in a worker. */
export interface Engine {
  readonly isa: string;
  /** Searches for a second, unless there is another limit. */
  analyse(position: string, limits?: Limits, progress?: Progress): Report;
  /** Proves the score. If a limit ends it first, the report is not `exact`. */
  solve(position: string, limits?: Limits, progress?: Progress): Report;
  /** The limits are for each position. */
  review(game: string, limits?: Pick<Limits, "depth" | "time" | "nodes">): Review;
  /** The built-in book's moves, best first. */
  book(position: string): { move: string; score: number; exact: boolean }[];
  /** Gives back the engine's memory now, rather than when it is collected. */
  free(): void;
}

/** `hash` is the table's size in MB, 64 by default. */
export function createEngine(options?: { hash?: number; isa?: "simd128" | "portable" }): Promise<Engine>;
