/** The player's own canvas, for as long as it is their turn to draw. */

import { Board } from "../ink/board.ts";
import { Link } from "../ink/link.ts";
import type { Drawing } from "../ink/strokes.ts";
import { celebrate } from "../play/confetti.ts";
import { showPrompt } from "../play/status.ts";
import type { MemberView, RoomView } from "../server.ts";
import type { Socket } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { Mascot } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { showGuesses } from "../ui/meter.ts";
import { phrase, text } from "../ui/text.ts";
import { drawers } from "./state.ts";

export class Stage {
  readonly #memory = new Memory<{ round: string; member: string; drawing: Drawing }>("room");
  readonly #mascot = new Mascot();
  readonly #link: Link;
  readonly #board: Board;
  #room: RoomView | undefined;
  #member = "";
  #won = false;

  constructor(socket: Socket) {
    this.#link = new Link(socket, (guesses) => {
      showGuesses(guesses, this.#room?.word ?? undefined);
      if (guesses.length && !this.#won) this.#mascot.consider(guesses);
    });
    this.#board = new Board({
      change: (drawing) => this.#link.show(drawing),
      settle: () => this.#remember(),
      full: () => this.#mascot.say(text("full"), "sad"),
    });
    socket.on("out", () => this.#link.close());
    addEventListener("pagehide", () => this.#remember());
  }

  /** `afresh` is for when the server may have lost the ink. Returns whether they are drawing. */
  show(room: RoomView, me: MemberView, afresh: boolean): boolean {
    if (!room.word || !drawers(room).includes(me) || room.phase === "podium") {
      this.#link.close();
      this.#room = undefined;
      return false;
    }
    const before = this.#room;
    this.#room = room;
    this.#member = me.id;
    if (room.round !== before?.round) this.#openRound(room, room.word);
    // Ink that was enough during a pause wins only when it is looked at again.
    const resumed = before?.paused && !room.paused;
    if (afresh || resumed || room.round !== before?.round) this.#link.open(room.round);
    const won = (room.drawer ? room.ai?.seconds : me.seconds) != null;
    if (won) this.#mascot.say(text("won", { word: phrase(room.word) }), "happy");
    if (won && !this.#won && !room.drawer) celebrate();
    this.#won = won;
    find("#stage").dataset.outcome = won && !room.drawer ? "won" : "";
    find("#stage").classList.toggle("paused", room.paused);
    write(find("#stamp"), text("stamp", { points: me.points }));
    const rivals = room.members.filter(
      ({ plays, id, here }) => plays && here && id !== room.drawer,
    );
    const done = rivals.filter(({ seconds }) => seconds !== null).length;
    const news = room.waiting ? "waiting" : room.drawer && !me.shown ? "unseen" : "done";
    write(find("#others"), text(news, { done, count: rivals.length }));
    return room.phase === "drawing";
  }

  #openRound(room: RoomView, word: string): void {
    const kept = this.#memory.recall();
    this.#won = false;
    this.#mascot.hushed = room.drawer !== null; // Aloud, its guesses would give the secret away.
    this.#board.reset(
      kept?.round === room.round && kept.member === this.#member ? kept.drawing : [],
    );
    showGuesses([]);
    showPrompt(word);
    this.#mascot.say(text(room.drawer ? "secret" : "go", { word: phrase(word) }), "waiting");
  }

  #remember(): void {
    if (!this.#room) return;
    const { drawing } = this.#board;
    this.#memory.keep({ round: this.#room.round, member: this.#member, drawing });
  }
}
