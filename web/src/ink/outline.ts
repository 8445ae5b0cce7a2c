/** From a stroke's points to the shape of its ink, as SVG path data. */

import { getStroke } from "perfect-freehand";
import { PEN_WIDTH, type Stroke } from "./strokes.ts";

/** A long stroke is shaped in pieces, so that each frame reshapes only the newest. */
const PIECE = 400;
const OVERLAP = 8;

export function countPieces(stroke: Stroke): number {
  return Math.ceil(stroke.points.length / PIECE);
}

/** How many of a stroke's pieces can no longer change. */
export function settledPieces(stroke: Stroke): number {
  const pieces = countPieces(stroke);
  return stroke.open ? Math.max(pieces - 1, 0) : pieces;
}

export function pieceOutline(stroke: Stroke, piece: number, thinnest = 0): string {
  const points = stroke.points.slice(Math.max(piece * PIECE - OVERLAP, 0), (piece + 1) * PIECE);
  const edge = getStroke(
    points.map(([x, y]) => [x, y]),
    {
      size: Math.max(stroke.width ?? PEN_WIDTH, thinnest),
      thinning: 0.25,
      smoothing: 0.4,
      streamline: 0.25,
      last: true,
    },
  );
  // Curves run between midpoints, with the edge's own points as their controls.
  const curves = edge.map(([x, y], index) => {
    const [nextX, nextY] = edge[(index + 1) % edge.length] ?? [x, y];
    return [x, y, (x + nextX) / 2, (y + nextY) / 2].map((value) => +value.toFixed(1));
  });
  const last = curves.at(-1);
  return last ? `M${last.slice(2).join(" ")}Q${curves.flat().join(" ")}Z` : "";
}

export function outlines(stroke: Stroke): string[] {
  const length = countPieces(stroke);
  return Array.from({ length }, (_, piece) => pieceOutline(stroke, piece));
}
