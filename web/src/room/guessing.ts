/** Typing guesses at somebody else's drawing, and seeing the others' wrong ones. */

import type { MemberView, RoomView } from "../server.ts";
import type { Socket } from "../ui/connection.ts";
import { call } from "../ui/connection.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";

const REMARKS_SHOWN = 5;

export class Guessing {
  readonly #form = find("#guessing");
  readonly #field = find<HTMLInputElement>("#answer");
  readonly #remarks = find("#remarks");
  #room: RoomView | undefined;

  constructor(socket: Socket) {
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const word = this.#field.value.trim();
      if (!word) return;
      const payload = { round: this.#room?.round, text: word };
      const { right, reason } = await call(socket, "answer", payload);
      if (reason === "tooOften") write(find("#verdict"), text("slowDown"));
      if (right === undefined) return;
      if (this.#field.value.trim() === word) this.#field.value = "";
      write(find("#verdict"), text(right ? "right" : "wrong", { word }));
    });
    socket.on("remark", ({ member, text: said }) => {
      const row = stamp("#remark");
      write(find(".name", row), this.#room?.members.find(({ id }) => id === member)?.name ?? "");
      write(find(".said", row), this.#room?.classroom ? label(said) : said);
      this.#remarks.prepend(row);
      this.#remarks.children[REMARKS_SHOWN]?.remove();
    });
  }

  show(room: RoomView, me: MemberView, mayType: boolean): void {
    const [before, wasHidden] = [this.#room, this.#form.hidden];
    this.#room = room;
    const open = room.phase === "drawing" && room.drawer !== null;
    if (room.round !== before?.round || !open) {
      this.#remarks.replaceChildren();
      this.#field.value = "";
      write(find("#verdict"), "");
    }
    this.#form.hidden = !(open && mayType && me.role === "guesses" && me.seconds === null);
    if (open && me.seconds !== null) write(find("#verdict"), text("right"));
    else if (open && room.ai?.seconds != null) write(find("#verdict"), text("aiKnows"));
    if (wasHidden && !this.#form.hidden) this.#field.focus({ preventScroll: true });
  }
}
