/** A drawing as an SVG document: dark ink on white, whatever the page's theme. */

import { outlines } from "./outline.ts";
import { CANVAS, type Drawing, viewAround } from "./strokes.ts";

const INK = "#221d3d";

export function toSvg(drawing: Drawing): string {
  const { left, top, side } = viewAround(drawing);
  const [x, y, size] = [left, top, side].map(Math.round);
  const paths = drawing.flatMap((stroke) => outlines(stroke)).map((d) => `<path d="${d}"/>`);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${CANVAS}" height="${CANVAS}" viewBox="${x} ${y} ${size} ${size}" fill="${INK}">`,
    `<rect x="${x}" y="${y}" width="${size}" height="${size}" fill="#fff"/>`,
    ...paths,
    "</svg>",
  ].join("\n");
}
