/** The list of people. A row keeps its place, so that a button stays under the host's finger. */

import type { MemberView, RoomView } from "../server.ts";
import { closeOnBackdrop, find, onPress, stamp, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import { Resting } from "./resting.ts";
import type { SendCommand } from "./state.ts";

export class People {
  readonly #send: SendCommand;
  readonly #roll = find("#roll");
  readonly #resting = new Resting(this.#roll);
  readonly #rows = new Map<string, HTMLElement>();

  constructor(send: SendCommand) {
    this.#send = send;
    const dialog = find<HTMLDialogElement>("#people");
    onPress(find("#open-people"), () => dialog.showModal());
    closeOnBackdrop(dialog);
  }

  show(room: RoomView, me: MemberView): void {
    find("#join-in").hidden = me.plays;
    const people = [
      ...room.members.map(({ id, name, here, plays }) => {
        const role = id === room.host ? "host" : !here ? "away" : plays ? "" : "watching";
        return { id, name, role };
      }),
      ...room.former.map((each) => ({ ...each, role: each.removed ? "isRemoved" : "hasLeft" })),
    ];
    for (const [id, row] of this.#rows) {
      if (people.some((each) => each.id === id)) continue;
      row.remove();
      this.#rows.delete(id);
      this.#resting.rest();
    }
    for (const { id, name, role } of people) {
      const row = this.#rows.get(id) ?? this.#newRow(id);
      row.dataset.role = role;
      write(find(".name", row), name);
      write(find(".role", row), text(role));
      write(find("button", row), text(role === "isRemoved" ? "readmit" : "remove"));
      find("button", row).hidden = role === "host";
    }
    this.#resting.watch(room.former.filter(({ removed }) => removed));
  }

  #newRow(member: string): HTMLElement {
    const row = stamp("#person");
    onPress(find("button", row), () => {
      this.#resting.rest();
      this.#send({ do: "remove", member, removed: row.dataset.role !== "isRemoved" });
    });
    this.#rows.set(member, row);
    this.#roll.append(row);
    return row;
  }
}
