/** The stroke format, and pure functions of it. */

/** The side of the logical canvas, which is the same on every screen. */
export const CANVAS = 1024;
export const PEN_WIDTH = 13;

/** x and y on the logical canvas, and milliseconds. */
export type Point = readonly [x: number, y: number, time: number];

/** How a stroke looks. Left empty, it is the player's plain ink. */
export interface Brush {
  /** Who drew it, if not the player. It also names its colour in the style sheet. */
  readonly by?: "ai" | "hint";
  readonly colour?: string;
  readonly width?: number;
}

/** Only an open stroke ever changes, and it only grows. So strokes can be compared by identity. */
export interface Stroke extends Brush {
  readonly points: Point[];
  open: boolean;
  /** Strokes with the same pin stay one thing of a scene, wherever they are moved to.
   * A background's is negative. */
  readonly pin?: number;
}

export type Drawing = readonly Stroke[];

export type Box = [left: number, top: number, right: number, bottom: number];

/** A square part of the canvas. */
export interface View {
  left: number;
  top: number;
  side: number;
}

export const WHOLE_CANVAS: View = { left: 0, top: 0, side: CANVAS };

/** sketch-rnn's (x, y, p1, p2, p3). */
export type WirePoint = [number, number, number, number, number];

/** A change of pen, from the point or stroke numbered `start`. No colour is the theme's ink. */
export type WirePen = [start: number, colour: string | null, width: number];

export function countPoints(drawing: Drawing): number {
  return drawing.reduce((count, stroke) => count + stroke.points.length, 0);
}

/** How many strokes two drawings begin with in common. */
export function sharedStrokes(before: Drawing, after: Drawing): number {
  const first = before.findIndex((stroke, index) => stroke !== after[index]);
  return first < 0 ? before.length : first;
}

/** Up to `limit` points, from the point numbered `from`. */
export function wirePoints(drawing: Drawing, from: number, limit: number): WirePoint[] {
  const wire: WirePoint[] = [];
  let passed = 0;
  for (const { points, open } of drawing) {
    const first = Math.max(from - passed, 0);
    points.slice(first, first + limit - wire.length).forEach(([x, y], index) => {
      const lifts = !open && first + index === points.length - 1;
      wire.push(lifts ? [x, y, 0, 1, 0] : [x, y, 1, 0, 0]);
    });
    passed += points.length;
  }
  return wire;
}

/** The changes of pen along some strokes, of which each counts for `length` of a `start`. */
export function wirePens(drawing: Drawing, length = (_: Stroke) => 1): WirePen[] {
  const pens: WirePen[] = [];
  let start = 0;
  for (const stroke of drawing) {
    const [, colour = null, width = PEN_WIDTH] = pens.at(-1) ?? [];
    const pen: WirePen = [start, stroke.colour ?? null, Math.round(stroke.width ?? PEN_WIDTH)];
    start += length(stroke);
    if (start > pen[0] && (pen[1] !== colour || pen[2] !== width)) pens.push(pen);
  }
  return pens;
}

/** The ink event's fields for up to `limit` points, from the point numbered `from`. */
export function wireInk(
  drawing: Drawing,
  from: number,
  limit: number,
): { from: number; points: WirePoint[]; pens?: WirePen[] } {
  let passed = 0;
  const pens = wirePens(drawing, ({ points }) => {
    const first = Math.max(passed, from);
    passed += points.length;
    return Math.max(Math.min(passed, from + limit) - first, 0);
  });
  return { from, points: wirePoints(drawing, from, limit), ...(pens.length ? { pens } : {}) };
}

export function boxAround(drawing: Drawing): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { points } of drawing) {
    for (const [x, y] of points) {
      [left, right] = [Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
    }
  }
  return [left, top, right, bottom];
}

/** A square around the ink, with a margin. */
export function viewAround(drawing: Drawing): View {
  const [left, top, right, bottom] = boxAround(drawing);
  if (left > right) return WHOLE_CANVAS;
  const widest = drawing.reduce((most, { width = 0 }) => Math.max(most, width), 0);
  const side = Math.max(right - left, bottom - top, CANVAS / 4) * 1.2 + widest;
  return { left: (left + right - side) / 2, top: (top + bottom - side) / 2, side };
}

/** The times of the first and last points. */
export function span(drawing: Drawing): [start: number, end: number] {
  return [drawing[0]?.points[0]?.[2] ?? 0, drawing.at(-1)?.points.at(-1)?.[2] ?? 0];
}

/** The drawing as it stood at `time`. */
export function until(drawing: Drawing, time: number): Drawing {
  return drawing.flatMap((stroke) => {
    const next = stroke.points.findIndex((point) => point[2] > time);
    if (next < 0) return [stroke];
    return next ? [{ ...stroke, points: stroke.points.slice(0, next), open: true }] : [];
  });
}
