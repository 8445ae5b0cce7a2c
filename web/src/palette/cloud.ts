/** The RGB cube, with the picture's colours as dots and the dish as a sheet among them. */

import { type Colour, toHex } from "./blobs.ts";

const PIXELS = 640;
const ZOOM = 0.58 * PIXELS;
const CORNERS = Array.from(
  { length: 8 },
  (_, bits): Colour => [bits & 1, (bits >> 1) & 1, bits >> 2],
);
const TURNS: Record<string, [number, number]> = {
  ArrowLeft: [-15, 0],
  ArrowRight: [15, 0],
  ArrowUp: [0, -15],
  ArrowDown: [0, 15],
};

export class Cloud {
  readonly #canvas: HTMLCanvasElement;
  #dots: { colour: Colour; code: string; radius: number }[] = [];
  #yaw = -0.5;
  #pitch = 0.35;
  #frame = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    canvas.width = canvas.height = PIXELS;
    canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
      if (buttons) this.#turn(movementX, movementY);
    });
    canvas.addEventListener("keydown", (event) => {
      const turn = TURNS[event.key];
      if (!turn) return;
      event.preventDefault();
      this.#turn(...turn);
    });
  }

  show(picture: Colour[], dish: Colour[]): void {
    const dots = (colours: Colour[], radius: number) =>
      colours.map((colour) => ({ colour, code: toHex(colour), radius }));
    this.#dots = [...dots(picture, 1.7), ...dots(dish, 5)];
    this.#turn(0, 0);
  }

  #turn(across: number, down: number): void {
    this.#yaw += across / 120;
    this.#pitch = Math.min(Math.max(this.#pitch + down / 120, -1.5), 1.5);
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  #project([red, green, blue]: Colour): { x: number; y: number; depth: number } {
    const [sin, cos] = [Math.sin(this.#yaw), Math.cos(this.#yaw)];
    const x = (red - 0.5) * cos + (blue - 0.5) * sin;
    const away = (blue - 0.5) * cos - (red - 0.5) * sin;
    const y = (green - 0.5) * Math.cos(this.#pitch) - away * Math.sin(this.#pitch);
    const depth = (green - 0.5) * Math.sin(this.#pitch) + away * Math.cos(this.#pitch);
    return { x: PIXELS / 2 + ZOOM * x, y: PIXELS / 2 - ZOOM * y, depth };
  }

  #paint(): void {
    this.#frame = 0;
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, PIXELS, PIXELS);
    context.beginPath();
    CORNERS.forEach((corner, bits) => {
      for (const axis of [1, 2, 4]) {
        const [from, to] = [this.#project(corner), this.#project(CORNERS[bits | axis] ?? corner)];
        context.moveTo(from.x, from.y);
        context.lineTo(to.x, to.y);
      }
    });
    context.strokeStyle = "#8888";
    context.stroke();
    const corners = CORNERS.map((colour) => ({ colour, code: toHex(colour), radius: 7 }));
    const dots = [...this.#dots, ...corners].map((dot) => ({
      ...dot,
      ...this.#project(dot.colour),
    }));
    for (const { x, y, code, radius } of dots.sort((a, b) => a.depth - b.depth)) {
      context.fillStyle = code;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}
