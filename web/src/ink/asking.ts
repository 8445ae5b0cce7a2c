/** What a player types to the artist: a word, or "add" and a word. */

import { knownWords } from "../studio/controls.ts";
import { phrase, text, wordFor } from "../ui/text.ts";

/** The word for a name, with or without its article. */
export function named(typed: string): string {
  const said = typed.trim().toLowerCase();
  return knownWords().find((word) => phrase(word).toLowerCase() === said) ?? wordFor(typed.trim());
}

/** The word in "add a tree". */
export function toAdd(typed: string): string | undefined {
  const [before = "", after = ""] = text("add", { word: "\n" }).split("\n");
  const said = typed.trim().toLowerCase();
  const fits = said.startsWith(before) && said.endsWith(after);
  return (fits && named(said.slice(before.length, said.length - after.length))) || undefined;
}
