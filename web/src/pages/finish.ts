/** Draw together: lift the pen, and the AI carries on. With a stolen palette, paint. */

import { plainWish, wishIn } from "../ink/asking.ts";
import { Board } from "../ink/board.ts";
import { handDrawn, toStrokes } from "../ink/hand.ts";
import { Link } from "../ink/link.ts";
import { acceptPictures } from "../ink/paper.ts";
import { offerSaving } from "../ink/save.ts";
import { Scene, type Thing } from "../ink/scene.ts";
import { type Brush, CANVAS, type Drawing, span } from "../ink/strokes.ts";
import { Suggestion } from "../ink/suggestion.ts";
import { boldest, stolenDish } from "../palette/paints.ts";
import type { Drawn, Guess, Wished } from "../server.ts";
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
/** What the bubble says that the AI drew. An ending has its thing, and may have been asked for. */
let offer: { word: string; thing?: Thing; asked?: boolean } | undefined;
/** Additions are made in turn, so that each is clear of the one before. */
let additions: Promise<unknown> = Promise.resolve();
let clears = 0;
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
    invite();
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
onPress(keep, keepEnding);
find("#move").addEventListener("click", () => offer?.asked && keepEnding());
onPress(find("#another"), () => again());
find("#clear").addEventListener("click", () => {
  clears++;
  forgetWord();
});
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
  chip.addEventListener("click", () => add(plainWish(chip.value)));
}
adding.addEventListener("submit", async (event) => {
  event.preventDefault();
  adding.hidePopover();
  const wish = await wishIn(find<HTMLInputElement>("#addition").value).catch(mascot.regret);
  if (wish?.word && (await add(wish))) adding.reset();
});

function follow(): void {
  link.show(scene.inHand);
}

function forgetWord(): void {
  search.value = "";
  wordBegan = undefined;
}

function invite(): void {
  mascot.say(text(board.drawing.length ? "yourTurn" : "invite"), "waiting");
}

function keepEnding(): void {
  if (offer?.thing && suggestion.drawing.length) scene.extend(suggestion.drawing, offer.thing);
}

function dismiss(): boolean {
  clearTimeout(waiting);
  enable(keep, false);
  if (offer) invite();
  offer = undefined;
  markChoice();
  return suggestion.dismiss();
}

/** Asked for a sun beside a house that is plainly a house, it draws a sun and leaves the house. */
async function obey(): Promise<void> {
  const typed = search.value;
  const wish = await wishIn(typed).catch(mascot.regret);
  if (!wish) return;
  const [best] = guesses;
  const whole = best && best.probability >= SURE && !SHAPES.includes(best.word);
  const other = wish.word && !guesses.some(({ word }) => word === wish.word);
  if (!wish.new && !(whole && other)) return carryOn();
  if ((await add(wish)) && search.value === typed) forgetWord();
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
  const wish = await suggestion.whileWanted(wishIn(search.value)).catch(mascot.regret);
  if (!wish) return;
  const word = (!wish.new && wish.word) || undefined;
  const request = { strokes: toStrokes(thing.lines), word, avoid: thing.avoid };
  const asked = ask("finish", { ...request, canvas: [CANVAS, CANVAS] });
  const drawn = await suggestion.whileWanted(asked).catch(mascot.regret);
  if (!drawn) return;
  offer = { word: drawn.word, thing, asked: Boolean(word) };
  markChoice();
  const said = { word: phrase(drawn.word) };
  if (!drawn.strokes.length) return mascot.say(text("alreadyDone", said), "happy");
  enable(keep, true);
  mascot.say(text("drawing", said), "thinking");
  suggestion.draw(drawn.strokes, brush(word && wish.colour), () =>
    mascot.say(text("drew", said), "happy"),
  );
}

/** Say whether it was drawn. It takes the place of any strokes that it is `instead` of. */
function add(wish: Wished, instead: Drawing = []): Promise<boolean | undefined> {
  if (offer?.asked) keepEnding();
  dismiss();
  again = () => {}; // There is nothing to try another of yet.
  if (adding.matches(":popover-open")) adding.hidePopover();
  const before = clears;
  const added = additions
    .then(() => putDown(wish, instead, before))
    .catch((error) => {
      again = () => add(wish, instead);
      return mascot.regret(error);
    });
  additions = added;
  return added;
}

/** What was asked for is a part of the drawing at once, with no need of Keep. */
async function putDown(wish: Wished, instead: Drawing, clearsBefore: number): Promise<boolean> {
  await scene.current();
  if (instead.some((stroke) => !board.drawing.includes(stroke))) return false;
  const ignored = new Set(scene.things.flatMap(({ strokes }) => strokes));
  for (const line of scene.things.flatMap(({ lines }) => lines)) ignored.delete(line);
  const rest = () => board.drawing.filter((stroke) => !instead.includes(stroke));
  const among = toStrokes(rest().filter((stroke) => !ignored.has(stroke)));
  const things: Drawing[] = [];
  let word = wish.word;
  while (things.length < wish.times) {
    const drawn = await ask("scene/add", { word, among });
    const start = span(things.at(-1) ?? board.drawing)[1];
    things.push(handDrawn(drawn.strokes, brush(wish.colour), start));
    among.push(...drawn.strokes);
    word = drawn.word;
  }
  await board.lifted();
  if (clears !== clearsBefore) return false;
  if (offer?.asked) keepEnding();
  const kept = rest();
  scene.add(things, kept);
  const strokes = board.drawing.slice(kept.length);
  again = () => add(wish, strokes);
  offer = { word };
  const said = { word: wish.times > 1 ? `${label(word)} × ${wish.times}` : phrase(word) };
  mascot.say(text("adding", said), "thinking");
  suggestion.reveal(kept.length, () => mascot.say(text("added", said), "happy"));
  return true;
}

function ask(endpoint: string, request: object): Promise<Drawn> {
  return post<Drawn>(endpoint, { ...request, temperature: temperature() });
}

function brush(wished?: string | null): Brush {
  const colour = wished || (blobs && boldest(blobs, board.toolbox.brush.colour));
  return { by: "ai", ...(colour && { colour }) };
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
