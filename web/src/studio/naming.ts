/** The "Mine is" field. A word belongs to the thing that it was typed for, and to no other. */

import type { Thing } from "../ink/scene.ts";
import type { Stroke } from "../ink/strokes.ts";
import { find } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";

/** It stays the same when a stroke is moved or resized. */
const began = ({ points }: Stroke) => points[0]?.[2];

export class Naming {
  readonly #field = find<HTMLInputElement>("#mine");
  readonly #words = new Map<number | undefined, string>();
  /** The field has a word that no thing has taken yet. */
  #fresh = false;

  constructor() {
    this.#field.addEventListener("input", () => {
      this.#fresh = true;
    });
    find("#clear").addEventListener("click", () => this.forget());
  }

  /** Show the word of the thing that is now being worked on, and the guess in its absence. */
  follow({ strokes, word }: Thing): void {
    this.#field.placeholder = word ? label(word) : text("anything");
    const times = strokes.map(began);
    if (!this.#fresh) {
      this.#field.value = times.map((time) => this.#words.get(time)).find(Boolean) ?? "";
    } else if (times.length) {
      for (const time of times) this.#words.set(time, this.#field.value);
      this.#fresh = false;
    }
  }

  forget(): void {
    this.#field.value = "";
    this.#fresh = false;
  }
}
