/** The three best guesses, as bars that move with the pen. */

import type { Guess } from "../server.ts";
import { find, write } from "./dom.ts";
import { label, percent } from "./text.ts";

let latest: { guesses: Guess[]; wanted?: string } = { guesses: [] };
let won = false;

export function showGuesses(guesses: Guess[], wanted?: string): void {
  latest = { guesses, wanted };
  // The model that gave the win may not be the one that guessed last. Its word then stands alone.
  const overruled = won && wanted && guesses[0] && guesses[0].word !== wanted;
  const shown = overruled ? [{ word: wanted, probability: 1 }] : guesses;
  document.querySelectorAll<HTMLElement>("#meter li").forEach((row, rank) => {
    const guess = shown[rank];
    row.classList.toggle("empty", !guess);
    row.classList.toggle("wanted", guess !== undefined && guess.word === wanted);
    row.style.setProperty("--share", String(guess?.probability ?? 0));
    write(find(".word", row), label(guess?.word ?? ""));
    write(find(".chance", row), guess ? (overruled ? "✓" : percent.format(guess.probability)) : "");
  });
}

/** Say whether the wanted word has been recognised. */
export function showWon(recognised: boolean): void {
  won = recognised;
  showGuesses(latest.guesses, latest.wanted);
}
