/** Follows one pointer at a time across a canvas, and tells a pen from the palm beside it. */

import { CANVAS, type Point } from "./strokes.ts";

export interface Pen {
  down(point: Point): void;
  move(points: Point[]): void;
  up(): void;
  /** The stroke turned out to be a palm. */
  discard(): void;
}

const PEN_NEARBY = 400; // Milliseconds after a stylus was last seen in which touches are palms.
const RESTING = { milliseconds: 250, pixels: 6 };

/** Points are on `canvas`, though the pointer may come down on a `target` that lies over it. */
export function followPointer(canvas: HTMLElement, pen: Pen, target = canvas): void {
  let active: { start: PointerEvent; travelled: boolean } | undefined;
  let stylusSeen = -Infinity;

  function place(event: PointerEvent, box = canvas.getBoundingClientRect()): Point {
    const logical = (pixels: number) => {
      const inReach = Math.min(Math.max((pixels / box.width) * CANVAS, -CANVAS), 2 * CANVAS);
      return Math.round(inReach * 10) / 10;
    };
    const time = Math.round(performance.timeOrigin + event.timeStamp);
    return [logical(event.clientX - box.left), logical(event.clientY - box.top), time];
  }

  function displaces(event: PointerEvent, { start, travelled }: NonNullable<typeof active>) {
    const resting = !travelled && event.timeStamp - start.timeStamp > RESTING.milliseconds;
    return start.pointerType === "touch" && (event.pointerType === "pen" || resting);
  }

  function end(event: PointerEvent): void {
    if (event.pointerType === "pen") stylusSeen = event.timeStamp;
    if (event.pointerId !== active?.start.pointerId) return;
    active = undefined;
    pen.up();
  }

  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.pointerType === "touch" && event.timeStamp - stylusSeen < PEN_NEARBY) return;
    if (active?.start.pointerId === event.pointerId) end(event); // Its last lift went unreported.
    if (active && !displaces(event, active)) return;
    if (active) pen.discard();
    active = { start: event, travelled: false };
    pen.down(place(event));
    target.setPointerCapture(event.pointerId);
  });
  target.addEventListener("pointermove", (event) => {
    if (event.pointerType === "pen") stylusSeen = event.timeStamp;
    if (event.pointerId !== active?.start.pointerId) return;
    const { clientX, clientY } = active.start;
    active.travelled ||=
      Math.hypot(event.clientX - clientX, event.clientY - clientY) > RESTING.pixels;
    // Browsers withhold coalesced events from pages served over plain HTTP.
    const events = event.getCoalescedEvents?.() ?? [];
    const box = canvas.getBoundingClientRect();
    pen.move((events.length ? events : [event]).map((each) => place(each, box)));
  });
  target.addEventListener("pointerup", end);
  target.addEventListener("pointercancel", end);
  // Safari needs these too, or a long press selects, and quick stylus strokes become gestures.
  // A mouse press would take the focus off "Next word".
  for (const name of ["touchstart", "touchmove", "contextmenu", "selectstart", "mousedown"]) {
    target.addEventListener(name, (event) => event.preventDefault(), { passive: false });
  }
}
