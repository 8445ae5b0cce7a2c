/** A name on each thing, and a frame round the chosen one by which to move, resize or remove it. */

import { find, stamp, write } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";
import type { Board } from "./board.ts";
import { carried, fitted, holds, sizeOf, touches } from "./edit.ts";
import { handlePlaces } from "./handles.ts";
import { pinned } from "./pins.ts";
import { followPointer, type Pen } from "./pointer.ts";
import type { Thing } from "./scene.ts";
import {
  type Box,
  boxAround,
  CANVAS,
  type Drawing,
  PEN_WIDTH,
  type Point,
  type Stroke,
} from "./strokes.ts";

interface Listeners {
  select(thing: Thing): void;
  /** An edit is done. `thing` is the one that was edited, unless it was removed. */
  commit(drawing: Drawing, things: Thing[], thing?: Thing): void;
}

// All in canvas units.
const REACH = 40; // How far from its ink a tap still picks a thing.
const TAP = 12; // A press that moves less only picks.
const SMALLEST = 40;
const NUDGE = 24;
const WIDEST = 200; // The server's limit for a pen.
const HANDLE = 17; // A handle's radius, in CSS pixels.
const ZOOMS: Record<string, number> = { "+": 1.15, "=": 1.15, "-": 1 / 1.15 };
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-NUDGE, 0],
  ArrowRight: [NUDGE, 0],
  ArrowUp: [0, -NUDGE],
  ArrowDown: [0, NUDGE],
};

export class Arranger {
  readonly #board: Board;
  readonly #listeners: Listeners;
  readonly #root = find("#things");
  readonly #frame = find("#frame");
  readonly #canvas = find<HTMLCanvasElement>("#board canvas");
  #things: Thing[] = [];
  #chosen: Thing | undefined;
  /** Until the player picks the chosen thing it has no handles, so a first tap only picks. */
  #picked = false;
  /** The drawing that the things were found in. They are not to be edited in any other. */
  #of: Drawing | undefined;

  constructor(board: Board, listeners: Listeners) {
    this.#board = board;
    this.#listeners = listeners;
    const moving = this.#dragging(
      (point) => this.#at(point),
      (box, by) => fitted(box, by, 1),
    );
    const resizing = this.#dragging(() => this.#chosen, stretched);
    followPointer(this.#canvas, moving, this.#root);
    followPointer(this.#canvas, resizing, find("#resize"));
    find("#remove").addEventListener("click", ({ detail }) => this.#remove(!detail));
    new ResizeObserver(() => this.#ready && this.#showFrame()).observe(this.#canvas);
    this.#root.addEventListener("keydown", (event) => this.#key(event));
    for (const name of ["focusin", "click"]) {
      this.#root.addEventListener(name, ({ target }) => {
        const thing = this.#things[[...this.#root.children].indexOf(target as Element)];
        if (thing) listeners.select(thing);
      });
    }
  }

  show(things: Thing[], chosen: Thing | undefined, picked = this.#picked): void {
    this.#picked = picked;
    [this.#things, this.#chosen, this.#of] = [things, chosen, this.#board.drawing];
    // The buttons are reused, so that the one with the focus keeps it through an edit.
    const buttons = this.#root.children;
    while (buttons.length > things.length) buttons[things.length]?.remove();
    things.forEach((thing, index) => {
      const button = (buttons[index] as HTMLElement) ?? this.#root.appendChild(stamp("#thing"));
      write(find("span", button), nameOf(thing));
      button.classList.toggle("unnamed", !thing.word);
      button.setAttribute("aria-pressed", String(thing === chosen));
      put(button, boxAround(thing.strokes));
    });
    this.#root.setAttribute("aria-busy", "false");
    this.#showFrame();
  }

  #showFrame(): void {
    this.#frame.hidden = !this.#chosen;
    this.#frame.classList.toggle("picked", this.#picked);
    if (this.#chosen) this.#putFrame(boxAround(this.#chosen.strokes), this.#board.drawing);
  }

  #putFrame(box: Box, ink: Drawing): void {
    put(this.#frame, box);
    if (!this.#picked) return;
    const radius = (HANDLE * CANVAS) / this.#canvas.clientWidth;
    handlePlaces(box, ink, radius).forEach(([x, y], index) => {
      put(find(index ? "#resize" : "#remove"), [x, y, x, y]);
    });
  }

  /** The drawing has changed, and its things are not known yet. */
  wait(): void {
    this.#root.setAttribute("aria-busy", "true");
    this.#frame.hidden = true;
  }

  get #ready(): boolean {
    return this.#of === this.#board.drawing;
  }

  /** The smallest thing that the point is on or in. */
  #at(point: Point): Thing | undefined {
    const under = this.#things
      .map((thing) => ({ thing, box: boxAround(thing.strokes) }))
      .filter(({ box }) => holds(box, point, REACH))
      .sort((first, second) => area(first.box) - area(second.box))
      .map(({ thing }) => thing);
    return (
      under.find(({ lines }) => lines.some((each) => touches(each, point, REACH / 2))) ?? under[0]
    );
  }

  #dragging(
    grab: (point: Point) => Thing | undefined,
    reshape: (box: Box, by: [number, number], from: Point) => Box,
  ): Pen {
    let held: { thing: Thing; from: Point; to?: Box } | undefined;
    const drop = () => {
      held = undefined;
      this.#board.preview();
      if (this.#ready) this.show(this.#things, this.#chosen);
    };
    return {
      down: (from) => {
        const thing = this.#ready ? grab(from) : undefined;
        held = thing && { thing, from };
      },
      move: (points) => {
        const [x = 0, y = 0] = points.at(-1) ?? [];
        if (!held || !this.#ready) return;
        const by: [number, number] = [x - held.from[0], y - held.from[1]];
        if (!held.to && Math.hypot(...by) < TAP) return;
        if (!held.to) this.#board.begin();
        held.to = reshape(boxAround(held.thing.strokes), by, held.from);
        const moved = carry(held.thing, held.to);
        this.#board.preview(this.#board.drawing.map((stroke) => moved.get(stroke) ?? stroke));
        this.#putFrame(held.to, []);
        put(this.#button(held.thing) ?? this.#frame, held.to);
      },
      up: () => {
        const { thing, to } = held ?? {};
        drop();
        if (!thing || !this.#things.includes(thing)) return;
        const button = this.#button(thing);
        if (to) this.#edit(thing, to);
        else this.#listeners.select(thing);
        button?.focus({ preventScroll: true });
      },
      discard: drop,
    };
  }

  #button(thing: Thing): HTMLElement | undefined {
    return this.#root.children[this.#things.indexOf(thing)] as HTMLElement | undefined;
  }

  #key(event: KeyboardEvent): void {
    const [thing, by, zoom] = [this.#chosen, ARROWS[event.key], ZOOMS[event.key]];
    if (!thing || event.ctrlKey || event.metaKey || event.altKey) return;
    const box = boxAround(thing.strokes);
    if (by) this.#edit(thing, fitted(box, by, 1));
    else if (zoom) this.#edit(thing, zoomed(box, zoom));
    else if (event.key === "Delete" || event.key === "Backspace") this.#remove(true);
    else return;
    event.preventDefault();
  }

  /** The keyboard goes on to the next thing. A finger does not, or a double tap might remove two. */
  #remove(byKey: boolean): void {
    if (!this.#chosen || !this.#ready) return;
    this.#edit(this.#chosen);
    if (!this.#things.length) this.#board.toolbox.take("pen");
    const next = byKey && this.#chosen && this.#button(this.#chosen);
    (next || this.#canvas).focus({ preventScroll: true });
  }

  /** Put the thing in a box, or remove it. All are pinned, so that those that now overlap stay apart. */
  #edit(edited: Thing, to?: Box): void {
    if (!this.#ready) return;
    const left = this.#things.filter((thing) => to || thing !== edited);
    const after = pinned(left, this.#board.drawing);
    for (const [stroke, moved] of to ? carry(edited, to) : []) {
      after.set(stroke, { ...moved, pin: after.get(stroke)?.pin ?? 0 });
    }
    const update = (strokes: Drawing) => strokes.flatMap((stroke) => after.get(stroke) ?? []);
    const things = left.map((x) => ({ ...x, strokes: update(x.strokes), lines: update(x.lines) }));
    this.#listeners.commit(update(this.#board.drawing), things, things[left.indexOf(edited)]);
  }
}

/** Lines keep their width. Colouring's goes with the size, so that it still fills them. */
function carry({ strokes, lines }: Thing, to: Box): Map<Stroke, Stroke> {
  const [from, outline] = [boxAround(strokes), new Set(lines)];
  const zoom = sizeOf(to) / sizeOf(from) || 1;
  return new Map(
    strokes.map((stroke) => {
      const width = Math.min(Math.max((stroke.width ?? PEN_WIDTH) * zoom, 1), WIDEST);
      return [stroke, { ...carried(stroke, from, to), ...(outline.has(stroke) ? {} : { width }) }];
    }),
  );
}

function nameOf({ word, sure, lines }: Thing): string {
  if (!word) return text(lines.length ? "something" : "background");
  return sure ? label(word) : text("perhaps", { word: label(word) });
}

/** It grows as the handle is pulled away from it, on whichever side the handle had room. */
function stretched(box: Box, [byX, byY]: [number, number], [x, y]: Point): Box {
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  const [left, above] = [x < box[0], y < box[1]];
  const to = zoomed(box, 1 + ((left ? -byX : byX) + (above ? -byY : byY)) / (width + height));
  return fitted(to, [left ? box[2] - to[2] : 0, above ? box[3] - to[3] : 0], 1);
}

function zoomed(box: Box, zoom: number): Box {
  const size = sizeOf(box);
  return size ? fitted(box, [0, 0], Math.max(zoom, Math.min(SMALLEST / size, 1))) : box;
}

function area([left, top, right, bottom]: Box): number {
  return (right - left + REACH) * (bottom - top + REACH);
}

function put(element: HTMLElement, box: Box): void {
  ["left", "top", "right", "bottom"].forEach((side, index) => {
    element.style.setProperty(`--${side}`, `${(100 * (box[index] ?? 0)) / CANVAS}cqw`);
  });
}
