// What the host and the page say to each other. docs/play.md describes the routes that other programs may use.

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
  reason: "count" | "resignation" | "time" | "cancelled";
}

interface GameClock {
  left: Sides<number>;
  running: Color | null;
}

interface GameState {
  type: "state";
  created: number;
  revision: number;
  moves: string;
  movers: Color[];
  seats: Sides<Seat>;
  clock: GameClock | null;
  ending: Ending | null;
  rematch: { offered?: Color; started?: string } | null;
  /** The player for whom the clock of a rematch is waiting. */
  awaited: Color | null;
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

type Whereabouts = "here" | "away" | "gone";

type GameRequest =
  | { type: "sit"; token: string }
  | { type: "move" | "advice"; move: string }
  | { type: "ping" | "hint" | "undo" | "resign" | "cancel" | "rematch" | "withdraw" };

type GameMessage =
  | GameState
  | Refusal
  | { type: "pong"; players: Sides<Whereabouts> }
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

interface Heading {
  names: Sides<string>;
  occasion: string | null;
  verdict: { winner: Color | null; ending: string } | null;
  result: Sides<number> | null;
}

/** A move of a study. Its variations are the lines that could replace it. */
interface Listed {
  move: string;
  color: Color;
  after_pass: boolean;
  comment: string;
  variations: Listed[][];
}

interface StudyView {
  /** All of the study, as it is stored and linked to. */
  text: string;
  path: string[];
  heading: Heading;
  comment: string;
  tree: Listed[];
  /** The line through the path, with a scene and an opening for its start and after each move. */
  moves: string[];
  scenes: Scene[];
  openings: (string | null)[];
}

type Orientation = "turn" | "mirror" | "diagonal";
type Extent = "position" | "path" | "line" | "tree";

type Edit =
  | { type: "play"; moves: string[] }
  | { type: "promote" | "main" | "delete" }
  | { type: "comment"; text: string }
  | { type: "orient"; by: Orientation };

/** A study as the browser keeps it. */
interface Shelved {
  id: string;
  title: string;
  text: string;
  path: string;
  time: number;
  edited: boolean;
}

interface Upload {
  name: string;
  base64: string;
}

interface Archive {
  id: string;
  bad: number;
  problems: string[];
}

type Filters = Record<string, unknown>;

interface FoundGame {
  number: number;
  heading: Heading;
  next: string | null;
}

interface Results {
  games: number;
  black_wins: number;
  draws: number;
  white_wins: number;
}

type Course =
  | { type: "puzzles"; empties: { start: number; end: number } }
  | { type: "drill"; color: Color; study?: string };

type PracticeAction = { type: "next" | "show" } | { type: "move"; move: string };

interface Marked {
  scenes: Scene[];
  goal: "win" | "draw" | "loss" | null;
  opening: string | null;
  progress: { known: number; missed: number };
  mark:
    | { type: "set" }
    | { type: "right" }
    | { type: "good"; expected: string }
    | { type: "wrong"; score: number | null; refutation: string[] }
    | { type: "shown"; moves: string[] };
  done: boolean;
  exercise: { played: string };
  cards: object;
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

/** A game that the browser keeps, as the core returns it. */
interface Kept {
  sheet: object;
  state: GameState;
  next: object | null;
}

/** The fields and the answer of each request that needs no engine. */
interface Questions {
  study: [{ text: string; path?: string[]; edit?: Edit }, StudyView];
  write: [{ text: string; path: string[]; extent: Extent; format: string }, string];
  position: [{ position: string; by?: Orientation }, { scene: Scene; problem: string | null; passes: Color | null }];
  book: [{ position: string }, { move: string; score: number; exact: boolean; lines: number; opening: string | null }[]];
  open: [{ files: Upload[] }, { study?: StudyView; archive?: Archive }];
  explore: [
    { archive?: string; filters: Filters; skipped: number },
    { size: number; found: number; games: FoundGame[]; explorer: { moves: (Results & { move: string })[] } | null },
  ];
  game: [{ archive?: string; number: number; position?: string }, StudyView];
  start: [{ color: Color; level: number }, Kept];
  states: [{ sheets: object[] }, GameState[]];
  record: [{ sheet: object }, string];
}

/** And of each that does. */
interface Searches {
  review: [{ text: string; path: string[] }, Review];
  grade: [{ position: string; tried: string; best: string }, { good: boolean; loss: number; exact: boolean }];
  practise: [{ course: Course; practice: { cards: unknown; exercise?: object; action: PracticeAction } }, Marked];
  turn: [{ sheet: object; message?: GameRequest; next_id: string }, Kept | { reply: GameMessage }];
}

interface Listener<T> {
  open: () => void;
  message: (message: T) => void;
  close: () => void;
}

/** What host.js exports. An error that names something unknown has the cause 404. */
interface Host {
  ask: <K extends keyof Questions>(type: K, fields: Questions[K][0], signal: AbortSignal) => Promise<Questions[K][1]>;
  search: <K extends keyof Searches>(type: K, fields: Searches[K][0], signal: AbortSignal) => Promise<Searches[K][1]>;
  analyse: (position: string, signal: AbortSignal, progress: (analysis: Analysis) => void) => Promise<Analysis>;
  createGame: (game: NewGame, signal: AbortSignal) => Promise<Ticket>;
  joinGame: (id: string, name: string, signal: AbortSignal) => Promise<Ticket>;
  /** Null for a game that is unknown. */
  fetchStates: (ids: string[], signal: AbortSignal) => Promise<(GameState | null)[]>;
  fetchRecord: (id: string, signal: AbortSignal) => Promise<string>;
  connect: (id: string, leaving: AbortSignal, on: Listener<GameMessage>) => (request: GameRequest) => void;
}

/** Fills the page for one address. `leaving` is aborted when the visitor goes elsewhere. */
type View = (parts: string[], leaving: AbortSignal) => void | Promise<void>;

type Picker = (square: string) => Promise<void>;
type StudyModel = import("./js/study/model.js").Study;
/** Sets up one part of the study board. */
type Part = (study: StudyModel) => void;
