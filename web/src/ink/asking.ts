/** What a player types to the artist: a word, or a request such as "add two red birds". */

import type { Wished } from "../server.ts";
import { knownWords } from "../studio/controls.ts";
import { post } from "../ui/api.ts";
import { wordFor } from "../ui/text.ts";

export function plainWish(word: string): Wished {
  return { word, new: false, colour: null, times: 1 };
}

/** Rejects with an error that is fit to show. */
export async function wishIn(typed: string): Promise<Wished> {
  const word = wordFor(typed.trim());
  return !word || knownWords().includes(word) ? plainWish(word) : post("wish", { typed });
}
