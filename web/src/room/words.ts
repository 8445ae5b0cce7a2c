/** The host's choice of words in the lobby: a theme, a pack, or a list of their own. */

import { ListEditor } from "../lists/editor.ts";
import { fromFragment } from "../lists/link.ts";
import type { Options, RoomView } from "../server.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";

export class WordChoice {
  readonly #theme = find<HTMLSelectElement>("#options [name=theme]");
  readonly #edited: () => void;
  /** It is made when first wanted, or every player's page would send up its own drafts. */
  #editor: ListEditor | undefined;
  #editing = false;
  #moderates = false;
  #stored: Options | undefined;
  /** Lists that this tab has sent. As each comes back, it must not undo later typing. */
  #sent: (string | null)[] = [];

  /** `edited` is called when the list in the editor is one that the room should have. */
  constructor(edited: () => void) {
    this.#edited = edited;
    // It hears of a change before the form does.
    this.#theme.addEventListener("change", () => this.#choose());
    addEventListener("hashchange", () => this.#followLink(), { capture: true });
  }

  /** If the host has chosen a list that has no words, or is refused, say so in the editor. */
  reportValidity(): boolean {
    if (!this.#editing) return true;
    const fault = find("#list-error");
    if (this.#typed() && !fault.textContent) return true;
    if (!fault.textContent) write(fault, text("emptyList"));
    find<HTMLDetailsElement>("#own-list").open = true;
    find("#list-text").focus();
    return false;
  }

  /** Their part of the options. A list that somebody else wrote is left as it is. */
  sending(): Partial<Options> {
    const words = this.#editing ? this.#typed() : this.#theme.value === "list" ? null : "";
    this.#sent.push(words);
    const theme = this.#theme.value === "list" ? this.#stored?.theme : this.#theme.value;
    return { theme: theme as Options["theme"], words };
  }

  show({ options, listed }: RoomView, moderates: boolean): void {
    const changed = JSON.stringify(options) !== JSON.stringify(this.#stored);
    [this.#stored, this.#moderates] = [options, moderates];
    if (!this.#followLink() && changed) this.#take(options);
    const rounds = Math.min(options.rounds, listed);
    write(find("#listed"), listed ? text("listed", { count: listed, rounds }) : "");
    this.#reflect();
  }

  #take(options: Options): void {
    const stored = linesOf(options);
    const echo = this.#sent.indexOf(stored);
    this.#sent = echo < 0 ? [stored] : this.#sent.slice(echo);
    if (echo >= 0) {
      if (stored === "" && !this.#editing) this.#theme.value = options.theme;
      return;
    }
    this.#editing = Boolean(stored);
    this.#theme.value = stored === "" ? options.theme : "list";
    if (stored && this.#open().text !== stored) this.#open().open(stored);
  }

  #choose(): void {
    const [option] = this.#theme.selectedOptions;
    const pack = option?.dataset.words;
    this.#editing = Boolean(pack) || this.#theme.value === "list";
    if (this.#editing) this.#open();
    if (pack) this.#open().open(pack, option.dataset.name);
    this.#reflect();
  }

  /** The editor takes the list from the address, and clears it. */
  #followLink(): boolean {
    if (!this.#moderates || !fromFragment(location.hash)) return false;
    this.#editing = true;
    this.#open();
    this.#reflect();
    return true;
  }

  #open(): ListEditor {
    if (this.#editor) return this.#editor;
    find("#own-list").append(stamp("#editor"));
    this.#editor = new ListEditor(() => {
      const differs = this.#stored && this.#typed() !== linesOf(this.#stored);
      if (this.#editing && this.#moderates && this.#editor?.entries && differs) this.#edited();
    });
    return this.#editor;
  }

  #typed(): string {
    const editor = this.#editor;
    return editor?.text.trim() && editor.entries?.length !== 0 ? editor.text : "";
  }

  #reflect(): void {
    if (this.#editing) this.#theme.value = "list";
    find("#own-list").hidden = !(this.#editing && this.#moderates);
    find<HTMLSelectElement>("#options [name=level]").disabled = this.#theme.value === "list";
  }
}

function linesOf({ words }: Options): string | null {
  return Array.isArray(words) ? words.join("\n") : words;
}
