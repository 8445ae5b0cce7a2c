/** Before and after. The server sends each cosmetic as a layer, so a slider needs only a sum. */

import { display, pixelsOf, pngOf } from "../photos/preview.ts";
import type { Layers } from "../server.ts";
import { find } from "../ui/dom.ts";
import type { Person } from "./people.ts";

const PICTURES = 5; // The bare face, then one for each slider.

export class Mirror {
  readonly #before = find<HTMLCanvasElement>("#before");
  readonly #after = find<HTMLCanvasElement>("#after");
  readonly #face = document.createElement("canvas");
  #worn: { stack: ImageData; place: Layers["frame"] } | undefined;

  open({ preview }: Person): void {
    this.#worn = undefined;
    find("#compare").style.setProperty("--shape", String(preview.width / preview.height));
    for (const canvas of [this.#before, this.#after]) {
      [canvas.width, canvas.height] = [preview.width, preview.height];
      canvas.getContext("2d")?.drawImage(preview, 0, 0);
    }
  }

  async wear({ frame, stack }: Layers, { scale }: Person): Promise<void> {
    const place = frame.map((each) => Math.round(each * scale)) as Layers["frame"];
    this.#worn = { stack: await pixelsOf(pngOf(stack)), place };
    this.#paint(this.#before, []);
  }

  mix(strengths: number[]): void {
    this.#paint(this.#after, strengths);
  }

  #paint(canvas: HTMLCanvasElement, strengths: number[]): void {
    if (!this.#worn) return;
    const { data, width, height } = this.#worn.stack;
    const mixed = new ImageData(width, height / PICTURES);
    const size = mixed.data.length;
    for (let index = 0; index < size; index++) {
      const bare = data[index] ?? 0;
      let sum = bare;
      for (let layer = 0; layer < strengths.length; layer++) {
        sum += (strengths[layer] ?? 0) * ((data[index + (layer + 1) * size] ?? 0) - bare);
      }
      mixed.data[index] = sum;
    }
    display(this.#face, mixed);
    canvas.getContext("2d")?.drawImage(this.#face, ...this.#worn.place);
  }
}
