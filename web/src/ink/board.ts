/** The one canvas component: it owns the ink and its history. */

import { enable, find, onPress } from "../ui/dom.ts";
import { boundary, erased, onCanvas } from "./edit.ts";
import { followPointer } from "./pointer.ts";
import {
  CANVAS,
  countPoints,
  type Drawing,
  PEN_WIDTH,
  type Point,
  type Stroke,
} from "./strokes.ts";
import { Surface } from "./surface.ts";
import { Toolbox } from "./toolbox.ts";

export const MAX_POINTS = 100_000; // The server's limit.
const ERASER_MARGIN = 14; // Its radius is the pen's width and this much more.
const TYPED_IN = "textarea, input:not([type=radio], [type=checkbox], [type=range], [type=color])";

interface Listeners {
  /** After every change, each new point included. */
  change?(drawing: Drawing): void;
  /** After a whole stroke or any other whole step: rubbing out, an undo, a clear. */
  settle?(drawing: Drawing): void;
  /** The player began to change the drawing by hand. */
  begin?(): void;
  /** The pen was lifted. */
  lift?(): void;
  /** Return true to have taken this undo for something else. */
  undo?(): boolean;
  full?(): void;
}

/** From a press to its release, which is one step to undo. */
interface Gesture {
  before: Drawing;
  last: Point;
  /** For the eraser, what is left so far. */
  left?: Drawing;
  /** What it cuts first. */
  uncut?: Drawing;
}

export class Board {
  readonly toolbox = new Toolbox();
  /** A scene marks the strokes here, so that their pieces stay in their things. */
  beforeCutting = (drawing: Drawing): Drawing => drawing;
  readonly #root = find("#board");
  readonly #canvas = find<HTMLCanvasElement>("canvas", this.#root);
  readonly #surface = new Surface(this.#canvas);
  readonly #listeners: Listeners[];
  readonly #undo = find("#undo");
  readonly #redo = document.querySelectorAll<HTMLElement>(".redo");
  readonly #clear = find("#clear");
  #drawing: Drawing = [];
  #history: Drawing[] = [];
  #undone: Drawing[] = [];
  #gesture: Gesture | undefined;
  #open: Stroke | undefined;
  #awaitingLift: (() => void)[] = [];

  constructor(listeners: Listeners) {
    this.#listeners = [listeners];
    followPointer(this.#canvas, {
      down: (point) => this.#press(point),
      move: (points) => this.#drag(points),
      up: () => this.#release(),
      discard: () => this.#discard(),
    });
    this.#undo.addEventListener("click", () => this.undo());
    for (const button of this.#redo) onPress(button, () => this.redo());
    onPress(this.#clear, () => {
      this.toolbox.take("pen");
      this.replace([]);
    });
    document.addEventListener("keydown", (event) => this.#shortcut(event));
  }

  get drawing(): Drawing {
    return this.#drawing;
  }

  /** These are told before the page's own, which may then rely on them. */
  listen(listeners: Listeners): void {
    this.#listeners.unshift(listeners);
  }

  /** Begin again from this drawing, whose strokes can be undone one by one. */
  reset(drawing: Drawing = []): void {
    this.#gesture = this.#open = undefined;
    this.toolbox.take("pen");
    const closed = drawing.map((stroke) => ({ ...stroke, open: false }));
    this.#history = closed.map((_, count) => closed.slice(0, count));
    this.#undone = [];
    this.#settle(closed);
  }

  /** Swap the whole drawing, as one step to undo. */
  replace(drawing: Drawing): void {
    this.#finish();
    this.#record(this.#drawing);
    this.#settle(drawing);
  }

  /** Wait until the pen is up, since `replace` would cut its stroke short. */
  async lifted(): Promise<void> {
    while (this.#gesture) await new Promise<void>((resolve) => this.#awaitingLift.push(resolve));
  }

  /** Show how an edit would look. With no drawing, show the real one again. */
  preview(drawing = this.#drawing): void {
    this.#surface.show(drawing);
  }

  /** Say that the player has begun an edit by hand. */
  begin(): void {
    this.toolbox.close();
    for (const each of this.#listeners) each.begin?.();
  }

  /** Show the AI's strokes, which are no part of the drawing. */
  overlay(strokes: Drawing): void {
    this.#surface.overlay(strokes);
    this.#root.classList.toggle("overlaid", strokes.length > 0);
    enable(this.#undo, strokes.length + this.#history.length > 0);
  }

  undo(): void {
    if (this.#listeners.some((each) => each.undo?.())) return;
    this.#finish();
    this.#travel(this.#history, this.#undone);
  }

  redo(): void {
    this.#finish();
    this.#travel(this.#undone, this.#history);
  }

  #travel(from: Drawing[], to: Drawing[]): void {
    const drawing = from.pop();
    if (!drawing) return;
    to.push(this.#drawing);
    this.#settle(drawing);
  }

  #record(before: Drawing): void {
    this.#history.push(before);
    this.#undone = [];
  }

  #shortcut(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !this.#canvas.offsetParent) return;
    if (document.activeElement?.matches(TYPED_IN) || document.querySelector("dialog:modal")) return;
    // On a layout with no Latin letters, shortcuts go by where the key is.
    const latin = /^[ -~]$/.test(event.key);
    const letter = (latin ? event.key : event.code.replace("Key", "")).toLowerCase();
    if (letter === "z" && !event.shiftKey) this.undo();
    else if (letter === "z" || (letter === "y" && event.ctrlKey)) this.redo();
    else return;
    event.preventDefault();
  }

  #press(point: Point): void {
    const erases = this.toolbox.tool === "eraser";
    if (!erases && !this.#hasRoom(1)) return;
    this.begin();
    const before = this.#drawing;
    const rubbing = erases && { left: before, uncut: this.beforeCutting(before) };
    this.#gesture = { before, last: point, ...rubbing };
    this.#drag([point]);
  }

  #drag(points: Point[]): void {
    const gesture = this.#gesture;
    if (gesture?.left) this.#erase(gesture, gesture.left, points.at(-1) ?? gesture.last);
    else if (gesture && this.#hasRoom(3 * points.length)) {
      for (const point of points) this.#extend(gesture, point);
      this.#change(this.#drawing);
    }
  }

  /** Ink ends at the edge and begins again there, so the drawing holds only what was seen. */
  #extend(gesture: Gesture, point: Point): void {
    if (onCanvas(point)) {
      if (!this.#open) {
        const entry = onCanvas(gesture.last) ? [] : [boundary(point, gesture.last, onCanvas)];
        this.#open = { points: entry, open: true, ...this.toolbox.brush };
        this.#drawing = [...this.#drawing, this.#open];
      }
      this.#open.points.push(point);
    } else if (this.#open) {
      this.#open.points.push(boundary(gesture.last, point, onCanvas));
      this.#close();
    }
    gesture.last = point;
  }

  /** Listeners hear of it at the end, since each cut would send the rest of the drawing again. */
  #erase(gesture: Gesture, soFar: Drawing, point: Point): void {
    const drawing = (soFar === gesture.before && gesture.uncut) || soFar;
    const radius = (this.toolbox.brush.width ?? PEN_WIDTH) + ERASER_MARGIN;
    const left = erased(drawing, gesture.last, point, radius);
    const touched = left.length !== drawing.length || left.some((each, i) => each !== drawing[i]);
    if (touched && countPoints(left) < MAX_POINTS) gesture.left = left;
    gesture.last = point;
    this.preview(gesture.left);
    const [x, y, size] = [point[0], point[1], 2 * radius].map((at) => `${(100 * at) / CANVAS}%`);
    Object.assign(find("#rubber").style, { left: x, top: y, width: size });
    find("#rubber").hidden = !onCanvas(point);
  }

  #release(): void {
    // Not at the press: a phone's keyboard would close, and move the canvas under the finger.
    // "Next word" keeps the focus, so that Enter still moves on.
    if (!document.activeElement?.matches("#advance")) this.#canvas.focus({ preventScroll: true });
    const draws = this.#gesture && !this.#gesture.left;
    if (this.#finish() && draws) for (const each of this.#listeners) each.lift?.();
  }

  /** End the gesture, and say whether it changed anything. */
  #finish(): boolean {
    if (!this.#gesture) return false;
    const { before, left = this.#drawing } = this.#gesture;
    this.#gesture = undefined;
    this.#close();
    if (left !== before) this.#record(before);
    this.#settle(left);
    return left !== before;
  }

  #discard(): void {
    const before = this.#gesture?.before;
    this.#gesture = this.#open = undefined;
    if (before) this.#settle(before);
  }

  #close(): void {
    if (!this.#open) return;
    // The lift is a point of its own, so that no point already sent has to change.
    this.#open.points.push(...this.#open.points.slice(-1));
    this.#open.open = false;
    this.#open = undefined;
  }

  #hasRoom(points: number): boolean {
    const room = countPoints(this.#drawing) + points < MAX_POINTS;
    if (!room) for (const each of this.#listeners) each.full?.();
    return room;
  }

  #change(drawing: Drawing): void {
    this.#drawing = drawing;
    this.#surface.show(drawing);
    this.#root.classList.toggle("inked", drawing.length > 0);
    enable(this.#undo, this.#history.length > 0 || this.#gesture !== undefined);
    for (const button of this.#redo) enable(button, this.#undone.length > 0);
    enable(this.#clear, drawing.length > 0);
    for (const each of this.#listeners) each.change?.(drawing);
  }

  #settle(drawing: Drawing): void {
    find("#rubber").hidden = true;
    this.#change(drawing);
    for (const each of this.#listeners) each.settle?.(drawing);
    for (const resolve of this.#awaitingLift.splice(0)) resolve();
  }
}
