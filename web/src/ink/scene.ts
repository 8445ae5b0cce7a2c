/** The things on a board: which strokes make each, what it is, and which one is being worked on. */

import type { Things } from "../server.ts";
import { post } from "../ui/api.ts";
import { Arranger } from "./arranger.ts";
import type { Board } from "./board.ts";
import { holds, sizeOf } from "./edit.ts";
import { toStrokes } from "./hand.ts";
import { pick } from "./lines.ts";
import { freePin, pinned } from "./pins.ts";
import { type Box, boxAround, type Drawing, type Stroke, wirePens } from "./strokes.ts";

export interface Thing {
  strokes: Drawing;
  /** Without the colouring. A background, such as a sky, has none. */
  lines: Drawing;
  word: string | undefined;
  /** Whether the word is likely enough to be said without a hedge. */
  sure?: boolean;
}

export interface Focus extends Thing {
  /** The ink of all the other things, and their boxes. */
  rest: Drawing;
  avoid: Box[];
}

interface Listeners {
  /** The things are known for the drawing as it now stands. */
  found?(things: Thing[]): void;
  /** The player picked another thing. */
  select?(): void;
}

const SURE = 0.4;
const RETRY = 2000; // Milliseconds.
const NEAR = 0.3; // Of a thing's size. A stroke that begins so near is taken to add to it, at first.

export class Scene {
  readonly #board: Board;
  readonly #listeners: Listeners;
  readonly #arranger: Arranger;
  /** An undo need not ask again. */
  #known = new WeakMap<Drawing, Thing[]>();
  #things: Thing[] = [];
  #asking: Promise<void> | undefined;
  #retry = 0;
  #taught = false;
  /** A stroke of the thing that was picked, until the player draws again. */
  #picked: Stroke | undefined;

  constructor(board: Board, listeners: Listeners = {}) {
    this.#board = board;
    this.#listeners = listeners;
    this.#arranger = new Arranger(board, {
      select: (thing) => this.#select(thing),
      commit: (drawing, things, thing) => {
        this.#known.set(drawing, things);
        this.#picked = thing?.strokes[0];
        board.replace(drawing);
      },
    });
    board.beforeCutting = (drawing) => {
      const after = pinned(this.#things, drawing);
      return drawing.map((stroke) => after.get(stroke) ?? stroke);
    };
    board.listen({
      change: (drawing) => {
        if (drawing.at(-1)?.open) this.#picked = undefined;
      },
      settle: () => this.#refresh(),
    });
    if (board.drawing.length) this.#refresh();
  }

  get things(): Thing[] {
    return this.#things;
  }

  /** Whether `things` are those of the drawing as it stands. */
  get settled(): boolean {
    return this.#known.get(this.#board.drawing) === this.#things;
  }

  /** The lines to guess at while the pen moves, before the server has placed the newest. */
  get inHand(): Drawing {
    const { drawing } = this.#board;
    const placed = new Set(this.#things.flatMap(({ strokes }) => strokes));
    const fresh = drawing.filter((stroke) => !placed.has(stroke));
    const start = fresh[0]?.points[0];
    const near = ({ lines }: Thing) => {
      const box = boxAround(lines);
      return start && holds(box, start, NEAR * sizeOf(box));
    };
    const chosen = this.#subject();
    const thing = !start || (chosen && near(chosen)) ? chosen : this.#things.filter(near).at(-1);
    const lines = new Set([...(thing?.lines ?? []), ...fresh]);
    return drawing.filter((stroke) => lines.has(stroke));
  }

  /** The thing that was picked, or else the newest. Rejects with an error that is fit to show. */
  async current(): Promise<Focus> {
    await this.#find();
    const thing = this.#subject() ?? { strokes: [], lines: [], word: undefined };
    const others = this.#things.filter((each) => each !== thing && each.lines.length);
    const own = new Set(thing.strokes);
    return {
      ...thing,
      rest: this.#board.drawing.filter((stroke) => !own.has(stroke)),
      avoid: others.map(({ lines }) => boxAround(lines)),
    };
  }

  /** Put more strokes on the board, as a part of `thing`. */
  extend(strokes: Drawing, thing: Thing): void {
    const own = new Set(thing.strokes);
    const pin = freePin(this.#board.drawing);
    const kept = this.#board.drawing.map((each) => (own.has(each) ? { ...each, pin } : each));
    this.#picked = undefined;
    this.#board.replace([...kept, ...strokes.map((each) => ({ ...each, pin }))]);
  }

  /** Put new things on the board, beside what is `kept` of it, as one step to undo. */
  add(things: Drawing[], kept: Drawing): void {
    const pin = freePin(kept);
    const added = things.flatMap((each, i) => each.map((stroke) => ({ ...stroke, pin: pin + i })));
    this.#picked = undefined;
    this.#board.replace([...kept, ...added]);
  }

  rename(thing: Thing, word: string, chance: number): void {
    const sure = chance >= SURE || (word === thing.word && Boolean(thing.sure));
    if (word === thing.word && sure === thing.sure) return;
    [thing.word, thing.sure] = [word, sure];
    if (this.settled) this.#arranger.show(this.#things, this.#chosen());
  }

  /** Whether to name things by the player's taught words too. */
  nameTaught(taught: boolean): void {
    if (taught === this.#taught) return;
    this.#taught = taught;
    this.#known = new WeakMap();
    this.#refresh();
  }

  #refresh(): void {
    clearTimeout(this.#retry);
    if (!this.#board.drawing.length) this.#known.set(this.#board.drawing, []);
    this.#find().catch(() => {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#refresh(), RETRY);
    });
  }

  /** One request at a time, until the answer is for the drawing as it stands. */
  async #find(): Promise<void> {
    for (;;) {
      const { drawing } = this.#board;
      const things = this.#known.get(drawing);
      if (things) return this.#show(things);
      this.#arranger.wait();
      if (drawing.at(-1)?.open) return; // The lift will ask.
      this.#asking ??= this.#ask(drawing).finally(() => {
        this.#asking = undefined;
      });
      await this.#asking;
    }
  }

  async #ask(drawing: Drawing): Promise<void> {
    const known = this.#known; // It is replaced if the words change meanwhile.
    const pins = drawing.map(({ pin = 0 }) => pin);
    const request = { strokes: toStrokes(drawing), pens: wirePens(drawing), pins };
    const answer = await post<Things>(this.#taught ? "scene?taught" : "scene", request);
    const things = answer.things.map(({ strokes, lines, word, chance }) => ({
      strokes: pick(drawing, strokes),
      lines: pick(drawing, lines),
      word: word ?? undefined,
      sure: chance >= SURE,
    }));
    known.set(drawing, things);
  }

  #show(things: Thing[]): void {
    const changed = things !== this.#things;
    this.#things = things;
    this.#arranger.show(things, this.#chosen(), Boolean(this.#holding(this.#picked)));
    if (changed) this.#listeners.found?.(things);
  }

  #holding(stroke?: Stroke): Thing | undefined {
    return stroke && this.#things.find(({ strokes }) => strokes.includes(stroke));
  }

  #chosen(): Thing | undefined {
    return this.#holding(this.#picked) ?? this.#subject();
  }

  /** What to guess at and to finish, which a background never is. */
  #subject(): Thing | undefined {
    const drawn = new Set(this.#things.flatMap((each) => (each.lines.length ? each.strokes : [])));
    const strokes = [...this.#board.drawing, this.#picked];
    return this.#holding(strokes.findLast((stroke) => stroke && drawn.has(stroke)));
  }

  #select(thing: Thing): void {
    const changed = thing !== this.#chosen();
    this.#picked = thing.strokes[0];
    this.#arranger.show(this.#things, thing, true);
    if (changed && thing.lines.length) this.#listeners.select?.();
  }
}
