/** Shows the studio's pictures: side by side, or one at a time along a slider. */

import { Replay } from "../ink/replay.ts";
import { offerSaving } from "../ink/save.ts";
import type { Drawing } from "../ink/strokes.ts";
import { closeOnBackdrop, find, stamp, write } from "../ui/dom.ts";
import { label } from "../ui/text.ts";
import type { Picture } from "./tools.ts";

const CARD_REPLAY = 1800; // Milliseconds.
const FULL_REPLAY = 5000;

export class Gallery {
  readonly #cards = find("#cards");
  readonly #morph = find("#morph");
  readonly #slider = find<HTMLInputElement>("#between");
  readonly #dialog = find<HTMLDialogElement>("#review");
  readonly #large = new Replay(find<HTMLCanvasElement>("canvas", this.#dialog));
  readonly #between = new Replay(find<HTMLCanvasElement>("canvas", this.#morph));
  readonly #others: () => Drawing;
  #path: Picture[] = [];
  #opened: Picture = { word: "", given: [], added: [] };

  /** A picture that is opened is shown, and saved, among the `others` on the canvas. */
  constructor(use: (picture: Picture) => void, others: () => Drawing) {
    this.#others = others;
    const opened = () => [...others(), ...this.#opened.given, ...this.#opened.added];
    offerSaving(this.#dialog, () => [opened(), this.#opened.word]);
    closeOnBackdrop(this.#dialog);
    find("#use").addEventListener("click", () => {
      this.#dialog.close();
      use(this.#opened);
    });
    this.#slider.addEventListener("input", () => this.#slide());
    find(".card", this.#morph).addEventListener("click", () => this.#open(this.#chosen()));
  }

  showCards(pictures: Picture[]): void {
    this.#morph.hidden = true;
    const cards = pictures.map((picture) => {
      const item = stamp("#card");
      write(find(".word", item), label(picture.word));
      const replay = new Replay(find<HTMLCanvasElement>("canvas", item));
      replay.play(picture.added, CARD_REPLAY, { given: picture.given });
      find("button", item).addEventListener("click", () => this.#open(picture));
      return item;
    });
    this.#cards.replaceChildren(...cards);
    this.#cards.scrollLeft = 0;
  }

  showPath(path: Picture[]): void {
    this.#cards.replaceChildren();
    this.#morph.hidden = false;
    this.#path = path;
    this.#slider.max = String(path.length - 1);
    this.#slider.valueAsNumber = 0;
    write(find("#from"), label(path[0]?.word ?? ""));
    write(find("#to"), label(path.at(-1)?.word ?? ""));
    this.#slide();
  }

  #chosen(): Picture {
    return this.#path[this.#slider.valueAsNumber] ?? this.#opened;
  }

  #slide(): void {
    this.#between.play(this.#chosen().added, 0);
  }

  #open(picture: Picture): void {
    this.#opened = picture;
    write(find("h2", this.#dialog), label(picture.word));
    this.#dialog.showModal();
    this.#large.play(picture.added, FULL_REPLAY, { given: [...this.#others(), ...picture.given] });
  }
}
