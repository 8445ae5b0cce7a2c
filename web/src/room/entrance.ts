/** Gets into the room, and back in after every reconnect, asking for a name if one is needed. */

import type { Socket } from "socket.io-client";
import { explain } from "../ui/api.ts";
import { call } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { text } from "../ui/text.ts";
import type { Room } from "./state.ts";

export interface Entered {
  room: Room;
  you: string;
  key: string;
}

const RETRY = 1000; // Milliseconds.
const ABOUT_THE_NAME = ["longName", "oddName", "takenName"];
const query = new URLSearchParams(location.search);

/** A big screen is for the whole room to look at, and has no controls. */
export const isScreen = query.has("screen");

export class Entrance {
  /** While this is so, the form has the page. */
  asking = false;
  readonly #socket: Socket;
  readonly #show: (section: string) => void;
  readonly #entered: (ack: Entered) => void;
  readonly #name = find<HTMLInputElement>("#name");
  readonly #memory = new Memory<string>("name", "localStorage");
  #seated = false;
  #out = false;

  constructor(socket: Socket, show: (section: string) => void, entered: (ack: Entered) => void) {
    this.#socket = socket;
    this.#show = show;
    this.#entered = entered;
    this.#name.value = this.#memory.recall() ?? "";
    socket.on("connect", () => this.#enter({}));
    socket.on("out", ({ reason }) => this.showOut(reason));
    find("#joining").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#memory.keep(this.#name.value);
      void this.#answer({ name: this.#name.value, watch: false });
    });
    find("#watch").addEventListener("click", () => this.#answer({ watch: true }));
  }

  askName(problem = ""): void {
    this.asking = true;
    this.#show("joining");
    write(find("#name-problem"), problem);
    this.#name.focus();
  }

  showOut(reason: string): void {
    this.#out = this.asking = true;
    this.#show("out");
    write(find("#out h1"), text(reason));
  }

  async #answer(given: { name?: string; watch: boolean }): Promise<void> {
    if (this.#seated) {
      const ack = await call(this.#socket, "take_part", { name: given.name, plays: !given.watch });
      if (ack.error) return this.askName(explain(ack).message);
    }
    this.asking = false;
    await this.#enter(given);
  }

  async #enter(given: object): Promise<void> {
    if (this.#out || !this.#socket.connected) return;
    const { code } = find("#room").dataset;
    const payload = { code, key: query.get("key"), screen: isScreen, ...given };
    const { room, you, key, reason } = await call<Entered>(this.#socket, "enter", payload);
    if (room && you && key) {
      this.#seated = true;
      this.#entered({ room, you, key });
    } else if (reason === "needsName") this.askName();
    else if (reason && ABOUT_THE_NAME.includes(reason)) this.askName(text(reason));
    else if (reason) this.showOut(reason);
    else setTimeout(() => this.#enter(given), RETRY);
  }
}
