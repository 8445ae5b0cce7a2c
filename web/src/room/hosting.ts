/** The bar of controls, and the list of people. The server decides who may use which. */

import type { MemberView, RoomView } from "../server.ts";
import { closeOnBackdrop, find, stamp, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import type { SendCommand } from "./state.ts";

export class Hosting {
  readonly #send: SendCommand;
  readonly #people = find<HTMLDialogElement>("#people");
  #room: RoomView | undefined;
  #listed = "";

  constructor(send: SendCommand) {
    this.#send = send;
    const on = (selector: string, command: (room: RoomView) => Parameters<SendCommand>[0]) =>
      find(selector).addEventListener("click", ({ detail }) => {
        // The second half of a double click would land on the next phase's button.
        if (this.#room && detail < 2) send(command(this.#room));
      });
    on("#move-on", ({ round, phase }) => ({ do: "move_on", round, phase }));
    on("#pause", ({ paused }) => ({ do: "pause", paused: !paused }));
    on("#lock", ({ locked }) => ({ do: "lock", locked: !locked }));
    find("#open-people").addEventListener("click", () => this.#people.showModal());
    closeOnBackdrop(this.#people);
  }

  show(room: RoomView, me: MemberView): void {
    this.#room = room;
    const after = room.number < room.length ? "next" : "results";
    const moves = { lobby: "", drawing: "endRound", review: after, podium: "again" };
    find("#move-on").hidden = room.phase === "lobby";
    write(find("#move-on"), text(moves[room.phase]));
    find("#pause").hidden = room.phase === "lobby" || room.phase === "podium";
    write(find("#pause"), text(room.paused ? "resume" : "pause"));
    write(find("#lock"), text(room.locked ? "unlock" : "lock"));
    find("#join-in").hidden = me.plays;
    const people = room.members.map(({ id, name, here, plays }) => {
      const role = id === room.host ? "host" : !here ? "away" : plays ? "" : "watching";
      return { id, name, role };
    });
    // Left alone while it is the same, so that a button stays under the host's finger.
    if (this.#listed === JSON.stringify(people)) return;
    this.#listed = JSON.stringify(people);
    find("#roll").replaceChildren(...people.map((each) => this.#person(each)));
  }

  #person({ id, name, role }: { id: string; name: string; role: string }): HTMLElement {
    const row = stamp("#person");
    write(find(".name", row), name);
    write(find(".role", row), text(role));
    find("button", row).hidden = role === "host";
    find("button", row).addEventListener("click", () => this.#send({ do: "remove", member: id }));
    return row;
  }
}
