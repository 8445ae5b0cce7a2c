/** The three best guesses, as bars that move with the pen. */

import type { Guess } from "../server.ts";
import { find, write } from "./dom.ts";
import { label, percent } from "./text.ts";

export function showGuesses(guesses: Guess[], wanted?: string): void {
  document.querySelectorAll<HTMLElement>("#meter li").forEach((row, rank) => {
    const guess = guesses[rank];
    row.classList.toggle("empty", !guess);
    row.classList.toggle("wanted", guess !== undefined && guess.word === wanted);
    row.style.setProperty("--share", String(guess?.probability ?? 0));
    write(find(".word", row), label(guess?.word ?? ""));
    write(find(".chance", row), guess ? percent.format(guess.probability) : "");
  });
}
