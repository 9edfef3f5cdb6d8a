// What the server sends. docs/play.md describes the routes.

type Color = "black" | "white";
type Sides<T> = Record<Color, T>;

interface Scene {
  position: string;
  turn: Color | null;
  legal: string[];
  last: string | null;
  skipped: Color | null;
  count: Sides<number>;
  result: Sides<number> | null;
  coach: { moves: Sides<number>; stable: string[] } | null;
}

type Seat = { kind: "open" } | { kind: "person"; name: string } | { kind: "computer"; level: number };

interface Ending {
  winner: Color | null;
  reason: "count" | "resignation" | "time";
}

interface GameClock {
  left: Sides<number>;
  running: Color | null;
}

interface GameState {
  type: "state";
  revision: number;
  moves: string;
  movers: Color[];
  seats: Sides<Seat>;
  clock: GameClock | null;
  ending: Ending | null;
  rematch: { offered?: Color; started?: string } | null;
  scene: Scene;
}

interface Refusal {
  type: "error";
  error: string;
}

interface Note {
  kind: string;
  text: string;
}

type GameMessage =
  | GameState
  | Refusal
  | { type: "seat"; color: Color }
  | { type: "advice"; move: string; notes: Note[]; revision: number }
  | { type: "hint"; move: string; revision: number };

interface NewGame {
  name?: string;
  color?: Color;
  level?: number;
  clock?: { seconds: number; increment: number };
}

interface Ticket {
  id: string;
  token: string;
}

/** A game as a scene for its start and one after each disc placed. */
interface Line {
  names: Sides<string>;
  moves: string[];
  scenes: Scene[];
}

interface Analysis {
  type: "analysis";
  depth: number;
  done: boolean;
  moves: { move: string; score: number; exact: boolean; pv: string[] }[];
}

interface ReviewedMove {
  number: number;
  color: Color;
  move: string;
  score: number;
  best: string;
  best_score: number;
  loss: number;
  /** False for the dealt moves of an XOT game. */
  judged: boolean;
  exact: boolean;
  mistake: boolean;
  notes: Note[];
  /** The line that punishes a mistake. */
  refutation?: string[];
  /** The best try in a lost position. */
  swindle?: { move: string; text: string };
}

interface Review {
  loss: Sides<number>;
  /** The number of the move that decided the game. */
  decisive: number | null;
  /** Black's lead at the start and after each move. */
  graph: number[];
  moves: ReviewedMove[];
}

/** Fills the page for one address. `leaving` is aborted when the visitor goes elsewhere. */
type View = (argument: string, leaving: AbortSignal) => void | Promise<void>;
