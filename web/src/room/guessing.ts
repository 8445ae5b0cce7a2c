/** Typing guesses at somebody else's drawing, and seeing the others' wrong ones. */

import type { MemberView, RoomView } from "../server.ts";
import type { Ack, Socket } from "../ui/connection.ts";
import { call } from "../ui/connection.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";

const REMARKS_SHOWN = 5;

export class Guessing {
  readonly #form = find("#guessing");
  readonly #field = find<HTMLInputElement>("#answer");
  readonly #remarks = find("#remarks");
  readonly #verdict = find("#verdict");
  #room: RoomView | undefined;

  constructor(socket: Socket) {
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const word = this.#field.value.trim();
      if (!word) return;
      // Offline, Socket.IO would hold it back and send it before we are in the room again.
      const payload = { round: this.#room?.round, text: word };
      const ack: Ack<"answer"> = socket.connected ? await call(socket, "answer", payload) : {};
      if (ack.right !== undefined && this.#field.value.trim() === word) {
        this.#field.value = "";
      }
      write(this.#verdict, text(this.#outcome(ack), { word }));
    });
    socket.on("remark", ({ member, text: said }) => {
      const row = stamp("#remark");
      row.dataset.member = member;
      write(find(".name", row), this.#room?.members.find(({ id }) => id === member)?.name ?? "");
      write(find(".said", row), this.#room?.classroom ? label(said) : said);
      this.#remarks.prepend(row);
      this.#remarks.children[REMARKS_SHOWN]?.remove();
    });
  }

  /** `me` is nobody on a big screen, and for whoever is drawing. */
  show(room: RoomView, me: MemberView | undefined): void {
    const [before, wasHidden] = [this.#room, this.#form.hidden];
    this.#room = room;
    const open = room.phase === "drawing" && room.drawer !== null;
    const fresh = room.round !== before?.round || room.phase !== before.phase;
    if (fresh) {
      this.#remarks.replaceChildren();
      this.#field.value = "";
    }
    if (fresh || before?.paused !== room.paused) write(this.#verdict, "");
    for (const row of this.#remarks.querySelectorAll("li")) {
      if (!room.members.some(({ id }) => id === row.dataset.member)) row.remove();
    }
    this.#form.hidden = !(open && me?.role === "guesses" && me.seconds === null);
    const aiHasJustWon = room.ai?.seconds != null && (fresh || before?.ai?.seconds == null);
    if (open && me?.seconds != null) write(this.#verdict, text("right"));
    else if (open && aiHasJustWon)
      write(this.#verdict, text(room.classroom ? "headStart" : "aiKnows"));
    if (wasHidden && !this.#form.hidden) this.#field.focus({ preventScroll: true });
  }

  #outcome({ right, close, reason }: Ack<"answer">): string {
    if (right !== undefined) return right ? "right" : close ? "close" : "wrong";
    if (reason === "tooOften") return "slowDown";
    if (reason === "roundClosed" && this.#room?.paused) return "guessPaused";
    return reason === "roundClosed" || reason === "noRound" ? "guessLate" : "guessUnsent";
  }
}
