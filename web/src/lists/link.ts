/** A list in a link. It goes in the fragment, which has room for it and reaches no server's log. */

import type { List } from "./shelf.ts";

export function toFragment({ name, text }: List): string {
  const fields = new URLSearchParams(name ? { name, words: text } : { words: text });
  // Chat programs take a full stop or the like at the end of a link for part of the sentence.
  return `#${fields}`.replace(/[-_.*+]$/, (last) =>
    last === "+" ? "%20" : `%${last.charCodeAt(0).toString(16)}`,
  );
}

export function fromFragment(fragment: string): List | undefined {
  const fields = new URLSearchParams(fragment.slice(1));
  const text = fields.get("words");
  return text ? { name: fields.get("name") ?? "", text, draft: false } : undefined;
}
