/** Pure changes to a drawing: rubbing out, moving and resizing. */

import {
  type Box,
  boxAround,
  CANVAS,
  type Drawing,
  PEN_WIDTH,
  type Point,
  type Stroke,
} from "./strokes.ts";

const STEP = 4; // Canvas units between the places at which a segment is tested.

export function sizeOf([left, top, right, bottom]: Box): number {
  return Math.max(right - left, bottom - top);
}

export function holds([left, top, right, bottom]: Box, [x, y]: Point, margin = 0): boolean {
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
}

/** Whether the stroke's ink comes within `reach` of a point. */
export function touches({ points, width = PEN_WIDTH }: Stroke, point: Point, reach: number) {
  return points.some((to, i) => distanceTo(point, points[i - 1] ?? to, to) < reach + width / 2);
}

export function onCanvas(point: Point): boolean {
  return holds([0, 0, CANVAS, CANVAS], point);
}

/** The last point that passes the test, on the way from one that does to one that does not. */
export function boundary(from: Point, to: Point, passes: (point: Point) => boolean): Point {
  let [inner, outer] = [0, 1];
  for (let round = 0; round < 12; round++) {
    const middle = (inner + outer) / 2;
    [inner, outer] = passes(between(from, to, middle)) ? [middle, outer] : [inner, middle];
  }
  return between(from, to, inner);
}

/** Rub out along a line. A stroke that is not touched stays the same object. */
export function erased(drawing: Drawing, from: Point, to: Point, radius: number): Drawing {
  return drawing.flatMap((stroke) => {
    const reach = radius + (stroke.width ?? PEN_WIDTH) / 2;
    const clear = (point: Point) => distanceTo(point, from, to) > reach;
    const runs: Point[][] = [[]];
    let [last, touched] = [stroke.points[0], false];
    for (const point of stroke.points) {
      const start = last ?? point;
      const length = Math.hypot(point[0] - start[0], point[1] - start[1]);
      const steps =
        distanceTo(point, from, to) > reach + length ? 1 : Math.ceil(length / STEP) || 1;
      for (let step = 1, before = start; step <= steps; step++) {
        const here = step < steps ? between(start, point, step / steps) : point;
        if (clear(before) && !clear(here)) runs.at(-1)?.push(boundary(before, here, clear));
        if (!clear(before) && clear(here)) runs.push([boundary(here, before, clear)]);
        touched ||= !clear(here);
        before = here;
      }
      if (clear(point)) runs.at(-1)?.push(point);
      last = point;
    }
    const pieces = runs.map((points): Stroke => ({ ...stroke, points }));
    // Crumbs would hardly show, but would be guessed at.
    return touched ? pieces.filter((piece) => sizeOf(boxAround([piece])) > STEP) : [stroke];
  });
}

/** Where `box` is after it is zoomed from its top left corner and moved, kept on the canvas. */
export function fitted(box: Box, [byX, byY]: [number, number], zoom: number): Box {
  const scale = Math.min(zoom, CANVAS / sizeOf(box));
  const [width, height] = [(box[2] - box[0]) * scale, (box[3] - box[1]) * scale];
  const left = Math.max(Math.min(box[0] + byX, CANVAS - width), 0);
  const top = Math.max(Math.min(box[1] + byY, CANVAS - height), 0);
  return [left, top, left + width, top + height];
}

/** The stroke, where it is once the box that it was in has become another. */
export function carried(stroke: Stroke, from: Box, to: Box): Stroke {
  const zoom = sizeOf(to) / sizeOf(from) || 1;
  const points = stroke.points.map(
    ([x, y, time]): Point => [
      tenths(to[0] + (x - from[0]) * zoom),
      tenths(to[1] + (y - from[1]) * zoom),
      time,
    ],
  );
  return { ...stroke, points };
}

export function distanceTo([x, y]: Point, from: Point, to: Point): number {
  const [runX, runY] = [to[0] - from[0], to[1] - from[1]];
  const share = ((x - from[0]) * runX + (y - from[1]) * runY) / (runX ** 2 + runY ** 2 || 1);
  const along = Math.min(Math.max(share, 0), 1);
  return Math.hypot(x - from[0] - along * runX, y - from[1] - along * runY);
}

function between(from: Point, to: Point, share: number): Point {
  const mix = (axis: 0 | 1 | 2) => from[axis] + (to[axis] - from[axis]) * share;
  return [tenths(mix(0)), tenths(mix(1)), Math.round(mix(2))];
}

function tenths(value: number): number {
  return Math.round(value * 10) / 10;
}
