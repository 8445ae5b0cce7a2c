/** The AI's ink over a board. It is no part of the drawing, and no guess sees it, until kept. */

import type { Board } from "./board.ts";
import { handDrawn, type Strokes } from "./hand.ts";
import { ownPace, Playback } from "./replay.ts";
import { type Brush, type Drawing, span } from "./strokes.ts";

const LONGEST = 6000; // Milliseconds.

export class Suggestion {
  readonly #board: Board;
  readonly #playback = new Playback();
  #drawing: Drawing = [];
  #turn = 0;
  #revealing = false;

  constructor(board: Board) {
    this.#board = board;
  }

  /** All of it, even while it is still being drawn. */
  get drawing(): Drawing {
    return this.#drawing;
  }

  /** Wait for something, and give nothing if the player has moved on meanwhile. */
  async whileWanted<T>(answer: Promise<T>): Promise<T | undefined> {
    const turn = ++this.#turn;
    await Promise.allSettled([answer]);
    return turn === this.#turn ? answer : undefined;
  }

  draw(strokes: Strokes, brush: Brush, done?: () => void): void {
    this.#drawing = handDrawn(strokes, brush, span(this.#board.drawing)[1]);
    this.#playback.play(this.#drawing, ownPace(this.#drawing, LONGEST), (part, time) => {
      this.#board.overlay(part);
      if (time === Infinity) done?.();
    });
  }

  /** Act out the drawing of the board's strokes from number `first`, which are on it already. */
  reveal(first: number, done: () => void): void {
    const strokes = this.#board.drawing.slice(first);
    this.#revealing = true;
    this.#board.preview(this.#board.drawing.slice(0, first));
    this.#playback.play(strokes, ownPace(strokes, LONGEST), (part, time) => {
      if (time < Infinity) return this.#board.overlay(part);
      this.#stop();
      done();
    });
  }

  /** Stop at once, and say whether there was anything to take away. */
  dismiss(): boolean {
    const shown = this.#drawing.length > 0;
    this.#turn++;
    this.#stop();
    return shown;
  }

  #stop(): void {
    this.#playback.stop();
    this.#drawing = [];
    this.#board.overlay([]);
    if (this.#revealing) this.#board.preview();
    this.#revealing = false;
  }
}
