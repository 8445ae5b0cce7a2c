/** Where a frame's handles go, so that a tap on a thing never lands on one. */

import { holds, touches } from "./edit.ts";
import { type Box, CANVAS, type Drawing, type Point } from "./strokes.ts";

const GAP = 0.75; // Of a handle's radius, between it and the thing.

/** The centres of the cross and of the resizing handle. Both stay on the canvas. */
export function handlePlaces(box: Box, ink: Drawing, radius: number): [Point, Point] {
  const away = (1 + GAP) * radius;
  const within = (at: number) => Math.min(Math.max(at, radius), CANVAS - radius);
  const along = (low: number, high: number) =>
    [low - away, low - away / 4, (low + high) / 2, high + away / 4, high + away]
      .concat(low - away - 2.5 * radius, high + away + 2.5 * radius)
      .map(within);
  const places = along(box[0], box[2])
    .flatMap((x) => along(box[1], box[3]).map((y): Point => [x, y, 0]))
    .map((place) => {
      // A thing that fills the canvas leaves no room outside its box, but does between its lines.
      const inked = ink.some((stroke) => touches(stroke, place, 1.25 * radius));
      return { place, faults: 2 * Number(holds(box, place, away - 1)) + Number(inked) };
    });
  const best = (x: number, y: number, taken?: Point): Point => {
    const cost = ({ place, faults }: (typeof places)[number]) =>
      taken && Math.hypot(place[0] - taken[0], place[1] - taken[1]) < 2.2 * radius
        ? Infinity
        : 2 * CANVAS * faults + Math.hypot(place[0] - x, place[1] - y);
    return places.reduce((least, each) => (cost(each) < cost(least) ? each : least)).place;
  };
  const resize = best(box[2] + away, box[3] + away);
  return [best(box[2] + away, box[1] - away, resize), resize];
}
