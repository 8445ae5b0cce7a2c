/** Before a game: how to join, who has, and the host's settings. */

import type { MemberView, RoomView } from "../server.ts";
import { find, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import type { SendCommand } from "./state.ts";

export class Lobby {
  readonly #form = find<HTMLFormElement>("#options");
  #shown = "";

  constructor(send: SendCommand) {
    const configure = (event: Event) => {
      event.preventDefault();
      if (!this.#form.reportValidity()) return;
      const { rounds, seconds, ...rest } = Object.fromEntries(new FormData(this.#form));
      const options = { ...rest, rounds: Number(rounds), seconds: Number(seconds) || null };
      send({ do: "configure", options });
    };
    this.#form.addEventListener("change", configure);
    this.#form.addEventListener("submit", configure);
    find("#start").addEventListener("click", () => send({ do: "start" }));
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
    // Somebody joining must not undo what the host is in the middle of typing.
    if (this.#shown !== JSON.stringify(room.options)) {
      this.#shown = JSON.stringify(room.options);
      for (const [name, value] of Object.entries(room.options)) {
        find<HTMLInputElement>(`[name=${name}]`, this.#form).value = String(value ?? "");
      }
    }
    const players = room.members.filter(({ plays, here }) => plays && here);
    write(find("#headcount"), text("headcount", { count: players.length }));
    const names = players.map(({ name, id }) => {
      const item = Object.assign(document.createElement("li"), { textContent: name, dir: "auto" });
      item.classList.toggle("own", id === me.id);
      return item;
    });
    find("#arrivals").replaceChildren(...names);
  }
}
