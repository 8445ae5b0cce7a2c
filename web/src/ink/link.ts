/** Keeps the server's copy of the ink equal to the browser's, and brings back its guesses. */

import type { Guess, Refusal, Seen } from "../server.ts";
import { call, type Socket } from "../ui/connection.ts";
import { learn } from "../ui/text.ts";
import { countPoints, type Drawing, sharedStrokes, wireInk } from "./strokes.ts";

const INTERVAL = 100; // Milliseconds between batches.
const AFTER_REFUSAL = 500;
const OVERDUE = 2000;
const MAX_BATCH = 2000;
const LIFT_POINTS = 2; // A pen that lifts after a pause adds so many, and changes nothing.

/** `written` says that the ink spells the round's word out. */
type OnGuesses = (guesses: Guess[], written?: boolean) => void;

export class Link {
  /** Ink has gone unanswered, which shows a dead connection sooner than the socket can. */
  onOverdue: (() => void) | undefined;
  /** The large model gave no verdict on a drawing that only it can judge. */
  onUnseen: ((refusal: Refusal) => void) | undefined;
  /** Outside a round, whether to have the large model's guesses too. */
  large = false;
  readonly #socket: Socket;
  readonly #onGuesses: OnGuesses;
  #drawing: Drawing = [];
  #round: string | undefined;
  #open = false;
  /** The server has, or is about to have, this many of our points. */
  #sent = 0;
  /** The server holds something that we have since taken back. */
  #stale = false;
  #busy = false;
  /** How many points the large model last looked at. */
  #seenAt: number | undefined;
  #onFlushed: (() => void)[] = [];

  constructor(socket: Socket, onGuesses: OnGuesses) {
    this.#socket = socket;
    this.#onGuesses = onGuesses;
    socket.on("disconnect", () => this.close());
    socket.on("seen", (seen) => this.#takeSecondLook(seen));
    socket.on("unseen", ({ round, refusal }) => round === this.#round && this.onUnseen?.(refusal));
  }

  close(): void {
    this.#open = false;
  }

  /** Send everything again: after connecting, and for each new round. */
  open(round?: string): void {
    this.#round = round;
    this.#open = true;
    this.#rewind(0);
    void this.#pump();
  }

  show(drawing: Drawing): void {
    const shared = sharedStrokes(this.#drawing, drawing);
    if (shared < this.#drawing.length) this.#rewind(countPoints(drawing.slice(0, shared)));
    this.#drawing = drawing;
    void this.#pump();
  }

  /** Resolves once the server holds all the ink. */
  flushed(): Promise<void> {
    return new Promise((resolve) => {
      this.#onFlushed.push(resolve);
      void this.#pump();
    });
  }

  /** It is shown unless the ink that it is about was taken back, or is of another round. */
  #takeSecondLook({ round, count, guesses, names, written }: Seen): void {
    learn(names);
    if (!this.#open || (round ?? undefined) !== this.#round) return;
    if (this.#stale || count > this.#sent) return;
    this.#seenAt = count;
    this.#onGuesses(guesses, written);
  }

  #rewind(count: number): void {
    this.#sent = Math.min(this.#sent, count);
    this.#stale = true;
    this.#seenAt = undefined;
  }

  /** A pen that is held still repeats its last point, which can wait until it moves or lifts. */
  #hasNews(): boolean {
    const unsent = countPoints(this.#drawing) - this.#sent;
    if (unsent <= 0) return false;
    const stroke = this.#drawing.at(-1);
    if (!stroke?.open || unsent >= stroke.points.length) return true;
    const [last, ...later] = stroke.points.slice(-unsent - 1);
    return later.some(([x, y]) => x !== last?.[0] || y !== last[1]);
  }

  async #pump(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    while (this.#open && (this.#stale || this.#hasNews())) {
      const interval = pause(INTERVAL);
      await ((await this.#send()) ? interval : pause(AFTER_REFUSAL));
    }
    this.#busy = false;
    if (this.#open) for (const resolve of this.#onFlushed.splice(0)) resolve();
  }

  async #send(): Promise<boolean> {
    const from = this.#sent;
    const ink = wireInk(this.#drawing, from, MAX_BATCH);
    this.#sent += ink.points.length;
    this.#stale = false;
    const large = this.large || undefined;
    const overdue = setTimeout(() => this.onOverdue?.(), OVERDUE);
    const ack = await call(this.#socket, "ink", { ...ink, round: this.#round, large });
    clearTimeout(overdue);
    if (!ack.guesses) this.#rewind(Math.min(from, ack.count ?? from));
    // It may be about an older drawing, or one that the large model has since seen better.
    else if (!this.#stale && this.#sent > (this.#seenAt ?? -Infinity) + LIFT_POINTS) {
      this.#onGuesses(ack.guesses);
    }
    return Boolean(ack.guesses);
  }
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
