/** Gets into the room, and back in after every reconnect, asking for a name if one is needed. */

import type { Entered } from "../server.ts";
import { explain, temporary } from "../ui/api.ts";
import type { Socket } from "../ui/connection.ts";
import { call } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { text } from "../ui/text.ts";

const RETRY = 1000; // Milliseconds.
const ABOUT_THE_NAME = ["longName", "oddName", "takenName"];
const query = new URLSearchParams(location.search);

/** A big screen is for the whole room to look at, and has no controls. */
export const isScreen = query.has("screen");

export class Joining {
  /** While this is so, the form has the page. */
  asking = false;
  readonly #socket: Socket;
  readonly #show: (section: string) => void;
  readonly #entered: (ack: Entered) => void;
  readonly #name = find<HTMLInputElement>("#name");
  readonly #memory = new Memory<string>("name", "localStorage");
  #you: string | undefined;
  #out = false;

  constructor(socket: Socket, show: (section: string) => void, entered: (ack: Entered) => void) {
    this.#socket = socket;
    this.#show = show;
    this.#entered = entered;
    this.#name.value = this.#memory.recall() ?? "";
    socket.on("connect", () => this.#enter({}));
    socket.on("out", ({ reason }) => this.#showOut(reason, text(reason)));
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

  #showOut(reason: string | undefined, message: string): void {
    this.#out = this.asking = true;
    this.#show("out");
    find("#out").dataset.reason = reason;
    write(find("#out h1"), message);
  }

  async #answer(given: { name?: string; watch: boolean }): Promise<void> {
    if (this.#you) {
      const ack = await call(this.#socket, "take_part", { name: given.name, plays: !given.watch });
      if (ack.reason) return this.askName(explain(ack).message);
    }
    this.asking = false;
    await this.#enter(given);
  }

  async #enter(given: object): Promise<void> {
    if (this.#out || !this.#socket.connected) return;
    const { code } = find("#room").dataset;
    const payload = { code, key: query.get("key"), screen: isScreen, you: this.#you, ...given };
    const { room, you, key, ...refusal } = await call(this.#socket, "enter", payload);
    if (room && you && key) {
      this.#you = you;
      this.#entered({ room, you, key });
    } else if (temporary(refusal)) setTimeout(() => this.#enter(given), RETRY);
    else if (refusal.reason === "needsName") this.askName();
    else if (ABOUT_THE_NAME.includes(refusal.reason ?? "")) this.askName(explain(refusal).message);
    else this.#showOut(refusal.reason, explain(refusal).message);
  }
}
