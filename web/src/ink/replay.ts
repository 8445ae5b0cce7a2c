/** Plays a drawing back, as it was made. */

import { calm } from "../ui/dom.ts";
import { type Drawing, span, until, viewAround } from "./strokes.ts";
import { Surface } from "./surface.ts";

export class Replay {
  readonly #surface: Surface;
  #frame = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#surface = new Surface(canvas);
  }

  /** Take at most `longest` milliseconds. `onTime` follows the drawing's own clock. */
  play(drawing: Drawing, longest: number, onTime?: (time: number) => void): void {
    cancelAnimationFrame(this.#frame);
    const [start, end] = span(drawing);
    const speed = Math.max((end - start) / longest, 1);
    const view = viewAround(drawing);
    const began = performance.now();
    const step = () => {
      const time = calm.matches ? end : start + (performance.now() - began) * speed;
      this.#surface.show(until(drawing, time), view);
      onTime?.(time < end ? time : Infinity);
      if (time < end) this.#frame = requestAnimationFrame(step);
    };
    step();
  }
}
