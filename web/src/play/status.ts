/** The strip above the canvas: the rounds so far, the score and the clock. */

import type { GameView } from "../server.ts";
import { runClock } from "../ui/clock.ts";
import { find, write } from "../ui/dom.ts";
import { label, phrase, text } from "../ui/text.ts";
import { dateOf } from "./daily.ts";

const LONG_WORD = 12; // Letters.
const TWO_LINES = 20;

export function showStatus(game: GameView): void {
  const number = game.rounds.length;
  const date = game.day ? dateOf(game.day, "short") : "";
  write(find("#progress"), text("progress", { number, length: game.length }));
  write(find("#day"), date && text("daily", { date }));
  write(find("#score"), text("score", { score: game.score }));
  const pips = Array.from({ length: game.mode === "streak" ? 0 : game.length }, (_, index) => {
    const pip = document.createElement("i");
    pip.className = game.rounds[index]?.outcome ?? (index < number ? "current" : "");
    return pip;
  });
  find("#pips").replaceChildren(...pips);
  runClock(game.remaining, game.seconds, game.running);
}

export function showPrompt(word: string): void {
  find("#word").dataset.word = word;
  find("#word").classList.toggle("long", label(word).length > LONG_WORD);
  find("#word").classList.toggle("longer", label(word).length > TWO_LINES);
  write(find("#word"), phrase(word));
}
