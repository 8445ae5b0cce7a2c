/** The controls that the pages on which the AI draws share. */

import { find } from "../ui/dom.ts";
import { wordFor } from "../ui/text.ts";

export function temperature(): number {
  return find<HTMLInputElement>("#wildness").valueAsNumber;
}

/** What was typed in a word field, or nothing, which leaves the choice to the AI. */
export function typedWord(selector: string): string | undefined {
  return wordFor(find<HTMLInputElement>(selector).value.trim()) || undefined;
}

export function knownWords(): string[] {
  return [...find<HTMLDataListElement>("#words").options].map(({ value }) => wordFor(value));
}
