/** The one canvas component: it owns the ink and its history. */

import { enable, find, onPress } from "../ui/dom.ts";
import { followPointer } from "./pointer.ts";
import { type Brush, countPoints, type Drawing, type Point, type Stroke } from "./strokes.ts";
import { Surface } from "./surface.ts";

export const MAX_POINTS = 100_000; // The server's limit.

interface Listeners {
  /** After every change, each new point included. */
  change?(drawing: Drawing): void;
  /** After a whole stroke, an undo or a clear. */
  settle?(drawing: Drawing): void;
  /** The player's pen came down, or was lifted. */
  begin?(): void;
  lift?(): void;
  /** Return true to have taken this undo for something else. */
  undo?(): boolean;
  full?(): void;
  /** Asked at the start of each stroke. */
  brush?(): Brush | undefined;
}

export class Board {
  readonly #root: HTMLElement;
  readonly #surface: Surface;
  readonly #listeners: Listeners;
  readonly #undo = find<HTMLButtonElement>("#undo");
  readonly #clear = find<HTMLButtonElement>("#clear");
  #drawing: Drawing = [];
  #history: Drawing[] = [];
  #open: Stroke | undefined;

  constructor(listeners: Listeners) {
    this.#root = find("#board");
    this.#listeners = listeners;
    const canvas = find<HTMLCanvasElement>("canvas", this.#root);
    this.#surface = new Surface(canvas);
    followPointer(canvas, {
      down: (point) => this.#begin(point),
      move: (points) => this.#extend(points),
      up: () => this.#finish() && listeners.lift?.(),
      discard: () => this.#open && this.#goBack(),
    });
    this.#undo.addEventListener("click", () => this.undo());
    onPress(this.#clear, () => this.replace([]));
    document.addEventListener("keydown", (event) => {
      const undoes = (event.ctrlKey || event.metaKey) && !event.shiftKey && /^z$/i.test(event.key);
      if (!undoes || !canvas.offsetParent || event.target instanceof HTMLInputElement) return;
      if (document.querySelector("dialog:modal")) return;
      event.preventDefault();
      this.undo();
    });
  }

  get drawing(): Drawing {
    return this.#drawing;
  }

  /** Begin again from this drawing, whose strokes can be undone one by one. */
  reset(drawing: Drawing = []): void {
    this.#open = undefined;
    const closed = drawing.map((stroke) => ({ ...stroke, open: false }));
    this.#history = closed.map((_, count) => closed.slice(0, count));
    this.#settle(closed);
  }

  /** Swap the whole drawing, as one step to undo. */
  replace(drawing: Drawing): void {
    this.#finish();
    this.#history.push(this.#drawing);
    this.#settle(drawing);
  }

  /** Show the AI's strokes, which are no part of the drawing. */
  overlay(strokes: Drawing): void {
    this.#surface.overlay(strokes);
    this.#root.classList.toggle("overlaid", strokes.length > 0);
    enable(this.#undo, strokes.length + this.#history.length > 0);
  }

  undo(): void {
    if (!this.#listeners.undo?.()) this.#goBack();
  }

  #goBack(): void {
    this.#open = undefined;
    const before = this.#history.pop();
    if (before) this.#settle(before);
  }

  #begin(point: Point): void {
    if (!this.#hasRoom(1)) return;
    this.#listeners.begin?.();
    this.#history.push(this.#drawing);
    this.#open = { points: [point], open: true, ...this.#listeners.brush?.() };
    this.#change([...this.#drawing, this.#open]);
  }

  #extend(points: Point[]): void {
    if (!this.#open || !this.#hasRoom(points.length)) return;
    this.#open.points.push(...points);
    this.#change(this.#drawing);
  }

  #finish(): boolean {
    if (!this.#open) return false;
    // The lift is a point of its own, so that no point already sent has to change.
    this.#open.points.push(...this.#open.points.slice(-1));
    this.#open.open = false;
    this.#open = undefined;
    this.#settle(this.#drawing);
    return true;
  }

  #hasRoom(points: number): boolean {
    const room = countPoints(this.#drawing) + points < MAX_POINTS;
    if (!room) this.#listeners.full?.();
    return room;
  }

  #change(drawing: Drawing): void {
    this.#drawing = drawing;
    this.#surface.show(drawing);
    this.#root.classList.toggle("inked", drawing.length > 0);
    enable(this.#undo, this.#history.length > 0);
    enable(this.#clear, drawing.length > 0);
    this.#listeners.change?.(drawing);
  }

  #settle(drawing: Drawing): void {
    this.#change(drawing);
    this.#listeners.settle?.(drawing);
  }
}
