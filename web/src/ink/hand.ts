/** Between the model's sparse strokes and ink that looks, and moves, as if a hand made it. */

import { sizeOf } from "./edit.ts";
import { type Brush, boxAround, CANVAS, type Drawing, type Point, viewAround } from "./strokes.ts";

/** Quick Draw's `[[xs, ys], ...]`, which the server speaks. */
export type Strokes = number[][][];

type Place = readonly [x: number, y: number];

const SPEED = 1.1; // Widths of the ink a second.
const LIFT = 140; // Milliseconds between strokes.
const SPACING = 9; // Canvas units between points.
const SHARPEST = 1.25; // Radians. A sharper turn is a corner.
const SHARPEST_DETAIL = 1.9; // For something as small as an eye, which gets only a few points.
// These are shares of the drawing's size.
const DETAIL = 0.05;
const CORNER = 0.26; // A turn, in radians, times its shorter side.
const BULGE = 0.03; // How far a control point may stand from its segment.
const MEETING = 0.03; // Ends this close make a loop.
const SMALLEST = 400; // Canvas units. Anything smaller is a part of a drawing at least this large.

export function toStrokes(drawing: Drawing): Strokes {
  return drawing.map(({ points }) => [points.map(([x]) => x), points.map(([, y]) => y)]);
}

/** The strokes in the middle of the canvas, with `side` for their longer side. */
export function centred(strokes: Strokes, side: number): Strokes {
  const axes = [0, 1].map((axis) => strokes.flatMap((stroke) => stroke[axis] ?? []));
  const ranges = axes.map((values) => [Math.min(...values), Math.max(...values)] as const);
  const zoom = side / (Math.max(...ranges.map(([low, high]) => high - low)) || side);
  return strokes.map((stroke) =>
    ranges.map(([low, high], axis) =>
      (stroke[axis] ?? []).map((value) => (value - (low + high) / 2) * zoom + CANVAS / 2),
    ),
  );
}

export function handDrawn(strokes: Strokes, brush: Brush, start = 0): Drawing {
  const sparse = strokes.map(([xs = [], ys = []]) => xs.map((x, i): Place => [x, ys[i] ?? 0]));
  const untimed = sparse.map((line) => ({
    points: line.map(([x, y]): Point => [x, y, 0]),
    open: false,
  }));
  const size = Math.max(sizeOf(boxAround(untimed)), SMALLEST);
  const lines = sparse.map((places) => curve(places, size));
  const perUnit = 1000 / (SPEED * viewAround(untimed).side);
  let time = start;
  return lines.map((line) => {
    time += LIFT;
    const points = line.map(([x, y], index): Point => {
      time += perUnit * distance([x, y], line[index - 1] ?? [x, y]);
      return [Math.round(x * 10) / 10, Math.round(y * 10) / 10, Math.round(time)];
    });
    return { points, open: false, ...brush };
  });
}

/** A curve through every place, that keeps real corners sharp and long sides straight. */
function curve(given: Place[], size: number): Place[] {
  const places = given.filter((place, i) => !i || distance(place, given[i - 1] ?? place) > 0);
  const [first, last] = [places[0], places.at(-1)];
  const closed = first && last && places.length > 4 && distance(first, last) < MEETING * size;
  const line = places.slice(0, 1);
  places.slice(1).forEach((to, index) => {
    const from = places[index] ?? to;
    const leaving = pull(places[index - 1] ?? (closed ? places.at(-2) : undefined), from, to, size);
    const arriving = pull(places[index + 2] ?? (closed ? places[1] : undefined), to, from, size);
    // At a corner or an end, the segment follows the bend that its other end gives it.
    const controls = [
      leaving ?? mix(from, arriving ?? to, 1 / 2),
      arriving ?? mix(to, leaving ?? from, 1 / 2),
    ];
    const steps = Math.ceil(distance(from, to) / SPACING);
    for (let step = 1; step <= steps; step++) {
      line.push(bezier([from, ...controls, to], step / steps));
    }
  });
  return line;
}

/** The control point at `here`, for the segment to `next`. A corner has none. */
function pull(previous: Place | undefined, here: Place, next: Place, size: number) {
  if (!previous) return undefined;
  const [before, after] = [distance(previous, here), distance(here, next)];
  const turn = angle([previous, here], [here, next]);
  const sharpest = Math.max(before, after) < DETAIL * size ? SHARPEST_DETAIL : SHARPEST;
  // A curve that was simplified would have been given more points between sides this long.
  if (turn > sharpest || turn * Math.min(before, after) > CORNER * size) return undefined;
  const slant = Math.sin(angle([previous, next], [here, next]));
  const reach = Math.min(after / 3, (BULGE * size) / slant) / distance(previous, next);
  const [alongX, alongY] = [next[0] - previous[0], next[1] - previous[1]];
  return [here[0] + alongX * reach, here[1] + alongY * reach] as const;
}

function angle(...lines: [Place, Place][]): number {
  const [one = 0, other = 0] = lines.map(([a, b]) => Math.atan2(b[1] - a[1], b[0] - a[0]));
  return Math.acos(Math.cos(one - other));
}

function bezier([first = [0, 0], ...rest]: Place[], share: number): Place {
  const nearer = rest.map((place, index) => mix(rest[index - 1] ?? first, place, share));
  return nearer.length ? bezier(nearer, share) : first;
}

function mix(from: Place, to: Place, share: number): Place {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

function distance(from: Place, to: Place): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}
