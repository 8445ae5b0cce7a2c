/** Everybody's canvases, live, each with Inkling's guess. */

import type { CanvasView, RoomView } from "../server.ts";
import { find, onPress } from "../ui/dom.ts";
import { isScreen } from "./joining.ts";
import { drawers, type SendCommand } from "./state.ts";
import { Tile } from "./tile.ts";

// In pixels.
const GAP = 10;
const NARROWEST = 128; // It holds a made-up name, and the moderator's three buttons.
// Rather than show smaller drawings, the wall scrolls. Nobody scrolls a big screen.
const SMALLEST = isScreen ? 36 : 64;
const LOWEST = 220; // For the wall, when a phone's keyboard takes the screen.
const MARGIN = 28;

export class Wall {
  readonly #root = find("#wall");
  readonly #send: SendCommand;
  readonly #tiles = new Map<string, Tile>();
  #canvases = new Map<string, CanvasView>();
  #round = "";
  #peeking = false;
  #room: RoomView | undefined;

  constructor(send: SendCommand) {
    this.#send = send;
    addEventListener("resize", () => this.#fit());
    onPress(find("#peek-all"), () => this.#peekAtAll(!this.#peeking));
  }

  /** They can arrive ahead of the room that they belong to, so they are kept by their round. */
  take(round: string, canvases: CanvasView[]): void {
    this.#turnTo(round);
    for (const canvas of canvases) this.#canvases.set(canvas.member, canvas);
    if (this.#room?.round === round) this.show(this.#room);
  }

  show(room: RoomView): void {
    this.#room = room;
    this.#turnTo(room.round);
    const shown = drawers(room).filter(({ here, id }) => here || this.#canvases.has(id));
    const tiles = shown.map((member) => {
      const tile = this.#tiles.get(member.id) ?? new Tile(this.#send, room.round, member.id);
      if (!this.#tiles.has(member.id)) tile.peek(this.#peeking);
      this.#tiles.set(member.id, tile);
      tile.show(room, member, this.#canvases.get(member.id));
      return tile.element;
    });
    const { children } = this.#root;
    if (tiles.length !== children.length || tiles.some((tile, index) => tile !== children[index])) {
      this.#root.replaceChildren(...tiles);
    }
    this.#fit();
  }

  #turnTo(round: string): void {
    if (round === this.#round) return;
    this.#round = round;
    this.#canvases = new Map();
    this.#tiles.clear();
    this.#peekAtAll(false);
  }

  #peekAtAll(peeking: boolean): void {
    this.#peeking = peeking;
    find("#peek-all").setAttribute("aria-pressed", String(peeking));
    for (const tile of this.#tiles.values()) tile.peek(peeking);
  }

  /** The largest drawings that all fit on the screen. A tile may be wider, for its name. */
  #fit(): void {
    const [first, ...others] = this.#root.querySelectorAll<HTMLElement>(".tile");
    if (!first) return;
    const width = this.#root.clientWidth;
    // On a phone, the guess and its answer stand under the wall.
    const reserved = Math.max(find("#bar").offsetHeight, 2 * find("#guessing").offsetHeight);
    const left = innerHeight - this.#root.offsetTop - reserved - MARGIN;
    const height = Math.max(left, LOWEST);
    const below = first.offsetHeight - find(".picture", first).offsetHeight;
    const most = Math.min(Math.floor((width + GAP) / (NARROWEST + GAP)), others.length + 1) || 1;
    const layouts = Array.from({ length: most }, (_, index) => {
      const across = (width + GAP) / (index + 1) - GAP;
      const rows = Math.ceil((others.length + 1) / (index + 1));
      return { across, side: Math.min(across, (height + GAP) / rows - GAP - below) };
    });
    const best = layouts.reduce((one, other) => (other.side > one.side ? other : one));
    const side = best.side < SMALLEST ? NARROWEST - 2 * GAP : best.side;
    const across = Math.min(best.across, Math.max(side, NARROWEST + 2 * GAP));
    this.#root.style.setProperty("--side", `${Math.floor(side)}px`);
    this.#root.style.setProperty("--tile", `${Math.floor(across)}px`);
  }
}
