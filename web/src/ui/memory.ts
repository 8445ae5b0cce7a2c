/** Browser storage that may be blocked or full, in which case the page goes on without it. */

export class Memory<T> {
  readonly #key: string;
  readonly #storage: "sessionStorage" | "localStorage";

  /** Session storage lasts through a reload, and belongs to one tab. */
  constructor(name: string, storage: "sessionStorage" | "localStorage" = "sessionStorage") {
    this.#key = `inkling.${name}`;
    this.#storage = storage;
  }

  recall(): T | undefined {
    try {
      return JSON.parse(window[this.#storage].getItem(this.#key) ?? "");
    } catch {
      return undefined;
    }
  }

  keep(value: T): void {
    try {
      window[this.#storage].setItem(this.#key, JSON.stringify(value));
    } catch (error) {
      console.warn("This will not outlast a reload.", error);
    }
  }
}
