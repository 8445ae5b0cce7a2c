/** The chosen photo, before and after, and the map that shows why. */

import { shifted } from "../photos/pixels.ts";
import { display, followDivide, pixelsOf, pngOf } from "../photos/preview.ts";
import { find, write } from "../ui/dom.ts";
import { percent, text } from "../ui/text.ts";
import type { Photo } from "./photo.ts";

const SPOT = 3; // Pixels each way that a tap averages, against noise.

export class View {
  readonly #compare = find("#compare");
  readonly #map = find<HTMLImageElement>("#map img");
  #pixels = new ImageData(1, 1);
  #shown: Photo | undefined;

  constructor(onPick: (colour: number[]) => void) {
    followDivide();
    this.#compare.addEventListener("click", (event) => onPick(this.#colourUnder(event)));
  }

  async show(photo: Photo): Promise<void> {
    if (photo !== this.#shown) await this.#open(photo);
    if (!photo.fix) return;
    display(find("#after"), this.#pixels, shifted(this.#pixels.data, photo.fix.shifts));
    const { why } = photo.findings;
    if (!why) return;
    const { style } = find("#map i");
    const place = (axis: 0 | 1) => why.origin[axis] + (photo.fix?.cast[axis] ?? 0) / why.span;
    [style.top, style.left] = [
      `clamp(0%, ${100 * place(0)}%, 100%)`,
      `clamp(0%, ${100 * place(1)}%, 100%)`,
    ];
  }

  async #open(photo: Photo): Promise<void> {
    const { preview, why, confidence } = photo.findings;
    this.#shown = photo;
    this.#pixels = await pixelsOf(pngOf(preview));
    display(find("#before"), this.#pixels);
    this.#compare.style.setProperty("--shape", String(this.#pixels.width / this.#pixels.height));
    write(find("#verdict"), text(photo.verdict));
    write(
      find("#sureness"),
      text("sureness", { share: percent.format(Math.min(confidence, 0.99)) }),
    );
    find("#why").hidden = !why;
    URL.revokeObjectURL(this.#map.src);
    if (why) this.#map.src = URL.createObjectURL(pngOf(why.picture));
  }

  #colourUnder({ clientX, clientY }: MouseEvent): number[] {
    const { data, width, height } = this.#pixels;
    const box = this.#compare.getBoundingClientRect();
    const around = (share: number, size: number) =>
      Array.from({ length: 2 * SPOT + 1 }, (_, step) =>
        Math.min(Math.max(Math.floor(share * size) + step - SPOT, 0), size - 1),
      );
    const columns = around((clientX - box.left) / box.width, width);
    const spot = around((clientY - box.top) / box.height, height).flatMap((row) =>
      columns.map((column) => 4 * (row * width + column)),
    );
    return [0, 1, 2].map((channel) =>
      Math.round(spot.reduce((sum, at) => sum + (data[at + channel] ?? 0), 0) / spot.length),
    );
  }
}
