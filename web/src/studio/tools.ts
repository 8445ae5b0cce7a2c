/** The studio's tools. Each turns one thing on the canvas into pictures. */

import { carried } from "../ink/edit.ts";
import { handDrawn, toStrokes } from "../ink/hand.ts";
import type { Focus, Thing } from "../ink/scene.ts";
import { type Box, boxAround, CANVAS, type Drawing, span } from "../ink/strokes.ts";
import type { Drawn, Guesses, Morph } from "../server.ts";
import { post } from "../ui/api.ts";
import { phrase, text } from "../ui/text.ts";
import { knownWords, temperature, typedWord } from "./controls.ts";

/** The AI's ink, and the player's that it was added to. Together they take the thing's place. */
export interface Picture {
  word: string;
  given: Drawing;
  added: Drawing;
}

export interface Outcome {
  pictures: Picture[];
  /** In place of the tool's own description. */
  note?: string;
}

const SIDE_BY_SIDE = 6;
const LIKELY_WORDS = 4; // Of those side by side. The rest are surprises.
const MORPH_STEPS = 13;
const SIZE = [CANVAS, CANVAS];

async function finish({ strokes, lines, avoid }: Focus, word?: string): Promise<Picture> {
  const request = { strokes: toStrokes(lines), word, canvas: SIZE, avoid };
  const drawn = await post<Drawn>("finish", { ...request, temperature: temperature() });
  const added = handDrawn(drawn.strokes, { by: "ai" }, span(strokes)[1]);
  return { word: drawn.word, given: strokes, added };
}

async function redraw(thing: Focus, word?: string, correct = false): Promise<Picture> {
  const request = { strokes: toStrokes(thing.lines), word, correct, temperature: temperature() };
  const drawn = await post<Drawn>("redraw", request);
  return { word: drawn.word, given: [], added: keptClear(inPenOf(thing, drawn), thing) };
}

function inPenOf({ lines: [first] }: Thing, { strokes }: Drawn): Drawing {
  const { colour, width } = first ?? {};
  return handDrawn(strokes, { by: "ai", ...(colour && { colour }), ...(width && { width }) });
}

/** A drawing that would run into another thing, or off the canvas, shrinks into the thing's box. */
function keptClear(drawing: Drawing, { lines, avoid }: Focus): Drawing {
  const [box, own] = [boxAround(drawing), boxAround(lines)];
  const clear = avoid.every((other) => overlap(other, own) || !overlap(other, box));
  if (clear && box.every((edge) => edge >= 0 && edge <= CANVAS)) return drawing;
  const [width, height] = [box[2] - box[0], box[3] - box[1]];
  const zoom = Math.min((own[2] - own[0] + 1) / (width + 1), (own[3] - own[1] + 1) / (height + 1));
  const [left, top] = [(own[0] + own[2] - zoom * width) / 2, (own[1] + own[3] - zoom * height) / 2];
  const within: Box = [left, top, left + zoom * width, top + zoom * height];
  return drawing.map((stroke) => carried(stroke, box, within));
}

function overlap(one: Box, other: Box): boolean {
  return one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];
}

async function several(make: (index: number) => Promise<Picture>): Promise<Outcome> {
  const made = Array.from({ length: SIDE_BY_SIDE }, (_, index) => make(index));
  return { pictures: await Promise.all(made) };
}

function anyWord(): string | undefined {
  const words = knownWords();
  return words[Math.floor(Math.random() * words.length)];
}

/** A drawing that is finished has no endings, so it gets redrawings, and a note that says so. */
async function endings(thing: Focus): Promise<Outcome> {
  const { pictures } = await several(() => finish(thing, typedWord("#mine")));
  const changed = pictures.filter(({ added }) => added.length);
  if (changed.length) return { pictures: changed };
  const word = pictures[0]?.word ?? "";
  const note = text("finished", { word: phrase(word) });
  return { ...(await several(() => redraw(thing, word))), note };
}

async function manyWords(thing: Focus): Promise<Outcome> {
  const request = { strokes: toStrokes(thing.lines), top: LIKELY_WORDS + SIDE_BY_SIDE };
  const words = (await post<Guesses>("guess", request)).guesses.map(({ word }) => word);
  const likely = words.splice(0, LIKELY_WORDS);
  return several(async (index) => {
    const picture = await finish(thing, likely[index] ?? anyWord());
    return picture.added.length ? picture : finish(thing, words.shift() ?? anyWord());
  });
}

export const tools: Record<string, (thing: Focus) => Promise<Outcome>> = {
  endings,
  words: manyWords,
  redraw: (thing) => several(() => redraw(thing, typedWord("#mine"))),
  other: (thing) => several(() => redraw(thing, typedWord("#other") ?? anyWord())),
  correct: (thing) => several(() => redraw(thing, typedWord("#mine"), true)),
};

/** From the pinned thing to this one, or else from this one to the AI's own of another word. */
export async function morph(thing: Focus, pinned?: Thing): Promise<Outcome> {
  const mine = { ...thing, word: typedWord("#mine") };
  const [first, last]: [Thing, Thing] = pinned ? [pinned, mine] : [mine, await ownDrawing()];
  const { drawings } = await post<Morph>("morph", {
    first: toStrokes(first.lines),
    last: toStrokes(last.lines),
    words: [first.word ?? null, last.word ?? null],
    steps: MORPH_STEPS,
    temperature: temperature(),
  });
  // The two ends keep their pens and their colouring.
  const pictures = drawings.map((drawn, step): Picture => {
    const nearer = 2 * step < drawings.length ? first : last;
    const ink = step && step < drawings.length - 1 ? inPenOf(nearer, drawn) : nearer.strokes;
    return {
      word: drawn.word,
      given: [],
      added: ink === mine.strokes ? ink : keptClear(ink, thing),
    };
  });
  return { pictures };
}

async function ownDrawing(): Promise<Thing> {
  const request = { strokes: [], word: typedWord("#other"), canvas: SIZE };
  const { word, strokes } = await post<Drawn>("finish", request);
  const lines = handDrawn(strokes, { by: "ai" });
  return { word, lines, strokes: lines };
}
