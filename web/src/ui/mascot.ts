/** Inkling itself: it watches the pen, and says what it sees. */

import type { Guess } from "../server.ts";
import { find, write } from "./dom.ts";
import { phrase, text } from "./text.ts";
import { speak } from "./voice.ts";

export type Mood = "waiting" | "thinking" | "happy" | "sad";

const READING_TIME = 800; // Milliseconds that a guess stays up before the next replaces it.
const GLANCE = 5; // How far the pupils move, in the mascot's own units.
export const WORTH_SAYING = 0.05;
const SURE = 0.85;
const SMALLEST_TEXT = 10; // Pixels.

export class Mascot {
  hushed = false;
  readonly #body = find("#companion .mascot");
  readonly #speech = find("#speech");
  #saidAt = -Infinity;
  #timer = 0;

  constructor() {
    document.addEventListener("pointermove", ({ clientX, clientY }) => {
      const { x, y, width, height } = this.#body.getBoundingClientRect();
      const angle = Math.atan2(clientY - y - height / 2, clientX - x - width / 2);
      this.#body.style.setProperty("--glance-x", `${GLANCE * Math.cos(angle)}px`);
      this.#body.style.setProperty("--glance-y", `${GLANCE * Math.sin(angle)}px`);
    });
  }

  say(line: string, mood: Mood): void {
    clearTimeout(this.#timer);
    this.#body.dataset.mood = mood;
    if (line === this.#speech.textContent) return;
    write(this.#speech, line);
    shrinkToFit(this.#speech);
    if (!this.hushed) speak(line, mood !== "thinking");
    this.#saidAt = mood === "thinking" ? performance.now() : -Infinity;
  }

  /** For a request that failed: `.catch(mascot.regret)`. */
  readonly regret = ({ message }: Error): undefined => void this.say(message, "sad");

  /** Remark on the guesses, as soon as the last remark has had time to be read. */
  consider(guesses: Guess[]): void {
    clearTimeout(this.#timer);
    const wait = Math.max(this.#saidAt + READING_TIME - performance.now(), 0);
    this.#timer = setTimeout(() => this.say(remark(guesses), "thinking"), wait);
  }
}

/** The bubble keeps its height, and a list's label may be long. */
function shrinkToFit(bubble: HTMLElement): void {
  bubble.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(bubble).fontSize);
  while (bubble.scrollHeight > bubble.clientHeight && --size >= SMALLEST_TEXT) {
    bubble.style.fontSize = `${size}px`;
  }
}

function remark([first, second]: Guess[]): string {
  if (!first || first.probability < WORTH_SAYING) return text("unsure");
  const words = { first: phrase(first.word), second: phrase(second?.word ?? "") };
  if (first.probability > SURE) return text("sure", words);
  return text(second && second.probability > first.probability / 8 ? "either" : "one", words);
}
