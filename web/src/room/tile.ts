/** One member's drawing on the wall, with the moderator's buttons. */

import { showDoodle } from "../ink/doodle.ts";
import type { CanvasView, Doodle, MemberView, RoomView } from "../server.ts";
import { find, onPress, stamp, write } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";
import { Resting } from "./resting.ts";
import { hostJudges, type SendCommand } from "./state.ts";

export class Tile {
  readonly element = stamp("#tile");
  readonly #resting = new Resting(this.element, ".show, .accept");
  #canvas: CanvasView | undefined;
  #painted: string | undefined;
  #peeked = false;
  #accepted = false;

  /** Show and Hide are two buttons, so that a second tap cannot undo the first. */
  constructor(send: SendCommand, round: string, member: string) {
    const decide = (shown: boolean) => {
      send({ do: "show", round, member, shown, drawing: this.#pending()?.id });
      this.#resting.rest();
      this.peek(false);
    };
    onPress(this.#find(".peek"), () => this.peek(!this.#peeked));
    onPress(this.#find(".show"), () => decide(true));
    onPress(this.#find(".hide"), () => decide(false));
    onPress(this.#find(".accept"), () => {
      send({ do: "accept", round, member, accepted: !this.#accepted, drawing: this.#painted });
      this.#resting.rest();
    });
  }

  show(room: RoomView, { id, name, seconds, shown }: MemberView, canvas?: CanvasView): void {
    const before = this.#canvas;
    this.#canvas = canvas ?? {
      member: id,
      shown,
      id: "",
      path: "",
      pens: [],
      guess: null,
      newer: null,
    };
    if (before && before.shown !== this.#canvas.shown) this.#peeked = false;
    this.#accepted = seconds !== null;
    this.element.classList.toggle("won", seconds !== null);
    // In a party Show only undoes Hide, so it needs no drawing.
    const canShow = this.#pending() !== undefined || (!room.classroom && !this.#canvas.shown);
    this.#find(".show").classList.toggle("idle", !canShow);
    this.#find("svg").setAttribute("aria-label", text("drawingBy", { name }));
    write(this.#find(".name"), name);
    const { guess } = this.#canvas;
    const thought = guess && this.#canvas.shown ? text("maybe", { word: label(guess) }) : "";
    // Once Inkling has got it, its last wrong guess is out of date, and the word may be a secret.
    const got = room.drawer === id && room.ai?.seconds != null;
    const answer = room.sought ? label(room.sought) : "";
    const outcome = hostJudges(room) ? "acceptedTile" : "seconds";
    const time = seconds !== null && text(outcome, { seconds: seconds.toFixed(1) });
    write(this.#find(".guess"), time || (got ? answer : thought));
    this.#paint();
  }

  /** What the room has not been shown, and Show would approve. */
  #pending(): Doodle | undefined {
    const doodle = this.#canvas?.shown ? this.#canvas.newer : this.#canvas;
    return doodle?.path ? doodle : undefined;
  }

  peek(peeked: boolean): void {
    this.#peeked = peeked;
    this.#paint();
  }

  #paint(): void {
    if (!this.#canvas) return;
    const [pending, { shown }] = [this.#pending(), this.#canvas];
    const peeked = this.#peeked && pending !== undefined;
    const { id, path, pens } = peeked ? pending : this.#canvas;
    if (id !== this.#painted) showDoodle(this.#find("svg"), path, pens);
    this.#painted = id;
    this.element.classList.toggle("covered", !shown);
    this.element.classList.toggle("peeked", peeked);
    this.#find(".peek").setAttribute("aria-pressed", String(peeked));
    this.#find(".peek").classList.toggle("idle", !pending);
    this.#find(".hide").classList.toggle("idle", !shown && !peeked);
    // Only a drawing that the host can see is theirs to accept.
    const visible = Boolean(path) && (shown || peeked);
    this.#find(".accept").classList.toggle("idle", !visible && !this.#accepted);
    this.#find(".accept").setAttribute("aria-pressed", String(this.#accepted));
  }

  #find(selector: string): HTMLElement {
    return find(selector, this.element);
  }
}
