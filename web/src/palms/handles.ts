/** Control points that can be dragged, or moved with the arrow keys. Places go from 0 to 1. */

import { text } from "../ui/text.ts";

export type Line = [x: number, y: number][];

const STEP = 0.02;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

/** The lines are changed in place. */
export function showHandles(root: Element, lines: Line[], onMove: () => void): void {
  const dots = lines.flatMap((points, line) =>
    points.map((place, point) => {
      const dot = handle(root, place, onMove);
      dot.setAttribute("aria-label", text("handle", { line: line + 1, point: point + 1 }));
      dot.classList.toggle("pull", point === 1);
      return dot;
    }),
  );
  root.replaceChildren(...dots);
}

function handle(root: Element, place: Line[0], onMove: () => void): SVGElement {
  const dot = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  const paint = () => {
    dot.setAttribute("cx", String(place[0]));
    dot.setAttribute("cy", String(place[1]));
  };
  const moveTo = (x: number, y: number) => {
    [place[0], place[1]] = [Math.min(Math.max(x, 0), 1), Math.min(Math.max(y, 0), 1)];
    paint();
    onMove();
  };
  dot.setAttribute("r", "0.022");
  dot.setAttribute("role", "button");
  dot.tabIndex = 0;
  dot.addEventListener("pointerdown", ({ pointerId }) => dot.setPointerCapture(pointerId));
  dot.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!dot.hasPointerCapture(pointerId)) return;
    const { left, top, width } = root.getBoundingClientRect();
    moveTo((clientX - left) / width, (clientY - top) / width);
  });
  dot.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(place[0] + step[0], place[1] + step[1]);
  });
  paint();
  return dot;
}
