/** Plays a drawing back, as it was made. */

import { calm } from "../ui/dom.ts";
import { type Drawing, span, until, viewAround } from "./strokes.ts";
import { Surface } from "./surface.ts";

export class Playback {
  #frame = 0;

  /** Take `duration` milliseconds, of which `passed` are already gone. The last time is Infinity. */
  play(
    drawing: Drawing,
    { duration, passed = 0 }: { duration: number; passed?: number },
    show: (part: Drawing, time: number) => void,
  ): void {
    this.stop();
    const [start, end] = span(drawing);
    const began = performance.now() - passed;
    const step = () => {
      const share = (performance.now() - began) / duration;
      const time = share < 1 ? start + share * (end - start) : Infinity;
      if (share < 1) this.#frame = requestAnimationFrame(step);
      show(until(drawing, time), time);
    };
    step();
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
  }
}

/** The drawing's own pace, unless that would take too long, or motion is unwelcome. */
export function ownPace(drawing: Drawing, longest: number): { duration: number } {
  const [start, end] = span(drawing);
  return { duration: calm.matches ? 0 : Math.min(end - start, longest) };
}

/** A canvas that only shows, cropped to the ink. */
export class Replay {
  readonly #surface: Surface;
  readonly #playback = new Playback();

  constructor(canvas: HTMLCanvasElement) {
    this.#surface = new Surface(canvas);
  }

  /** `given` is there from the start. `onTime` follows the drawing's own clock. */
  play(
    drawing: Drawing,
    longest: number,
    { given = [], onTime }: { given?: Drawing; onTime?: (time: number) => void } = {},
  ): void {
    const view = viewAround([...given, ...drawing]);
    this.#playback.play(drawing, ownPace(drawing, longest), (part, time) => {
      this.#surface.show([...given, ...part], view);
      onTime?.(time);
    });
  }
}
