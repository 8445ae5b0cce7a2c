/** A handle on each blob, to drag or nudge it, and a colour well beneath the dish to change it. */

import { type Blob, fromHex, MARGIN, toHex } from "./blobs.ts";
import { placeOn } from "./dish.ts";

const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-0.02, 0],
  ArrowRight: [0.02, 0],
  ArrowUp: [0, -0.02],
  ArrowDown: [0, 0.02],
};

export class Handles {
  readonly #handles = [...document.querySelectorAll<HTMLElement>(".handle")];
  readonly #wells = [...document.querySelectorAll<HTMLInputElement>("#wells input")];
  readonly #onEdit: (blobs: Blob[]) => void;
  #blobs: Blob[] = [];

  constructor(dish: HTMLElement, onEdit: (blobs: Blob[]) => void) {
    this.#onEdit = onEdit;
    this.#handles.forEach((handle, index) => {
      handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
      handle.addEventListener("pointermove", (event) => {
        if (handle.hasPointerCapture(event.pointerId)) this.#move(index, ...placeOn(dish, event));
      });
      handle.addEventListener("keydown", (event) => {
        const [nudge, blob] = [NUDGES[event.key], this.#blobs[index]];
        if (!nudge || !blob) return;
        event.preventDefault();
        this.#move(index, blob[3] + nudge[0], blob[4] + nudge[1]);
      });
    });
    this.#wells.forEach((well, index) => {
      well.addEventListener("input", () => {
        this.#change(index, ([, , , u, v]) => [...fromHex(well.value), u, v]);
      });
    });
  }

  show(blobs: Blob[]): void {
    this.#blobs = blobs;
    blobs.forEach((blob, index) => {
      const [handle, well] = [this.#handles[index], this.#wells[index]];
      if (!handle || !well) return;
      handle.style.left = `${100 * blob[3]}%`;
      handle.style.top = `${100 * blob[4]}%`;
      handle.style.color = well.value = toHex(blob);
    });
  }

  #move(index: number, u: number, v: number): void {
    const inside = (place: number) => Math.min(Math.max(place, MARGIN), 1 - MARGIN);
    this.#change(index, ([red, green, blue]) => [red, green, blue, inside(u), inside(v)]);
  }

  #change(index: number, change: (blob: Blob) => Blob): void {
    this.#onEdit(this.#blobs.map((blob, each) => (each === index ? change(blob) : blob)));
  }
}
