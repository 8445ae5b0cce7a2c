/** A drawing as an SVG document: dark ink on white, whatever the page's theme. */

import { outlines } from "./outline.ts";
import { CANVAS, type Drawing, PEN_WIDTH, type Stroke, viewAround } from "./strokes.ts";

const LONGEST = 8000; // Milliseconds that an animation draws for.
const PAUSE = 150; // Between strokes, however long the player thought.
const HOLD = 2000; // Before it begins again.

export function toSvg(drawing: Drawing): string {
  const paths = drawing.flatMap((stroke) =>
    outlines(stroke).map((d) => `<path fill="${colour(stroke)}" d="${d}"/>`),
  );
  return wrap(drawing, paths);
}

/** A viewer that cannot animate shows the whole drawing. */
export function toAnimatedSvg(drawing: Drawing): string {
  const lengths = drawing.map(({ points }) => (points.at(-1)?.[2] ?? 0) - (points[0]?.[2] ?? 0));
  const total = lengths.reduce((sum, length) => sum + length + PAUSE, 0);
  const speed = Math.max(total / LONGEST, 1);
  const loop = total + HOLD * speed;
  let time = 0;
  const paths = drawing.map((stroke, index) => {
    const begins = time + PAUSE;
    time = begins + (lengths[index] ?? 0);
    const keys = [0, begins / loop, time / loop, 1].map((key) => +key.toFixed(5)).join(";");
    const d = `M${stroke.points.map(([x, y]) => `${x} ${y}`).join(" ")}h.1`;
    const motion = `<animate attributeName="stroke-dashoffset" values="1.01;1.01;0;0" keyTimes="${keys}" dur="${Math.round(loop / speed)}ms" repeatCount="indefinite"/>`;
    return `<path stroke="${colour(stroke)}" stroke-width="${stroke.width ?? PEN_WIDTH}" pathLength="1" d="${d}">${motion}</path>`;
  });
  const pen = `<g fill="none" stroke-linecap="round" stroke-linejoin="round" stroke-dasharray="1 2">`;
  return wrap(drawing, [pen, ...paths, "</g>"]);
}

function colour(stroke: Stroke): string {
  return stroke.colour ?? (stroke.by ? "#5b4be8" : "#221d3d");
}

function wrap(drawing: Drawing, content: string[]): string {
  const { left, top, side } = viewAround(drawing);
  const [x, y, size] = [left, top, side].map(Math.round);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${CANVAS}" height="${CANVAS}" viewBox="${x} ${y} ${size} ${size}">`,
    `<rect x="${x}" y="${y}" width="${size}" height="${size}" fill="#fff"/>`,
    ...content,
    "</svg>",
  ].join("\n");
}
