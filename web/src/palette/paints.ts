/** The dish beside the drawing canvas, on the page that paints with a stolen palette. */

import { find } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { apart, type Blob, fromHex, toHex } from "./blobs.ts";
import { Dish } from "./dish.ts";

export const stolenDish = new Memory<Blob[]>("dish");

export class Paints {
  readonly #blobs: Blob[];
  readonly #brush = find<HTMLInputElement>("#brush");
  #colour = "";

  constructor(blobs: Blob[]) {
    this.#blobs = blobs;
    const dish = new Dish(find("#paints canvas"), (colour) => this.#pick(toHex(colour)));
    dish.show(blobs);
    document.querySelectorAll<HTMLElement>("#pots button").forEach((pot, index) => {
      const code = toHex(blobs[index] ?? []);
      pot.style.background = code;
      pot.addEventListener("click", () => this.#pick(code));
    });
    this.#pick(this.#farthestFrom([1, 1, 1]));
  }

  get player(): { colour: string; width: number } {
    return { colour: this.#colour, width: this.#brush.valueAsNumber };
  }

  /** The AI paints from the same dish, in what stands out from both the player's and the paper. */
  get ai(): { colour: string; width: number } {
    return { ...this.player, colour: this.#farthestFrom([1, 1, 1], fromHex(this.#colour)) };
  }

  #farthestFrom(...others: number[][]): string {
    const gap = (blob: Blob) => Math.min(...others.map((other) => apart(blob, other)));
    return toHex(this.#blobs.reduce((best, blob) => (gap(blob) > gap(best) ? blob : best)));
  }

  #pick(code: string): void {
    this.#colour = code;
    for (const dab of document.querySelectorAll<HTMLElement>(".dab")) dab.style.background = code;
  }
}
