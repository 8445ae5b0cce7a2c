/** The server tells lines from colouring, which no model should be shown. */

import type { Lines } from "../server.ts";
import { post } from "../ui/api.ts";
import { toStrokes } from "./hand.ts";
import { type Drawing, wirePens } from "./strokes.ts";

/** Rejects with an error that is fit to show. */
export async function linesOf(drawing: Drawing): Promise<Drawing> {
  if (drawing.length < 2) return drawing; // Colouring belongs to some other stroke.
  const request = { strokes: toStrokes(drawing), pens: wirePens(drawing) };
  return pick(drawing, (await post<Lines>("lines", request)).lines);
}

export function pick(drawing: Drawing, numbers: number[]): Drawing {
  return numbers.flatMap((number) => drawing[number] ?? []);
}
