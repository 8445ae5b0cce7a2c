/** The large model's names for the things in a picture, which replace the small model's. */

import type { Guess, Guesses } from "../server.ts";
import { latestOnly, post } from "../ui/api.ts";
import { WORTH_SAYING } from "../ui/mascot.ts";
import { learn } from "../ui/text.ts";
import { toStrokes } from "./hand.ts";
import type { Scene, Thing } from "./scene.ts";

const MOST_NAMED = 12; // The newest.

export class Naming {
  /** The large model knows nothing of these, so a thing that has one keeps it. */
  taught: string[] = [];
  readonly #scene: Scene;
  readonly #renamed: () => void;
  readonly #words = new Map<string, Guess | undefined>();
  readonly #ask = latestOnly(() => this.#askAboutAll());
  #on = false;

  constructor(scene: Scene, renamed: () => void) {
    this.#scene = scene;
    this.#renamed = renamed;
  }

  /** Call once the server has shown that it has the large model. */
  start(): void {
    if (this.#on) return;
    this.#on = true;
    this.update();
  }

  update(): void {
    if (!this.#on) return;
    this.#apply();
    void this.#ask();
  }

  #things(): Thing[] {
    const open = ({ word, lines }: Thing) => lines.length && !this.taught.includes(word ?? "");
    return this.#scene.things.filter(open).slice(-MOST_NAMED);
  }

  #apply(): void {
    for (const thing of this.#things()) {
      const best = this.#words.get(shapeOf(thing));
      if (best) this.#scene.rename(thing, best.word, best.probability);
    }
  }

  async #askAboutAll(): Promise<void> {
    for (;;) {
      const thing = this.#things().findLast((each) => !this.#words.has(shapeOf(each)));
      if (!thing) return;
      const request = { strokes: toStrokes(thing.lines), top: 1, large: true };
      const { guesses, names = {} } = await post<Guesses>("guess", request);
      const [best] = guesses.filter(({ probability }) => probability >= WORTH_SAYING);
      learn(names);
      this.#words.set(shapeOf(thing), best);
      this.#apply();
      this.#renamed();
    }
  }
}

/** It stays the same when the thing is moved. */
function shapeOf({ lines }: Thing): string {
  const [left = 0, top = 0] = lines[0]?.points[0] ?? [];
  const outline = lines.map(({ points }) => {
    const [x = 0, y = 0] = points.at(-1) ?? [];
    return [points.length, Math.round(x - left), Math.round(y - top)];
  });
  return outline.join(" ");
}
