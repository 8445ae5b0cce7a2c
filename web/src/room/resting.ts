/** After a press, a button may mean something else, or another may have moved into its place. */

import { enable } from "../ui/dom.ts";

const REST = 1000; // Milliseconds: longer than a slow double tap.

/** Buttons that take no press for a moment, whenever what they stand for changes. */
export class Resting {
  readonly #root: HTMLElement;
  readonly #buttons: string;
  #meaning: string | undefined;
  #timer = 0;

  constructor(root: HTMLElement, buttons = "button") {
    this.#root = root;
    this.#buttons = buttons;
  }

  watch(...state: unknown[]): void {
    const before = this.#meaning;
    this.#meaning = JSON.stringify(state);
    if (before !== undefined && before !== this.#meaning) this.rest();
  }

  rest(): void {
    this.#enable(false);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#enable(true), REST);
  }

  #enable(enabled: boolean): void {
    for (const each of this.#root.querySelectorAll<HTMLElement>(this.#buttons))
      enable(each, enabled);
  }
}
