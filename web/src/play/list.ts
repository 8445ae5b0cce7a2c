/** The list that a game is played with, which comes in the address's fragment. */

import { fromFragment, toFragment } from "../lists/link.ts";
import { Memory } from "../ui/memory.ts";

/** A change of language drops the fragment, so the tab remembers it. */
export function listInPlay(): string[] {
  const memory = new Memory<string>("list-in-play");
  const text = fromFragment(location.hash)?.text ?? memory.recall() ?? "";
  memory.keep(text);
  addEventListener("hashchange", () => location.reload());
  if (!text.trim()) location.replace("/lists");
  return text.split("\n");
}

/** For a list that can't be played. Its own page says why, and offers a room and the packs. */
export function editList(lines: string[]): void {
  const name = fromFragment(location.hash)?.name ?? "";
  location.replace(`/lists${toFragment({ name, text: lines.join("\n"), draft: false })}`);
}

/** A short name for a list, under which its game is remembered. */
export function digest(lines: string[]): number {
  const add = (sum: number, letter: string) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0;
  return [...lines.join("\n")].reduce(add, 0);
}
