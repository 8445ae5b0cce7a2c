/** Browser storage that may be blocked or full, in which case the page goes on without it. */

const STORAGES = ["sessionStorage", "localStorage"] as const;
const PREFIX = "inkling.";
const STAMP = `${PREFIX}forgotten`;

/** "Delete all my data" sets this cookie anew. What was stored under another value is deleted. */
const stamp = () => /(?:^|; )forgotten=([^;]*)/.exec(document.cookie)?.[1] ?? "";
let known = stamp();
let closed = false;

erase((storage) => (storage.getItem(STAMP) ?? "") !== known);

/** Whether the player has deleted everything since this page last looked. */
export function forgotten(): boolean {
  return closed || stamp() !== known;
}

/** Delete all that is stored. A page that is `leaving` stores nothing more on its way out. */
export function forgetEverything(leaving: boolean): void {
  [known, closed] = [stamp(), leaving];
  // Another tab may have stored something in the shared storage since the deletion.
  erase((storage) => storage === sessionStorage || storage.getItem(STAMP) !== stamp());
}

/** The names of all that this tab remembers. */
export function remembered(): string[] {
  try {
    return keysOf(sessionStorage).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export class Memory<T> {
  readonly #key: string;
  readonly #storage: (typeof STORAGES)[number];

  /** Session storage lasts through a reload, and belongs to one tab. */
  constructor(name: string, storage: (typeof STORAGES)[number] = "sessionStorage") {
    this.#key = PREFIX + name;
    this.#storage = storage;
  }

  recall(): T | undefined {
    try {
      return JSON.parse(window[this.#storage].getItem(this.#key) ?? "") ?? undefined;
    } catch {
      return undefined;
    }
  }

  keep(value: T | null): void {
    try {
      if (!forgotten()) window[this.#storage].setItem(this.#key, JSON.stringify(value));
    } catch (error) {
      console.warn("This will not outlast a reload.", error);
    }
  }
}

function erase(outdated: (storage: Storage) => boolean): void {
  try {
    for (const storage of STORAGES.map((name) => window[name]).filter(outdated)) {
      for (const key of keysOf(storage)) storage.removeItem(key);
      storage.setItem(STAMP, stamp());
    }
  } catch {
    // Storage that is blocked holds nothing.
  }
}

function keysOf(storage: Storage): string[] {
  return Object.keys(storage).filter((key) => key.startsWith(PREFIX));
}
