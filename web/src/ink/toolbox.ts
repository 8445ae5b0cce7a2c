/** The controls beside a board: which tool is in the hand, and the pen's colour and width. */

import { type Blob, toHex } from "../palette/blobs.ts";
import { Dish } from "../palette/dish.ts";
import { stolenDish } from "../palette/paints.ts";
import { find } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { type Brush, PEN_WIDTH } from "./strokes.ts";

export type Tool = "pen" | "eraser" | "move";

const GAP = 8; // CSS pixels between the tray and its button, or the window's edge.

export class Toolbox {
  readonly #kit = find("#kit");
  readonly #tray = find("#tray");
  readonly #move = document.querySelector<HTMLElement>("#move");
  readonly #memory = new Memory<Brush>("pen");
  #brush: Brush = {};
  #tool: Tool = "pen";

  constructor() {
    const tray = this.#tray;
    const blobs = stolenDish.recall();
    if (blobs) this.#offer(blobs);
    // A click, since picking the colour that is already picked should take up the pen again.
    tray.addEventListener("click", ({ target }) => this.#choose(target));
    for (const name of ["input", "change"]) {
      tray.addEventListener(name, (event) => {
        event.stopPropagation(); // The board may be in a form, whose settings these are not.
        this.#choose(event.target);
      });
    }
    tray.addEventListener("beforetoggle", () => requestAnimationFrame(() => this.#place()));
    new ResizeObserver(() => this.#place()).observe(tray);
    addEventListener("resize", () => this.close());
    find("#pens").addEventListener("click", () => this.#tool === "move" && this.take("pen"));
    this.#move?.addEventListener("click", () => this.take(this.#tool === "move" ? "pen" : "move"));
    if (!find("#colours").hidden) this.#brush = this.#memory.recall() ?? {};
    this.take("pen");
  }

  get tool(): Tool {
    return this.#tool;
  }

  /** What is plain is left out, so that it follows the theme. */
  get brush(): Brush {
    return this.#brush;
  }

  take(tool: Tool): void {
    const { colour = "", width = PEN_WIDTH } = this.#brush;
    const chosen: Record<string, string> = { hand: tool, colour, width: String(width) };
    this.#tool = tool;
    for (const radio of this.#tray.querySelectorAll<HTMLInputElement>("[type=radio]")) {
      radio.checked = radio.value === chosen[radio.name];
    }
    for (const each of [this.#kit, find("#board")]) each.dataset.hand = tool;
    for (const each of [this.#kit, this.#tray]) each.style.setProperty("--pen", colour);
    this.#move?.setAttribute("aria-pressed", String(tool === "move"));
  }

  dip(colour: string): void {
    this.#change(colour, this.#brush.width);
    this.take("pen");
  }

  close(): void {
    if (this.#tray.matches(":popover-open")) this.#tray.hidePopover();
  }

  #choose(target: EventTarget | null): void {
    if (!(target instanceof HTMLInputElement)) return;
    if (target.name === "hand") this.take(target.value as Tool);
    else if (target.name === "width") {
      this.#change(this.#brush.colour, Number(target.value));
      this.take(this.#tool === "eraser" ? "eraser" : "pen");
    } else this.dip(target.value);
  }

  #change(colour: string | undefined, width = PEN_WIDTH): void {
    this.#brush = { ...(colour ? { colour } : {}), ...(width === PEN_WIDTH ? {} : { width }) };
    this.#memory.keep(this.#brush);
  }

  #offer(blobs: Blob[]): void {
    const dish = new Dish(find("#blends canvas"), (colour) => this.dip(toHex(colour)));
    find("#blends").addEventListener("toggle", () => dish.show(blobs), { once: true });
    this.#tray.querySelectorAll<HTMLInputElement>("#pots input").forEach((pot, index) => {
      pot.value = toHex(blobs[index] ?? []);
      pot.parentElement?.querySelector("circle")?.setAttribute("fill", pot.value);
    });
    find("#stolen-paints").hidden = false;
  }

  /** Under its button if there is room, since the canvas is above. */
  #place(): void {
    const { left, top, bottom } = this.#kit.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = this.#tray;
    const under = bottom + GAP + offsetHeight <= innerHeight;
    style.left = `${Math.max(Math.min(left, innerWidth - offsetWidth - GAP), GAP)}px`;
    style.top = `${under ? bottom + GAP : Math.max(top - offsetHeight - 1.5 * GAP, GAP)}px`;
  }
}
