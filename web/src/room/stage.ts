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
import { showGuesses, showWon } from "../ui/meter.ts";
import { text } from "../ui/text.ts";
import { drawers, hostJudges, prompt } from "./state.ts";

export class Stage {
  readonly #memory = new Memory<{ round: string; member: string; drawing: Drawing }>("room");
  readonly #mascot = new Mascot();
  readonly #link: Link;
  readonly #board: Board;
  #room: RoomView | undefined;
  #member = "";
  #won = false;

  constructor(socket: Socket) {
    this.#link = new Link(socket, (guesses, written) => {
      showGuesses(guesses, this.#room?.sought ?? undefined);
      if (this.#won) return;
      if (written) this.#mascot.say(text("written"), "sad");
      else if (guesses.length) this.#mascot.consider(guesses);
    });
    this.#link.onUnseen = ({ error }) => this.#won || this.#mascot.say(error, "sad");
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
    if (room.round !== before?.round || room.judge !== before.judge) this.#invite(room);
    // Ink that was enough during a pause wins only when it is looked at again.
    const resumed = before?.paused && !room.paused;
    if (afresh || resumed || room.round !== before?.round) this.#link.open(room.round);
    const won = (room.drawer ? room.ai?.seconds : me.seconds) != null;
    const praise = hostJudges(room) ? "accepted" : "won";
    if (won) this.#mascot.say(text(praise, { word: prompt(room) }), "happy");
    else if (this.#won) this.#invite(room); // The host has taken a tick back.
    if (won && !this.#won && !room.drawer) celebrate();
    this.#won = won;
    showWon(won);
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
    write(find("#word"), prompt(room));
  }

  #invite(room: RoomView): void {
    const [race, duel] = room.judge === "people" ? ["hostDecides", "sitsOut"] : ["go", "secret"];
    const key = `${room.drawer ? duel : race}${room.needs_large ? "NoModel" : ""}`;
    this.#mascot.say(text(key, { word: prompt(room) }), "waiting");
  }

  #remember(): void {
    if (!this.#room) return;
    const { drawing } = this.#board;
    this.#memory.keep({ round: this.#room.round, member: this.#member, drawing });
  }
}
