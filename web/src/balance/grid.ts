/** The review grid: every photo as it will come out. */

import { shifted } from "../photos/pixels.ts";
import { display, pixelsOf, pngOf } from "../photos/preview.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import type { Photo } from "./photo.ts";

const TILE = 260; // Pixels.

export class Grid {
  readonly #tiles = new Map<Photo, { item: HTMLElement; pixels: ImageData }>();
  readonly #onChoose: (photo: Photo) => void;

  constructor(onChoose: (photo: Photo) => void) {
    this.#onChoose = onChoose;
  }

  get photos(): Photo[] {
    return [...this.#tiles.keys()];
  }

  get ticked(): Photo[] {
    return [...this.#tiles]
      .filter(([, { item }]) => item.querySelector(":checked"))
      .map(([photo]) => photo);
  }

  clear(): void {
    this.#tiles.clear();
    find("#grid").replaceChildren();
  }

  async add(photo: Photo): Promise<void> {
    const item = stamp("#tile");
    write(find(".name", item), photo.file.name);
    find("input", item).setAttribute("aria-label", text("tick", { name: photo.file.name }));
    find("button", item).addEventListener("click", () => this.#onChoose(photo));
    this.#tiles.set(photo, { item, pixels: await pixelsOf(pngOf(photo.findings.preview), TILE) });
    find("#grid").append(item);
    find("#batch").hidden = this.#tiles.size < 2;
    this.refresh(photo);
  }

  refresh(photo: Photo): void {
    const tile = this.#tiles.get(photo);
    if (!tile || !photo.fix) return;
    display(find("canvas", tile.item), tile.pixels, shifted(tile.pixels.data, photo.fix.shifts));
  }

  mark(chosen: Photo): void {
    for (const [photo, { item }] of this.#tiles) {
      find("button", item).setAttribute("aria-pressed", String(photo === chosen));
    }
  }
}
