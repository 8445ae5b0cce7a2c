/** Asks the server who can judge each entry, and shows the answer. */

import type { ListEntry, WordList } from "../server.ts";
import { explain, latestOnly, send, temporary } from "../ui/api.ts";
import { find, stamp, write } from "../ui/dom.ts";

const RETRY = 2000; // Milliseconds.

export class Verdicts {
  /** Of the text as it is now. While that is being asked, or if it was refused, there are none. */
  entries: ListEntry[] | undefined;
  readonly #settled: () => void;
  readonly #ask = latestOnly(() => this.#request());
  #text = "";
  #retry = 0;

  constructor(settled: () => void) {
    this.#settled = settled;
  }

  check(text: string): void {
    this.#text = text;
    this.entries = undefined;
    find("#list-entries").setAttribute("aria-busy", "true");
    void this.#ask();
  }

  async #request(): Promise<void> {
    clearTimeout(this.#retry);
    const text = this.#text;
    if (!text.trim()) return this.#show({ entries: [] }, "");
    const response = await send("/api/lists", { text: wellFormed(text) });
    const answer = (await response?.json().catch(() => undefined)) ?? {};
    if (text !== this.#text) return;
    if (answer.entries) return this.#show(answer, "");
    if (temporary(answer)) this.#retry = window.setTimeout(this.#ask, RETRY);
    this.#show(undefined, explain(answer).message);
  }

  #show(list: WordList | undefined, error: string): void {
    this.entries = list?.entries;
    const entries = this.entries ?? [];
    const count = find("#list-count");
    write(find("#list-error"), error);
    write(count, list ? (count.dataset.line ?? "").replace("{count}", `${entries.length}`) : "");
    find("#list-entries").replaceChildren(...entries.map(item));
    find("#list-entries").setAttribute("aria-busy", "false");
    find("#list-entries").hidden = entries.length === 0;
    find("#list-needs-large").hidden = !entries.some((each) => each.needs_large);
    find("#list-needs-people").hidden = !entries.some(
      (each) => each.judge === "people" && !each.needs_large,
    );
    this.#settled();
  }
}

function item({ label, meaning, meant, judge, needs_large }: ListEntry): HTMLElement {
  const element = stamp(`#list-entry-${judge}`);
  write(find(".label", element), label);
  write(find(".meaning", element), meaning && `(${meaning})`);
  const question = find(".meant", element);
  if (meant) write(question, (question.dataset.line ?? "").replace("{word}", meant));
  if (needs_large) find(".judge", element).append(" *");
  return element;
}

/** Half of an emoji, as some keyboards leave while deleting, is not valid in JSON. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "");
}
