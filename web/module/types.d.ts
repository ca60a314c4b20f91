/**
 * Loads the library. Later calls give the same object, unless the first one failed.
 *
 * ```js
 * const tb = await load();
 * const { start } = tb.new({ game: "balls", seed: 7 });
 * const { move } = await tb.bot({ state: start, bot: "level@5" });
 * ```
 */
export function load(options?: LoadOptions): Promise<TongaBalls>;

export interface LoadOptions {
  /** The URL, path or bytes of `tonga-balls.wasm`. By default it lies beside the module. */
  wasm?: string | URL | ArrayBuffer | Uint8Array;
}

/** A method for each route. Each throws a {@link Refusal}, or rejects with one. */
export interface TongaBalls {
  /** The games' default rules and boards, and the bots. */
  setup(request?: Worded): Setup;
  /** The start of a game. Without a seed, Balls has a fresh deal. */
  new: (request: NewRequest) => { start: Dump };
  /** The position after the moves, with all that a page needs to show it. */
  view(request: GameRecord): View;
  /** The game as the text of a record file. */
  export(request: GameRecord & { format?: "text" | "jsonl" }): { text: string };
  /** The games of a record file, and why any other could not be read. */
  import(file: string | ArrayBuffer | ArrayBufferView): Imported;
  /** The move of a bot such as `"level@5"`, `"greedy"` or `"expert@0.5s"`. */
  bot(request: Position & Budget & { bot: string }, options?: SearchOptions): Promise<{ move: Move }>;
  /** The best three moves, each with its reason. */
  hint(request: Position & Budget, options?: SearchOptions): Promise<{ moves: Hint[] }>;
  /** Compares each move with the best one. The budget is for each move. */
  review(request: GameRecord & Budget, options?: SearchOptions): Promise<Review>;
  /** A position in which exactly one move wins. Without a seed it is today's. */
  puzzle(request: NewRequest & { difficulty?: number }, options?: SearchOptions): Promise<Puzzle>;
}

export interface SearchOptions {
  /** Ends the search. Its promise then rejects with the signal's reason. */
  signal?: AbortSignal | null;
}

export interface Refusal extends Error {
  /** For an illegal move: the broken rule, such as `"occupied"`. */
  code?: string;
  /** For an illegal move: the cell at fault, if there is one. */
  cell?: Cell | null;
}

/** A state with its rules, as text. It can be stored, and Python's `tb.loads` reads it. */
export type Dump = string;
/** Such as `"e5,e6"` in Tonga, and `"4L"` or `"pass"` in Balls. */
export type Move = string;
/** Such as `"e5"`. */
export type Cell = string;
/** A whole number from 0 to `Number.MAX_SAFE_INTEGER`. */
export type Seed = number | bigint;

export interface TongaRules {
  size: number;
  diagonal: boolean;
  islands: number;
  scoring: "sum" | "squares" | "product";
  ties: "next_island" | "draw" | "second_player";
  /** Points by seat. */
  head_start?: readonly number[];
}

export interface BallsRules {
  players: number;
  size: number;
  colors: number;
  claims: boolean;
  /** Points by seat. */
  head_start?: readonly number[];
}

export interface Worded {
  /** The language of the answer's words, and of the refusal of a move: `"en"`, `"es"` or `"bg"`. */
  lang?: string;
}

export interface NewRequest extends Worded {
  game: "tonga" | "taiji" | "balls" | "collecto";
  rules?: Partial<TongaRules> | Partial<BallsRules>;
  seed?: Seed;
}

export interface GameRecord extends Worded {
  start: Dump;
  moves?: readonly Move[];
  names?: readonly string[] | null;
  /** For each seat `"human"`, or a bot. A view needs this to count its `undo`. */
  seats?: readonly string[];
  tags?: Record<string, string>;
  ending?: Ending | null;
}

/** An early end. Without `seat`, it is the mover who leaves. */
export interface Ending {
  reason: "resignation" | "time" | "forfeit" | "agreement";
  seat?: number | readonly number[] | null;
}

export interface Position extends Worded {
  state: Dump;
  /** Played from `state`. Weak levels use the last move, which a dump lacks. */
  moves?: readonly Move[];
}

/** With `simulations`, a `seed` and no `seconds`, the answer is the same on every host. */
export interface Budget {
  seconds?: number;
  simulations?: number;
  seed?: Seed;
}

export interface Setup {
  games: { tonga: Offer<TongaRules>; balls: Offer<BallsRules> };
  /** `name` is a bot's English name, as records store it. `title` is its translation. */
  bots: { bot: string; name: string; title: string; strength: string }[];
  /** Each language's name for itself, by its code. */
  languages: Record<string, string>;
  /** The words of the library's own page. They may change in any release. */
  messages: Record<string, string>;
}

export interface Offer<Rules> {
  /** The defaults. */
  rules: Rules;
  boards: Partial<Rules>[];
  /** A sample, as SVG. */
  picture: string;
}

export type View = ViewOf<"tonga", TongaRules> | ViewOf<"balls", BallsRules>;

/** Lists are by seat, unless they say otherwise. Seats are numbered from 0. */
export interface ViewOf<Game, Rules> {
  game: Game;
  rules: Rules;
  /** The game's colours as letters, and as words. */
  palette: string[];
  colors: string[];
  names: string[];
  /** The same as a record holds them: the library's own names are English there. */
  record_names: string[];
  tags: Record<string, string>;
  state: Dump;
  /** The rows from the top, between slashes. */
  board: string;
  to_move: number;
  scores: number[];
  /** Where each score comes from, in words. */
  details: string[];
  /** In Balls, each seat's balls in words. */
  trays: string[] | null;
  /** What the mover must do, in words. */
  task: string | null;
  legal: Effect[];
  last: Effect | null;
  /** Each move so far, with the number of balls that it took, and those in words. */
  history: { move: Move; seat: number; taken: number; haul: string }[];
  /** How many moves to take back so that a person's last one is undone, or 0. */
  undo: number;
  ending: Ending | null;
  outcome: Outcome | null;
  /** SVG. */
  picture: string;
}

/** What a move does to the board. Colours are letters of the palette. */
export interface Effect {
  move: Move;
  placed: Record<Cell, string>;
  /** From where to where. */
  slides: Record<Cell, Cell>;
  collected: Record<Cell, string>;
}

export interface Outcome {
  winners: number[];
  decided_by: "score" | "tie_break" | "draw" | Ending["reason"];
  headline: string;
  reason: string;
}

export interface Imported {
  games: SavedGame[];
  faults: string[];
  /** The games' summaries in each language, by its code. */
  summaries: Record<string, string[]>;
}

/** It can be given to `view`, `export` and `review` as it is. */
export interface SavedGame {
  start: Dump;
  moves: Move[];
  names: string[];
  seats: string[];
  tags: Record<string, string>;
  ending: Ending | null;
  summary: string;
}

export interface Hint {
  move: Move;
  /** The mover's expected result, from -1 to 1. */
  value: number;
  /** Whether the value is proven. */
  exact: boolean;
  /** The mover's expected final lead, in points. */
  margin: number;
  /** The moves that are expected to follow. */
  line: Move[];
  visits: number;
  reason: string;
  /** What the reason says. Never empty. */
  facts: Fact[];
}

/** Colours are English words. The manual's page on the coach explains each kind. */
export type Fact =
  | { kind: "starts_island" | "isolates_stone"; cell: Cell; color: string; sides: number }
  | { kind: "grows_island" | "prepares_join" | "blocks_island"; cell: Cell; color: string; size: number }
  | { kind: "joins_islands"; cell: Cell; color: string; count: number; size: number }
  | { kind: "wastes_stone"; cell: Cell; color: string }
  | { kind: "takes_balls"; balls: Record<string, number>; points: number }
  | { kind: "prepares_push"; push: Move; balls: Record<string, number>; points: number }
  | { kind: "leaves_balls"; most: number }
  | { kind: "leaves_no_point" | "moves_again" | "passes" | "only_move" | "ends_game" }
  | { kind: "wins" | "draws" | "loses" | "best_try" | "another_try" }
  | { kind: "chances"; percent: number };

export interface Review {
  moves: ReviewedMove[];
  /** Indexes into `moves`, in the order of play: at most three for each person. */
  key_moments: number[];
}

export interface ReviewedMove {
  seat: number;
  move: Move;
  best: Move;
  /** How much less `move` is worth than `best`: in value, and in points. */
  loss: number;
  points_lost: number;
  exact: boolean;
  label: "best" | "good" | "mistake" | "blunder";
  /** The value and margin of `move`, as in a {@link Hint}. */
  value: number;
  margin: number;
  /** The move in words, and why the best one was better. */
  comment: string;
}

export interface Puzzle {
  start: Dump;
  to_move: number;
  /** The winning move, and a best line of play after it. */
  solution: Move[];
  seed: number;
}
