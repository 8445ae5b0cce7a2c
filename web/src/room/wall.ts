/** Everybody's canvases, live, each with Inkling's guess. */

import { type Point, viewAround } from "../ink/strokes.ts";
import type { CanvasView, MemberView, RoomView } from "../server.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";
import { drawers, type SendCommand } from "./state.ts";

const CAPTION = 44; // Pixels under each drawing.
const SMALLEST = 104;
const GAP = 10;

export class Wall {
  readonly #root = find("#wall");
  readonly #send: SendCommand;
  readonly #tiles = new Map<string, HTMLElement>();
  #canvases = new Map<string, CanvasView>();
  #round = "";
  #room: RoomView | undefined;

  constructor(send: SendCommand) {
    this.#send = send;
    addEventListener("resize", () => this.#fit());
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
    const tiles = shown.map((member) => this.#tile(room, member));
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
  }

  #tile(room: RoomView, { id, name, seconds }: MemberView): HTMLElement {
    const tile = this.#tiles.get(id) ?? this.#newTile(id);
    const { path = "", guess, shown = !room.classroom } = this.#canvases.get(id) ?? {};
    const line = tile.querySelector("path");
    if (line && line.getAttribute("d") !== path) {
      line.setAttribute("d", path);
      find("svg", tile).setAttribute("viewBox", around(path));
    }
    find("svg", tile).setAttribute("aria-label", text("drawingBy", { name }));
    tile.classList.toggle("covered", !shown);
    tile.classList.toggle("won", seconds !== null);
    write(find(".name", tile), name);
    const thought = guess && shown ? text("maybe", { word: label(guess) }) : "";
    const time = seconds !== null && text("seconds", { seconds: seconds.toFixed(1) });
    write(find(".guess", tile), time || thought);
    write(find(".show", tile), text(shown ? "hide" : "show"));
    return tile;
  }

  #newTile(member: string): HTMLElement {
    const tile = stamp("#tile");
    const peek = find(".peek", tile);
    peek.addEventListener("click", () => {
      peek.setAttribute("aria-pressed", String(tile.classList.toggle("peeked")));
    });
    find(".show", tile).addEventListener("click", () => {
      const shown = tile.classList.contains("covered");
      this.#send({ do: "show", round: this.#round, member, shown });
    });
    this.#tiles.set(member, tile);
    return tile;
  }

  /** As few columns as will put every canvas on the screen at once. */
  #fit(): void {
    const [count, width] = [this.#root.children.length, this.#root.clientWidth];
    const height = Math.max(innerHeight - this.#root.offsetTop - 84, 220);
    const side = (columns: number) =>
      Math.min((width + GAP) / columns, height / Math.ceil(count / columns) - CAPTION) - GAP;
    const sides = Array.from({ length: count }, (_, index) => side(index + 1));
    this.#root.style.setProperty("--tile", `${Math.floor(Math.max(...sides, SMALLEST))}px`);
  }
}

/** A small drawing is enlarged, or nobody would see it from the back of the room. */
function around(path: string): string {
  const pairs = [...path.matchAll(/(-?\d+) (-?\d+)/g)];
  const points = pairs.map(([, x, y]): Point => [Number(x), Number(y), 0]);
  const { left, top, side } = viewAround([{ points, open: false }]);
  return [left, top, side, side].join(" ");
}
