/** The preview: as it came, recoloured by the edited dish, or redrawn with the dish alone. */

import { find } from "../ui/dom.ts";
import type { Colour } from "./blobs.ts";
import { redrawn, shifted } from "./pixels.ts";

export class Picture {
  readonly #canvas = find<HTMLCanvasElement>("#picture");
  readonly #context = this.#canvas.getContext("2d");
  #original = new ImageData(1, 1);
  #shifts: number[] = [];
  #dish: Colour[] = [];

  constructor() {
    find("#views").addEventListener("change", () => this.#paint());
  }

  /** The server sends a PNG, since most browsers cannot show a HEIC. */
  async load(base64: string): Promise<void> {
    const png = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([png]));
    [this.#canvas.width, this.#canvas.height] = [bitmap.width, bitmap.height];
    this.#context?.drawImage(bitmap, 0, 0);
    this.#original =
      this.#context?.getImageData(0, 0, bitmap.width, bitmap.height) ?? this.#original;
  }

  show(shifts: number[], dish: Colour[]): void {
    this.#shifts = shifts;
    this.#dish = dish;
    this.#paint();
  }

  #paint(): void {
    const view = find<HTMLInputElement>("#views :checked").value;
    const { data, width, height } = this.#original;
    const edited = view === "original" || !this.#shifts.length ? data : shifted(data, this.#shifts);
    const image = new ImageData(width, height);
    image.data.set(view === "redrawn" ? redrawn(edited, this.#dish) : edited);
    this.#context?.putImageData(image, 0, 0);
  }
}
