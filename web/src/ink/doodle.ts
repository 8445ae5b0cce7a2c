/** Shows a drawing that the server sent as path data and pens. */

import { PEN_WIDTH, type Point, viewAround, type WirePen } from "./strokes.ts";

/** It is cropped to the ink. A drawing with no pens is left to the style sheet. */
export function showDoodle(svg: Element, path: string, pens: WirePen[]): void {
  const strokes = path.split(/(?=M)/);
  const changes: WirePen[] = [[0, null, PEN_WIDTH], ...pens];
  const layers = changes.map(([start, colour, width], index) => {
    const layer = document.createElementNS("http://www.w3.org/2000/svg", "path");
    layer.setAttribute("d", strokes.slice(start, changes[index + 1]?.[0]).join(""));
    if (colour) layer.style.stroke = colour;
    // Colouring only fills its outline if the widths keep their scale.
    if (pens.length) Object.assign(layer.style, { strokeWidth: width, vectorEffect: "none" });
    return layer;
  });
  svg.replaceChildren(...layers.filter((layer) => layer.getAttribute("d")));
  const pairs = [...path.matchAll(/(-?[\d.]+) (-?[\d.]+)/g)];
  const points = pairs.map(([, x, y]): Point => [Number(x), Number(y), 0]);
  const { left, top, side } = viewAround([{ points, open: false }]);
  svg.setAttribute("viewBox", [left, top, side, side].join(" "));
}
