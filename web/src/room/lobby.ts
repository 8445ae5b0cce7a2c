/** Before a game: how to join, who has, and the host's settings. */

import type { MemberView, Options, RoomView } from "../server.ts";
import { find, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import type { SendCommand } from "./state.ts";
import { WordChoice } from "./words.ts";

export class Lobby {
  readonly #form = find<HTMLFormElement>("#options");
  readonly #words: WordChoice;
  #stored: Partial<Options> | undefined;
  #moderates = false;

  constructor(send: SendCommand) {
    const configure = (event?: Event) => {
      event?.preventDefault();
      if (this.#form.reportValidity()) send({ do: "configure", options: this.#options() });
    };
    this.#words = new WordChoice(configure);
    this.#form.addEventListener("change", configure);
    this.#form.addEventListener("submit", configure);
    find("#start").addEventListener("click", () => {
      if (!this.#moderates) send({ do: "start" });
      else if (this.#form.reportValidity() && this.#words.reportValidity()) {
        send({ do: "start", options: this.#options() });
      }
    });
  }

  invite(code: string, key: string): void {
    find<HTMLImageElement>("#qr").src = `/r/${code}/${key}.svg`;
    find<HTMLInputElement>("#link").value = `${find("#room").dataset.joinUrl}/${code}?key=${key}`;
    find<HTMLAnchorElement>("#big-screen").href = `/r/${code}?key=${key}&screen`;
  }

  show(room: RoomView, me: MemberView, moderates: boolean): void {
    const greeting = me.id === room.host ? "hosting" : me.plays ? "hello" : "watcher";
    write(find("#greeting"), text(greeting, { name: me.name }));
    write(find("#take-part"), text(me.plays ? "sitOut" : "takePart"));
    find<HTMLFieldSetElement>("fieldset", this.#form).disabled = !moderates;
    this.#moderates = moderates;
    this.#words.show(room, moderates);
    // Neither somebody joining, nor the answer to another setting, may undo what the host is typing.
    const { theme: _theme, words: _words, ...settings } = room.options;
    for (const [name, value] of Object.entries(settings)) {
      if (value === this.#stored?.[name as keyof Options]) continue;
      find<HTMLInputElement>(`[name=${name}]`, this.#form).value = String(value ?? "");
    }
    this.#stored = settings;
    const players = room.members.filter(({ plays, here }) => plays && here);
    write(find("#headcount"), text("headcount", { count: players.length }));
    const names = players.map(({ name, id }) => {
      const item = Object.assign(document.createElement("li"), { textContent: name, dir: "auto" });
      item.classList.toggle("own", id === me.id);
      return item;
    });
    find("#arrivals").replaceChildren(...names);
  }

  /** The settings as they stand on the screen. A disabled field keeps what is stored. */
  #options(): object {
    const typed = { ...this.#stored, ...Object.fromEntries(new FormData(this.#form)) };
    const numbers = { rounds: Number(typed.rounds), seconds: Number(typed.seconds) || null };
    return { ...typed, ...numbers, ...this.#words.sending() };
  }
}
