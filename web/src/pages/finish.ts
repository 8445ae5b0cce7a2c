/** Draw together: lift the pen, and the AI carries on. With a stolen palette, paint. */

import { named, toAdd } from "../ink/asking.ts";
import { Board } from "../ink/board.ts";
import { toStrokes } from "../ink/hand.ts";
import { Link } from "../ink/link.ts";
import { acceptPictures } from "../ink/paper.ts";
import { offerSaving } from "../ink/save.ts";
import { Scene, type Thing } from "../ink/scene.ts";
import { CANVAS, type Drawing } from "../ink/strokes.ts";
import { Suggestion } from "../ink/suggestion.ts";
import { boldest, stolenDish } from "../palette/paints.ts";
import type { Drawn, Guess } from "../server.ts";
import { knownWords, temperature } from "../studio/controls.ts";
import { post } from "../ui/api.ts";
import { connect } from "../ui/connection.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { Mascot } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { label, phrase, text, wordFor } from "../ui/text.ts";

const HESITATION = 650; // Milliseconds after a lift, in case another stroke is coming.
const SURE = 0.8;
/** These are how anything begins, however surely they are recognised. */
const SHAPES = ["circle", "hexagon", "line", "octagon", "square", "squiggle", "triangle", "zigzag"];

const search = find<HTMLInputElement>("#search");
const keep = find("#keep");
const adding = find<HTMLFormElement>("#adding");
const choices = [...document.querySelectorAll<HTMLElement>("#choices button")];
const painting = document.querySelector(".painting") !== null;
const blobs = painting ? stolenDish.recall() : undefined;
if (painting && !blobs) location.replace("/palette");
const memory = new Memory<Drawing>(painting ? "paint" : "finish");
const mascot = new Mascot();
const socket = connect();
const link = new Link(socket, showChoices);
let guesses: Guess[] = [];
/** What the AI last drew, and the thing that it is a part of, unless it is a new one. */
let offer: { word: string; thing?: Thing } | undefined;
/** What "Try another" does. */
let again: () => unknown = carryOn;
/** When the thing that the typed word was used for was begun. It is for no other thing. */
let wordBegan: number | undefined;
let waiting = 0;

const board = new Board({
  change: follow,
  begin: dismiss,
  lift() {
    waiting = setTimeout(() => carryOn(true), HESITATION);
  },
  settle(drawing) {
    dismiss();
    again = carryOn;
    memory.keep(drawing);
    if (!drawing.length && wordBegan !== undefined) forgetWord();
    mascot.say(text(drawing.length ? "yourTurn" : "invite"), "waiting");
  },
  undo: dismiss,
  full: () => mascot.say(text("full"), "sad"),
});
const suggestion = new Suggestion(board);
const scene = new Scene(board, {
  found: follow,
  select() {
    follow();
    void carryOn();
  },
});

board.reset(memory.recall());
if (blobs && !board.toolbox.brush.colour) board.toolbox.dip(boldest(blobs));
if (!painting) {
  acceptPictures(board, (replaced) => {
    if (replaced) forgetWord();
    void carryOn();
  });
}
socket.on("connect", () => link.open());
offerSaving(document, () => {
  const word = offer?.word ?? scene.things[0]?.word ?? "drawing";
  return [[...board.drawing, ...suggestion.drawing], scene.things.length > 1 ? "picture" : word];
});
onPress(keep, () => scene.add(suggestion.drawing, offer?.thing));
onPress(find("#another"), () => again());
find("#clear").addEventListener("click", forgetWord);
find("#wildness").addEventListener("change", () => again());
// Not "change", which also comes when the field loses the focus, as it does to Keep and Save.
search.addEventListener(
  "keydown",
  ({ key, isComposing }) => key === "Enter" && !isComposing && obey(),
);
search.addEventListener("input", (event) => {
  wordBegan = undefined;
  again = obey;
  const picked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
  if (picked && knownWords().includes(wordFor(search.value))) obey();
});
for (const choice of choices) {
  choice.addEventListener("click", () => {
    // A second tap hands the choice back to the AI.
    search.value = search.value === choice.textContent ? "" : choice.textContent;
    wordBegan = undefined;
    void carryOn();
  });
}
for (const chip of adding.querySelectorAll<HTMLButtonElement>(".chip")) {
  chip.addEventListener("click", () => add(chip.value));
}
adding.addEventListener("submit", (event) => {
  event.preventDefault();
  const { value } = find<HTMLInputElement>("#addition");
  void add(toAdd(value) ?? named(value));
  adding.reset();
});

function follow(): void {
  link.show(scene.inHand);
}

function forgetWord(): void {
  search.value = "";
  wordBegan = undefined;
}

function dismiss(): boolean {
  clearTimeout(waiting);
  enable(keep, false);
  offer = undefined;
  markChoice();
  return suggestion.dismiss();
}

/** Asked for a sun beside a house that is plainly a house, it draws a sun and leaves the house. */
function obey(): void {
  const [best] = guesses;
  const word = named(search.value);
  const whole = best && best.probability >= SURE && !SHAPES.includes(best.word);
  const other = word && !guesses.some((each) => each.word.toLowerCase() === word.toLowerCase());
  const addition = toAdd(search.value) ?? (whole && other ? word : "");
  if (addition) void add(addition).then((drew) => drew && forgetWord());
  else void carryOn();
}

/** `unasked` is for a lift, after which colouring is left alone. */
async function carryOn(unasked = false): Promise<void> {
  dismiss();
  again = carryOn;
  const thing = await suggestion.whileWanted(scene.current()).catch(mascot.regret);
  if (!thing || (unasked && thing.lines.at(-1) !== board.drawing.at(-1))) return;
  const times = thing.strokes.map(({ points }) => points[0]?.[2]);
  if (wordBegan !== undefined && !times.includes(wordBegan)) forgetWord();
  if (search.value) wordBegan = times[0];
  const word = toAdd(search.value) || !search.value.trim() ? undefined : named(search.value);
  const request = { strokes: toStrokes(thing.lines), word, avoid: thing.avoid };
  await draw("finish", { ...request, canvas: [CANVAS, CANVAS] }, thing);
}

function add(word: string): Promise<boolean> {
  dismiss();
  again = () => add(word);
  if (adding.matches(":popover-open")) adding.hidePopover();
  const colouring = new Set(scene.things.flatMap(({ strokes }) => strokes));
  for (const line of scene.things.flatMap(({ lines }) => lines)) colouring.delete(line);
  const among = toStrokes(board.drawing.filter((stroke) => !colouring.has(stroke)));
  return draw("scene/add", { word, among });
}

async function draw(endpoint: string, request: object, thing?: Thing): Promise<boolean> {
  const asked = post<Drawn>(endpoint, { ...request, temperature: temperature() });
  const drawn = await suggestion.whileWanted(asked).catch(mascot.regret);
  if (!drawn) return false;
  offer = { word: drawn.word, ...(thing ? { thing } : {}) };
  markChoice();
  const said = { word: phrase(drawn.word) };
  if (!drawn.strokes.length) {
    mascot.say(text("alreadyDone", said), "happy");
    return false;
  }
  enable(keep, true);
  mascot.say(text(thing ? "drawing" : "adding", said), "thinking");
  const paint = blobs && { colour: boldest(blobs, board.toolbox.brush.colour) };
  suggestion.draw(drawn.strokes, { by: "ai", ...paint }, () =>
    mascot.say(text("drew", said), "happy"),
  );
  return true;
}

function showChoices(latest: Guess[]): void {
  guesses = latest;
  choices.forEach((choice, rank) => {
    choice.hidden = !guesses[rank];
    write(choice, label(guesses[rank]?.word ?? ""));
  });
  markChoice();
}

function markChoice(): void {
  const chosen = offer?.thing && label(offer.word);
  for (const choice of choices) {
    choice.setAttribute("aria-pressed", String(choice.textContent === chosen));
  }
}
