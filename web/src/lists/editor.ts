/** The editor of word lists, over the macro in list_editor.html. A page has at most one. */

import type { ListEntry } from "../server.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { offerDownload } from "./download.ts";
import { fromFragment, toFragment } from "./link.ts";
import { isKept, kept, type List, replace, same } from "./shelf.ts";
import { Verdicts } from "./verdicts.ts";

const BLANK: List = { name: "", text: "", draft: false };
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const PREVIEW = 60; // Characters of a draft that has no name.

export class ListEditor {
  readonly #text = find<HTMLTextAreaElement>("#list-text");
  readonly #name = find<HTMLInputElement>("#list-name");
  readonly #form = find("#list-saving");
  readonly #tab = new Memory<{ list: List; origin: List }>("list");
  readonly #verdicts: Verdicts;
  #list = BLANK;
  #origin = BLANK; // As it was opened or last saved.

  /** `settled` is called whenever the server has read the latest text, or has refused it. */
  constructor(settled: () => void = () => {}) {
    this.#verdicts = new Verdicts(settled);
    const before = this.#tab.recall();
    // What was typed before this script arrived is in the box already.
    if (!before && this.#text.value) this.#edited();
    else this.#fill(before?.list ?? kept().find((each) => each.draft) ?? BLANK, before?.origin);
    this.#follow();
    offerDownload(() => this.#verdicts.check(this.text));

    for (const field of [this.#text, this.#name]) {
      field.addEventListener("input", () => this.#edited());
    }
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
    const packs = find<HTMLSelectElement>("#list-packs");
    packs.addEventListener("change", () => {
      const [pack] = packs.selectedOptions;
      if (pack?.dataset.words) this.open(pack.dataset.words, pack.dataset.name);
    });
    find("#list-new").addEventListener("click", () => {
      this.open("");
      this.#text.focus();
    });
    addEventListener("hashchange", () => this.#follow());
    addEventListener("storage", () => this.#showShelf());
  }

  get name(): string {
    return this.#list.name;
  }

  get text(): string {
    return this.#list.text;
  }

  /** There are none while the server has yet to read the text, or if it refused it. */
  get entries(): ListEntry[] | undefined {
    return this.#verdicts.entries;
  }

  /** Show another list. What was typed and not saved stays behind as a draft. */
  open(text: string, name = ""): void {
    this.#open({ name, text, draft: false });
  }

  #open(list: List): void {
    const wouldBeLost = this.#list.draft && this.#list.text.trim() && !isKept(this.#list);
    if (wouldBeLost && !confirm(this.#form.dataset.discard)) return;
    this.#fill(list);
  }

  #follow(): void {
    const linked = fromFragment(location.hash);
    if (!linked) return;
    this.#open(linked);
    // Otherwise a reload would put the link's words in place of the edited ones.
    history.replaceState(history.state, "", location.pathname + location.search);
  }

  #fill(list: List, origin = list): void {
    this.#origin = origin;
    this.#name.value = list.name;
    this.#text.value = list.text;
    this.#become(list);
  }

  #edited(): void {
    const typed = { name: this.#name.value, text: this.#text.value, draft: false };
    const list = { ...typed, draft: !same(typed, this.#origin) };
    replace(this.#draft(), list.draft && list.text.trim() ? list : undefined);
    this.#become(list);
  }

  #save(): void {
    const list = { name: this.#name.value.trim(), text: this.#text.value, draft: false };
    const status = find("#list-saved");
    if (!list.text.trim()) {
      write(status, status.dataset.empty ?? "");
      return;
    }
    const namesakes = kept().filter((each) => !each.draft && each.name === list.name);
    const another = namesakes.some((each) => !same(each, this.#origin) && !same(each, list));
    if (another && !confirm(this.#form.dataset.replace)) return;
    replace([...namesakes, ...this.#draft()], list);
    if (isKept(list)) this.#fill(list);
    write(status, status.dataset[isKept(list) ? "saved" : "blocked"] ?? "");
  }

  #draft(): List[] {
    return this.#list.draft ? [this.#list] : [];
  }

  #become(list: List): void {
    if (list.text !== this.#list.text || !this.entries) this.#verdicts.check(list.text);
    this.#list = list;
    this.#tab.keep({ list, origin: this.#origin });
    write(find("#list-saved"), "");
    const packs = find<HTMLSelectElement>("#list-packs");
    packs.value = [...packs.options].find((each) => each.dataset.words === list.text)?.value ?? "";
    const page = find("#list-editor").dataset.link ?? "";
    find<HTMLInputElement>("#list-link").value = page + toFragment(list);
    find("#list-local").hidden = !LOOPBACK.includes(new URL(page).hostname);
    find("#list-sharing").hidden = !list.text.trim();
    this.#showShelf();
  }

  #showShelf(): void {
    const items = kept().map((list) => {
      const item = stamp("#list-kept");
      const opener = find(".open", item);
      const words = list.text.trim().replace(/\s*\n\s*/g, ", ");
      write(find("bdi", item), list.name || words.slice(0, PREVIEW));
      find(".quiet", item).hidden = !list.draft;
      opener.setAttribute("aria-current", String(same(list, this.#list)));
      opener.addEventListener("click", () => {
        this.#open(list);
        document.querySelector<HTMLElement>("#list-shelf [aria-current=true]")?.focus();
      });
      find("[data-confirm]", item).addEventListener("click", () => {
        replace([list]);
        if (same(list, this.#list)) this.#fill(BLANK);
        else this.#showShelf();
      });
      return item;
    });
    find("#list-shelf").replaceChildren(...items);
  }
}
