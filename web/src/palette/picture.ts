/** The preview: as it came, recoloured by the edited dish, or redrawn with the dish alone. */

import { redrawn, shifted } from "../photos/pixels.ts";
import { display, pixelsOf, pngOf } from "../photos/preview.ts";
import { find } from "../ui/dom.ts";
import type { Colour } from "./blobs.ts";

export class Picture {
  readonly #canvas = find<HTMLCanvasElement>("#picture");
  #original = new ImageData(1, 1);
  #shifts: number[] = [];
  #dish: Colour[] = [];

  constructor() {
    find("#views").addEventListener("change", () => this.#paint());
  }

  async load(base64: string): Promise<void> {
    this.#original = await pixelsOf(pngOf(base64));
    display(this.#canvas, this.#original);
  }

  show(shifts: number[], dish: Colour[]): void {
    this.#shifts = shifts;
    this.#dish = dish;
    this.#paint();
  }

  #paint(): void {
    const view = find<HTMLInputElement>("#views :checked").value;
    const { data } = this.#original;
    const edited = view === "original" || !this.#shifts.length ? data : shifted(data, this.#shifts);
    display(
      this.#canvas,
      this.#original,
      view === "redrawn" ? redrawn(edited, this.#dish) : edited,
    );
  }
}
