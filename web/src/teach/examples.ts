/** The drawings of a word that is not learned yet. One that is taken out can be put back. */

import { Replay } from "../ink/replay.ts";
import type { Drawing } from "../ink/strokes.ts";
import { find, stamp } from "../ui/dom.ts";

export interface Kept {
  examples: Drawing[];
  removed?: [place: number, drawing: Drawing][];
}

export class Examples {
  readonly #list = find("#examples");
  readonly #putBack = find("#put-back");
  readonly #onChange: () => void;
  readonly #removed: [place: number, drawing: Drawing][];
  #all: Drawing[];

  constructor({ examples, removed = [] }: Kept, onChange: () => void) {
    this.#all = examples;
    this.#removed = removed;
    this.#onChange = onChange;
    this.#putBack.addEventListener("click", () => this.#restore());
    this.#show();
  }

  get all(): readonly Drawing[] {
    return this.#all;
  }

  get kept(): Kept {
    return { examples: this.#all, removed: this.#removed };
  }

  add(drawing: Drawing): void {
    this.#set([...this.#all, drawing]);
  }

  /** Let go of those that the server now has. Any that were added meanwhile stay. */
  learned(sent: readonly Drawing[]): void {
    this.#removed.length = 0;
    this.#set(this.#all.filter((each) => !sent.includes(each)));
  }

  #remove(drawing: Drawing): void {
    this.#removed.push([this.#all.indexOf(drawing), drawing]);
    this.#set(this.#all.filter((each) => each !== drawing));
    this.#putBack.focus({ preventScroll: true });
  }

  #restore(): void {
    const [place, drawing] = this.#removed.pop() ?? [];
    if (!drawing) return;
    this.#set([...this.#all.slice(0, place), drawing, ...this.#all.slice(place)]);
    if (this.#putBack.hidden) this.#list.querySelectorAll("button")[place ?? 0]?.focus();
  }

  #set(all: Drawing[]): void {
    this.#all = all;
    this.#show();
    this.#onChange();
  }

  #show(): void {
    const items = this.#all.map((drawing) => {
      const item = stamp("#example");
      new Replay(find<HTMLCanvasElement>("canvas", item)).play(drawing, 0);
      item.addEventListener("click", () => this.#remove(drawing));
      return item;
    });
    this.#list.replaceChildren(...items);
    this.#putBack.hidden = !this.#removed.length;
  }
}
