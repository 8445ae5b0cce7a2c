/** The server decides which copy of a drawing is kept. This tab's copy only adds the timing. */

import type { Drawing, Point, Stroke } from "../ink/strokes.ts";
import type { KeptView } from "../server.ts";
import { now, type Sheet } from "./game.ts";

const SPACING = 8; // Canvas units between points.
const STEP = 12; // Milliseconds between points.
const LIFT = 140;

/** The tab's own sheet if it has the kept drawing, and else one made from what is stored. */
export function asKept(sheet: Sheet, kept: KeptView | null | undefined): Sheet {
  if (!kept || matches(sheet.drawing, kept)) return sheet;
  return { ...sheet, drawing: restored(kept, sheet.startedAt), ending: undefined };
}

/** Points are added only along the stored lines, so that saving it again changes nothing. */
export function restored({ strokes, pens }: KeptView, start = now()): Drawing {
  let time = start;
  return strokes.map(([xs = [], ys = []], number): Stroke => {
    time += LIFT;
    const points = xs.flatMap((x, index) => {
      const y = ys[index] ?? 0;
      const [dx, dy] = [x - (xs[index - 1] ?? x), y - (ys[index - 1] ?? y)];
      const length = Math.ceil(Math.hypot(dx, dy) / SPACING) || 1;
      return Array.from({ length }, (_, step): Point => {
        const left = 1 - (step + 1) / length;
        time += STEP;
        return [x - dx * left, y - dy * left, time];
      });
    });
    const [, colour, width] = pens.filter(([first]) => first <= number).at(-1) ?? [];
    return { points, open: false, colour: colour ?? undefined, width };
  });
}

/** Storing thins a stroke and rounds it, but keeps its two ends. */
function matches(drawing: Drawing, { strokes }: KeptView): boolean {
  const sameEnds = ({ points }: Stroke, index: number) =>
    [0, -1].every((end) =>
      [0, 1].every((axis) => {
        const stored = strokes[index]?.[axis]?.at(end) ?? Infinity;
        return Math.abs((points.at(end)?.[axis] ?? 0) - stored) < 2;
      }),
    );
  return drawing.length === strokes.length && drawing.every(sameEnds);
}
