/** Paints a drawing on a square canvas, sharp at any size and in the page's colours. */

import { countPieces, pieceOutline, settledPieces } from "./outline.ts";
import { type Drawing, type Stroke, sharedStrokes, type View, WHOLE_CANVAS } from "./strokes.ts";

const THINNEST_LINE = 2.2; // CSS pixels: a thumbnail's ink would otherwise fade away.

export class Surface {
  readonly #canvas: HTMLCanvasElement;
  /** Ink that can no longer change, so that a frame costs the same however much there is. */
  readonly #settled = document.createElement("canvas");
  #painted = { strokes: [] as Drawing, piecesOfNext: 0, next: undefined as Stroke | undefined };
  /** Erasing and moving paint everything again, and shaping is most of what that costs. */
  readonly #shapes = new WeakMap<Stroke, { thinnest: number; pieces: Path2D[] }>();
  #drawing: Drawing = [];
  #overlay: Drawing = [];
  #view = WHOLE_CANVAS;
  #frame = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#repaint()).observe(canvas);
    // The page's colours change with the theme, and CSS reports that as a transition.
    canvas.addEventListener("transitionend", () => this.#repaint());
  }

  show(drawing: Drawing, view: View = this.#view): void {
    if (view !== this.#view) this.#forget();
    this.#drawing = drawing;
    this.#view = view;
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  /** Show a few more strokes, which may change freely, beneath the drawing. */
  overlay(strokes: Drawing): void {
    this.#overlay = strokes;
    this.show(this.#drawing);
  }

  #repaint(): void {
    const side = Math.max(Math.round(this.#canvas.clientWidth * devicePixelRatio), 1);
    for (const canvas of [this.#canvas, this.#settled]) canvas.width = canvas.height = side;
    this.#forget();
    this.#paint();
  }

  #forget(): void {
    this.#painted = { strokes: [], piecesOfNext: 0, next: undefined };
    this.#settled.getContext("2d")?.clearRect(0, 0, this.#settled.width, this.#settled.height);
  }

  #paint(): void {
    this.#frame = 0;
    const { strokes, next, piecesOfNext } = this.#painted;
    const grew = sharedStrokes(strokes, this.#drawing) === strokes.length;
    if (!grew || (piecesOfNext && next !== this.#drawing[strokes.length])) this.#forget();
    const open = this.#settle();
    const context = this.#canvas.getContext("2d");
    context?.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    for (const stroke of this.#overlay) {
      for (let piece = 0; piece < countPieces(stroke); piece++) {
        this.#fill(this.#canvas, stroke, piece);
      }
    }
    context?.drawImage(this.#settled, 0, 0);
    if (open) this.#fill(this.#canvas, open, settledPieces(open));
  }

  /** Add what has settled since the last frame, and return the stroke that is still open. */
  #settle(): Stroke | undefined {
    let { piecesOfNext: piece } = this.#painted;
    for (const stroke of this.#drawing.slice(this.#painted.strokes.length)) {
      for (; piece < settledPieces(stroke); piece++) this.#fill(this.#settled, stroke, piece);
      if (!stroke.open) piece = 0;
    }
    const next = this.#drawing.find((stroke) => stroke.open);
    const strokes = this.#drawing.filter((stroke) => !stroke.open);
    this.#painted = { strokes, piecesOfNext: piece, next };
    return next;
  }

  #fill(canvas: HTMLCanvasElement, stroke: Stroke, piece: number): void {
    const context = canvas.getContext("2d");
    if (!context) return;
    const { left, top, side } = this.#view;
    const zoom = canvas.width / side;
    const thinnest = (THINNEST_LINE * devicePixelRatio) / zoom;
    context.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
    const style = getComputedStyle(this.#canvas);
    const themed = stroke.by ? style.getPropertyValue(`--${stroke.by}`) : style.color;
    context.fillStyle = stroke.colour ?? themed;
    let shapes = this.#shapes.get(stroke);
    if (shapes?.thinnest !== thinnest) shapes = { thinnest, pieces: [] };
    const shape = shapes.pieces[piece] ?? new Path2D(pieceOutline(stroke, piece, thinnest));
    if (!stroke.open) shapes.pieces[piece] = shape;
    this.#shapes.set(stroke, shapes);
    context.fill(shape);
    context.resetTransform();
  }
}
