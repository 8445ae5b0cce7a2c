/** The dish on the page: it shows the blobs, and any blend can be picked from it. */

import { type Blob, blend, type Colour, colourAt, THRESHOLD } from "./blobs.ts";

const PIXELS = 440;

export function placeOn(element: Element, { clientX, clientY }: MouseEvent): [number, number] {
  const { left, top, width } = element.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / width];
}

export class Dish {
  readonly #canvas: HTMLCanvasElement;
  #blobs: readonly Blob[] = [];
  #frame = 0;

  constructor(canvas: HTMLCanvasElement, onPick: (colour: Colour) => void) {
    this.#canvas = canvas;
    canvas.width = canvas.height = PIXELS;
    for (const name of ["pointerdown", "pointermove"] as const) {
      canvas.addEventListener(name, (event) => {
        const colour = event.buttons && colourAt(this.#blobs, ...placeOn(canvas, event));
        if (colour) onPick(colour);
      });
    }
  }

  show(blobs: readonly Blob[]): void {
    this.#blobs = blobs;
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #paint(): void {
    this.#frame = 0;
    const image = new ImageData(PIXELS, PIXELS);
    for (let index = 0; index < PIXELS * PIXELS; index++) {
      const u = ((index % PIXELS) + 0.5) / PIXELS;
      const paint = blend(this.#blobs, u, (Math.floor(index / PIXELS) + 0.5) / PIXELS);
      paint[3] = ((paint[3] - THRESHOLD) * PIXELS) / 6 + 0.5; // A soft edge, one pixel wide.
      for (let channel = 0; channel < 4; channel++) {
        image.data[4 * index + channel] = 255 * (paint[channel] ?? 0);
      }
    }
    this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}
