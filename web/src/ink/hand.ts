/** Between the model's sparse strokes and ink that looks, and moves, as if a hand made it. */

import { type Brush, CANVAS, type Drawing, type Point, viewAround } from "./strokes.ts";

/** Quick Draw's `[[xs, ys], ...]`, which the server speaks. */
export type Strokes = number[][][];

type Place = readonly [x: number, y: number];

const SPEED = 1.1; // Widths of the ink a second.
const LIFT = 140; // Milliseconds between strokes.
const SPACING = 9; // Canvas units between points.
const GENTLE = 0.35; // The cosine of the sharpest turn that is rounded rather than left a corner.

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
  const lines = strokes.map(([xs = [], ys = []]) => curve(xs.map((x, i) => [x, ys[i] ?? 0])));
  const untimed = lines.map((line) => ({
    points: line.map(([x, y]): Point => [x, y, 0]),
    open: false,
  }));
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

/** A curve through every place, that keeps sharp corners sharp and long sides straight. */
function curve(places: Place[]): Place[] {
  const line = places.slice(0, 1);
  places.slice(1).forEach((to, index) => {
    const from = places[index] ?? to;
    const leaving = pull(places[index - 1], from, to);
    const arriving = pull(places[index + 2], to, from);
    const steps = Math.ceil(distance(from, to) / SPACING);
    for (let step = 1; step <= steps; step++) {
      line.push(bezier([from, leaving, arriving, to], step / steps));
    }
  });
  return line;
}

/** The control point at `here`, for the segment to `next`. */
function pull(previous: Place | undefined, here: Place, next: Place): Place {
  const [before, after] = [previous ? distance(previous, here) : 0, distance(here, next)];
  const straight = mix(here, next, 1 / 3);
  if (!previous || !before || !after) return straight;
  const [inX, inY] = [(here[0] - previous[0]) / before, (here[1] - previous[1]) / before];
  const [outX, outY] = [(next[0] - here[0]) / after, (next[1] - here[1]) / after];
  if (inX * outX + inY * outY < GENTLE) return straight;
  const reach = Math.min(before, after) / 3 / Math.hypot(inX + outX, inY + outY);
  return [here[0] + (inX + outX) * reach, here[1] + (inY + outY) * reach];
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
