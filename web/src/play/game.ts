/** What the browser adds to the server's game: the ink and the thoughts. */

import type { Drawing } from "../ink/strokes.ts";

export interface Thought {
  word: string;
  time: number;
}

/** One round's drawing. Times are on the same clock as its points. */
export interface Sheet {
  drawing: Drawing;
  /** What the AI added when asked to finish it. */
  ending?: Drawing;
  thoughts: Thought[];
  startedAt?: number;
}

export interface Sketchbook {
  game?: string;
  sheets: Sheet[];
  showingResults: boolean;
  over?: boolean;
}

const FLEETING = 300; // Milliseconds. A thought replaced sooner is not worth listing.

export function blankSheet(): Sheet {
  return { drawing: [], thoughts: [] };
}

export function now(): number {
  return Math.round(performance.timeOrigin + performance.now());
}

export function think(sheet: Sheet, word: string, time: number): void {
  const last = sheet.thoughts.at(-1);
  if (last && last.word !== word && time - last.time < FLEETING) sheet.thoughts.pop();
  if (sheet.thoughts.at(-1)?.word !== word) sheet.thoughts.push({ word, time });
}
