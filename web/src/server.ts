/** What the server sends. web/server_types.py writes this: run `make format`. */

export interface Answered {
  right: boolean;
  close?: boolean;
}

export interface Attempt {
  seconds: number | null;
  points: number;
}

export interface Borrowed {
  blobs: [number, number, number, number, number][];
}

export interface CanvasView {
  member: string;
  shown: boolean;
  id: string;
  path: string;
  pens: ([number, string | null, number])[];
  guess: string | null;
  newer: Doodle | null;
}

export interface Canvases {
  round: string;
  canvases: CanvasView[];
}

export interface Creases {
  palm: string;
  energy: string;
}

export interface Deleted {
  everything: boolean;
}

export interface Direction {
  way: "anticlockwise" | "clockwise" | null;
  cornered: boolean;
}

export interface Done {
}

export interface Doodle {
  id: string;
  path: string;
  pens: ([number, string | null, number])[];
  guess: string | null;
}

export interface Drawn {
  word: string;
  strokes: number[][][];
}

export interface Edited {
  shifts: number[];
  swatches: Swatch[];
}

export interface Ending {
  id: number;
  strokes: number[][][];
  word?: string;
}

export interface EndingRefusal {
  error: string;
  reason: string;
  parameters: Record<string, string | number>;
  suggestions?: string[];
  id: number;
}

export interface Entered {
  room: RoomView;
  you: string;
  key: string;
}

export interface Extracted {
  width: number;
  height: number;
  preview: string;
  blobs: [number, number, number, number, number][];
  swatches: Record<string, number[][]>;
  cloud: [number, number, number][];
}

export interface Face {
  which: number;
  box: [number, number, number, number];
  description: number[];
}

export interface Faces {
  width: number;
  preview: string;
  faces: Face[];
}

export interface Findings {
  preview: string;
  casts: Record<string, [number, number]>;
  confidence: number;
  obstacle: "black" | "grey" | "plain" | "tiny" | null;
  raw: boolean;
  why: Why | null;
}

export interface Fix {
  cast: [number, number];
  shifts: number[];
}

export interface FormerView {
  id: string;
  name: string;
  removed: boolean;
}

export interface GameView {
  id: string;
  version: number;
  mode: "classic" | "streak" | "reverse";
  length: number;
  score: number;
  over: boolean;
  round: string;
  running: boolean;
  remaining: number;
  seconds: number;
  hints_left: number;
  rounds: RoundView[];
  blanks: Record<string, string> | null;
  hint: number[][][];
  day: string | null;
  stored: boolean;
  names: Record<string, Name> | null;
  shareable: boolean;
}

export interface Guess {
  word: string;
  probability: number;
}

export interface Guesses {
  guesses: Guess[];
  names?: Record<string, Name>;
}

export interface InkRefusal {
  error: string;
  reason: string;
  parameters: Record<string, string | number>;
  suggestions?: string[];
  count: number;
}

export interface Inked {
  count: number;
  guesses: Guess[];
  won?: boolean;
}

export interface KeptView {
  strokes: number[][][];
  pens: ([number, string | null, number])[];
}

export interface LargeModel {
  stage: "fetching" | "installed" | "missing" | "preparing";
  fetched: number;
  size: number;
  refusal: Refusal | null;
}

export interface Layers {
  frame: [number, number, number, number];
  stack: string;
}

export interface Lessons {
  words: string[];
  known: string[];
}

export interface Lines {
  lines: number[];
}

export interface ListEntry {
  label: string;
  word: string;
  meaning: string;
  judge: "large" | "people" | "small" | "taught";
  needs_large: boolean;
  meant: string | null;
}

export interface Lookalike {
  word: string;
  strokes: number[][][];
  likeness: number;
  credit: string;
  path: string;
}

export interface Lookalikes {
  lookalikes: Lookalike[];
  path: string;
}

export interface MemberView {
  id: string;
  score: number;
  points: number;
  seconds: number | null;
  name: string;
  plays: boolean;
  here: boolean;
  role: "draws" | "guesses" | null;
  shown: boolean;
}

export interface Morph {
  drawings: Drawn[];
}

export interface MovedOn {
  game: GameView;
}

export interface Name {
  label: string;
  phrase: string;
}

export interface Opened {
  code: string;
}

export interface Options {
  mode: string;
  rounds: number;
  seconds: number | null;
  theme: "all" | "animals" | "food" | "home" | "nature" | "play" | "taught" | "travel";
  level: "any" | "easy" | "hard" | "medium";
  words: string[] | string | null;
}

export interface Out {
  reason: string;
}

export interface Playing {
  game: GameView;
  best: number;
  left_out?: number;
}

export interface Progress {
  done: number;
}

export interface Queued {
  id: number;
}

export interface Recognised {
  recognised: boolean;
}

export interface Refusal {
  error: string;
  reason: string;
  parameters: Record<string, string | number>;
  suggestions?: string[];
}

export interface Remark {
  round: string;
  member: string;
  text: string;
}

export interface Review {
  game: string;
  drawings: (KeptView | null)[];
  deleted: number[];
  rivals: Rival[];
  today: string;
  tomorrow_in: number;
}

export interface Rival {
  score: number;
  rounds: Attempt[];
}

export interface RoomView {
  code: string;
  version: number;
  classroom: boolean;
  options: Options;
  listed: number;
  host: string;
  keeper: string;
  locked: boolean;
  phase: "drawing" | "lobby" | "podium" | "review";
  paused: boolean;
  waiting: boolean;
  round: string;
  number: number;
  length: number;
  seconds: number | null;
  remaining: number | null;
  word: string | null;
  sought: string | null;
  judge: "large" | "people" | "small" | "taught" | null;
  needs_large: boolean;
  blanks: Record<string, string> | null;
  drawer: string | null;
  ai: Standing | null;
  members: MemberView[];
  former: FormerView[];
}

export interface RoundView {
  word: string;
  outcome: "won" | "timed_out" | "skipped" | null;
  seconds: number | null;
  points: number;
}

export interface Seen {
  round: string | null;
  count: number;
  guesses: Guess[];
  names: Record<string, Name>;
  won: boolean;
  written: boolean;
}

export interface Stages {
  curves: string;
  energy: string;
  palm: string;
  lines: [number, number][][];
}

export interface Standing {
  id: string;
  score: number;
  points: number;
  seconds: number | null;
}

export interface Swatch {
  hex: string;
  share: number;
  ramp: string[];
}

export interface Thing {
  strokes: number[];
  lines: number[];
  word: string | null;
  chance: number;
}

export interface Things {
  things: Thing[];
}

export interface Traced {
  strokes: number[][][];
}

export interface Unseen {
  round: string | null;
  refusal: Refusal;
}

export interface Why {
  picture: string;
  origin: [number, number];
  span: number;
}

export interface Wished {
  word: string;
  new: boolean;
  colour: string | null;
  times: number;
}

export interface WordList {
  entries: ListEntry[];
}

export interface WordStatus {
  known: boolean;
  drawings: number;
}

export interface Words {
  words: string[];
}

export interface Acks {
  ink: Inked;
  play: Playing;
  next: MovedOn;
  answer: Answered;
  review: Review;
  recall: Words;
  finish: Queued;
  hint: Queued;
  watch: Queued;
  open: Opened;
  enter: Entered;
  take_part: Done;
  leave: Done;
  host: Done;
}

export interface ServerEvents {
  game: (view: GameView) => void;
  seen: (view: Seen) => void;
  unseen: (view: Unseen) => void;
  deleted: (view: Deleted) => void;
  ending: (view: Ending | EndingRefusal) => void;
  room: (view: RoomView) => void;
  canvases: (view: Canvases) => void;
  remark: (view: Remark) => void;
  out: (view: Out) => void;
}
