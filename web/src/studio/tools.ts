/** The studio's tools. Each turns the drawing on the canvas into pictures. */

import { handDrawn, toStrokes } from "../ink/hand.ts";
import { CANVAS, type Drawing, span } from "../ink/strokes.ts";
import type { Drawn, Guesses, Morph } from "../server.ts";
import { post } from "../ui/api.ts";
import { knownWords, temperature, typedWord } from "./controls.ts";

/** The AI's ink, and the player's that it was added to. */
export interface Picture {
  word: string;
  given: Drawing;
  added: Drawing;
}

const SIDE_BY_SIDE = 6;
const LIKELY_WORDS = 4; // Of those side by side. The rest are surprises.
const MORPH_STEPS = 13;

async function finish(given: Drawing, word?: string): Promise<Picture> {
  const request = { strokes: toStrokes(given), word, canvas: [CANVAS, CANVAS] };
  const drawn = await post<Drawn>("finish", { ...request, temperature: temperature() });
  return { word: drawn.word, given, added: handDrawn(drawn.strokes, { by: "ai" }, span(given)[1]) };
}

function whole({ word, strokes }: Drawn): Picture {
  return { word, given: [], added: handDrawn(strokes, { by: "ai" }) };
}

async function redraw(drawing: Drawing, word?: string, correct = false): Promise<Picture> {
  const request = { strokes: toStrokes(drawing), word, correct, temperature: temperature() };
  return whole(await post<Drawn>("redraw", request));
}

function several(make: (index: number) => Promise<Picture>): Promise<Picture[]> {
  return Promise.all(Array.from({ length: SIDE_BY_SIDE }, (_, index) => make(index)));
}

function anyWord(): string | undefined {
  const words = knownWords();
  return words[Math.floor(Math.random() * words.length)];
}

async function manyWords(drawing: Drawing): Promise<Picture[]> {
  const request = { strokes: toStrokes(drawing), top: LIKELY_WORDS };
  const { guesses } = await post<Guesses>("guess", request);
  return several((index) => finish(drawing, guesses[index]?.word ?? anyWord()));
}

export const tools: Record<string, (drawing: Drawing) => Promise<Picture[]>> = {
  endings: (drawing) => several(() => finish(drawing, typedWord("#mine"))),
  words: manyWords,
  redraw: (drawing) => several(() => redraw(drawing, typedWord("#mine"))),
  other: (drawing) => several(() => redraw(drawing, typedWord("#other") ?? anyWord())),
  correct: (drawing) => several(() => redraw(drawing, typedWord("#mine"), true)),
};

/** From the pinned drawing to this one, or else from this one to the AI's own of another word. */
export async function morph(drawing: Drawing, pinned?: Drawing): Promise<Picture[]> {
  const mine = { strokes: toStrokes(drawing), word: typedWord("#mine") };
  const canvas = [CANVAS, CANVAS];
  const [first, last] = pinned
    ? [{ strokes: toStrokes(pinned), word: undefined }, mine]
    : [mine, await post<Drawn>("finish", { strokes: [], word: typedWord("#other"), canvas })];
  const { drawings } = await post<Morph>("morph", {
    first: first.strokes,
    last: last.strokes,
    words: [first.word ?? null, last.word ?? null],
    steps: MORPH_STEPS,
    temperature: temperature(),
  });
  return drawings.map(whole);
}
