/** All visible text comes from the page, where the server has translated it. */

import { find } from "./dom.ts";

function readMap(selector: string): Map<string, string> {
  return new Map(Object.entries(JSON.parse(find(selector).textContent)));
}

const messages = readMap("#messages");
let phrases: Map<string, string> | undefined; // Pages without drawings have none.

export function text(key: string, values: Record<string, string | number> = {}): string {
  return (messages.get(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** A word as it stands in a sentence: "a moon". */
export function phrase(word: string): string {
  phrases ??= readMap("#phrases");
  return phrases.get(word) ?? word;
}
