/** All visible text comes from the page, where the server has translated it. */

import type { Name } from "../server.ts";
import { byRule } from "./articles.ts";

/** The server's code for the page's language. */
export const language = document.documentElement.dataset.language ?? "en";

const maps = new Map<string, Map<string, string>>();

/** Words that did not come with the page: the large model's, and a list's. */
const learned = new Map<string, Name>();

export function learn(names: Record<string, Name>): void {
  for (const [word, name] of Object.entries(names)) learned.set(word, name);
}

/** A list's own names, which come before the page's. */
const listed = new Map<string, Name>();

export function callAsListed(names: Record<string, Name>): void {
  listed.clear();
  for (const [word, name] of Object.entries(names)) listed.set(word, name);
}

function lookUp(id: string): Map<string, string> {
  const source = () => JSON.parse(document.getElementById(id)?.textContent ?? "{}");
  const map = maps.get(id) ?? new Map(Object.entries<string>(source()));
  maps.set(id, map);
  return map;
}

export function text(key: string, values: Record<string, string | number> = {}): string {
  const line = lookUp("messages").get(key);
  return line?.replace(/\{(\w+)\}/g, (_, name) => String(values[name])) ?? key;
}

export function says(key: string): boolean {
  return lookUp("messages").has(key);
}

/** A word by itself, in the page's language. */
export function label(word: string): string {
  const own = listed.get(word)?.label ?? lookUp("labels").get(word);
  return own ?? learned.get(word)?.label ?? word;
}

/** A word as it stands in a sentence: "a moon". */
export function phrase(word: string): string {
  const own = listed.get(word)?.phrase ?? lookUp("phrases").get(word);
  return own ?? learned.get(word)?.phrase ?? byRule(word);
}

/** The server's word for what somebody typed or picked in the page's language. */
export function wordFor(typed: string): string {
  return [...lookUp("labels")].find(([, name]) => name === typed.trim())?.[0] ?? typed;
}

/** A secret word's blanks, which the server sends for every language. */
export function blanksOf(blanks: Record<string, string>): string {
  return blanks[language] ?? "";
}

export const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

export function knows(typed: string): boolean {
  const wanted = wordFor(typed).trim().toLowerCase();
  return [...lookUp("phrases").keys()].some((word) => word.toLowerCase() === wanted);
}
