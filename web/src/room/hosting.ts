/** The bar of controls. The server decides who may use which. */

import type { RoomView } from "../server.ts";
import { find, onPress, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import { Resting } from "./resting.ts";
import type { SendCommand } from "./state.ts";

export class Hosting {
  readonly #resting = new Resting(find("#bar"), "#move-on, #pause, #end, #lock");
  #room: RoomView | undefined;

  constructor(send: SendCommand) {
    const on = (selector: string, command: (room: RoomView) => Parameters<SendCommand>[0]) =>
      onPress(find(selector), () => this.#room && send(command(this.#room)));
    on("#move-on", ({ round, phase }) => ({ do: "move_on", round, phase }));
    on("#pause", ({ paused }) => ({ do: "pause", paused: !paused }));
    onPress(find("#end"), () => {
      const sure = this.#room?.waiting || confirm(text("endGame"));
      if (sure) send({ do: "end", round: this.#room?.round });
    });
    on("#lock", ({ locked }) => ({ do: "lock", locked: !locked }));
  }

  show(room: RoomView): void {
    this.#room = room;
    const after = room.number < room.length ? "next" : "results";
    const moves = { lobby: "", drawing: "endRound", review: after, podium: "again" };
    find("#move-on").hidden = room.phase === "lobby";
    write(find("#move-on"), text(moves[room.phase]));
    find("#pause").hidden = room.phase === "lobby" || room.phase === "podium";
    write(find("#pause"), text(room.paused ? "resume" : "pause"));
    find("#end").hidden = find("#pause").hidden;
    find("#bar").classList.toggle("halted", room.paused || room.waiting);
    write(find("#lock"), text(room.locked ? "unlock" : "lock"));
    this.#resting.watch(room.round, room.phase, room.paused, room.waiting, room.locked);
  }
}
