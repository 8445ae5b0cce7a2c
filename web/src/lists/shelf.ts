/** The lists that this browser keeps: saved ones, and drafts of whatever was typed and not saved. */

import { Memory } from "../ui/memory.ts";

export interface List {
  name: string;
  text: string;
  draft: boolean;
}

const memory = new Memory<List[]>("lists", "localStorage");

/** Newest first. They are read afresh each time, since another tab may have changed them. */
export function kept(): List[] {
  return memory.recall() ?? [];
}

export function same(one: List, other: List): boolean {
  return one.name === other.name && one.text === other.text && one.draft === other.draft;
}

export function isKept(list: List): boolean {
  return kept().some((each) => same(each, list));
}

/** A list has no id, so two tabs that edit one draft end up with a draft each. */
export function replace(outdated: List[], added?: List): void {
  const gone = added ? [...outdated, added] : outdated;
  const rest = kept().filter((each) => !gone.some((other) => same(each, other)));
  memory.keep(added ? [added, ...rest] : rest);
}
