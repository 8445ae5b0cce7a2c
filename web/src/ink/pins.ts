/** Pins hold a picture's things as they are, through edits after which they would look otherwise. */

import type { Thing } from "./scene.ts";
import type { Drawing, Stroke } from "./strokes.ts";

export function freePin(drawing: Drawing): number {
  return drawing.reduce((most, { pin = 0 }) => Math.max(most, Math.abs(pin)), 0) + 1;
}

/** For each stroke of the things, the same with its thing's pin. */
export function pinned(things: Thing[], drawing: Drawing): Map<Stroke, Stroke> {
  const after = new Map<Stroke, Stroke>();
  let free = freePin(drawing);
  for (const { strokes, lines } of things) {
    const pin = strokes.find((each) => each.pin)?.pin ?? (lines.length ? free++ : -free++);
    for (const each of strokes) after.set(each, each.pin === pin ? each : { ...each, pin });
  }
  return after;
}
