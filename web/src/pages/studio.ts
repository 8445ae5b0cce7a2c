/** The studio: one thing of a picture, and everything that sketch-rnn can make of it. */

import { Board } from "../ink/board.ts";
import { acceptPictures } from "../ink/paper.ts";
import { freePin } from "../ink/pins.ts";
import { Replay } from "../ink/replay.ts";
import { Scene, type Thing } from "../ink/scene.ts";
import type { Drawing } from "../ink/strokes.ts";
import { typedWord } from "../studio/controls.ts";
import { Gallery } from "../studio/gallery.ts";
import { Naming } from "../studio/naming.ts";
import { morph, type Picture, tools } from "../studio/tools.ts";
import { Answers } from "../ui/answers.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { text } from "../ui/text.ts";

const HESITATION = 650; // Milliseconds after a lift, in case another stroke is coming.
const NEEDS_NO_INK = ["endings", "words"];

const form = find<HTMLFormElement>("#workbench");
const note = find("#tip");
const pin = find("#pin");
const thumbnail = new Replay(find<HTMLCanvasElement>("#pinned canvas"));
const memory = new Memory<Drawing>("studio");
const pinMemory = new Memory<{ pinned?: Thing | undefined }>("studio.pinned");
let pinned = pinMemory.recall()?.pinned;
/** The strokes that the pictures on show were made from. */
let source: Drawing = [];
let waiting = 0;

const answers = new Answers(find("#offered"), work, (message) => {
  gallery.showCards([]);
  write(note, message);
});
const board = new Board({
  begin: () => clearTimeout(waiting),
  settle(drawing) {
    memory.keep(drawing);
    enable(pin, Boolean(pinned) || drawing.length > 0);
    answers.expect();
    clearTimeout(waiting);
    waiting = setTimeout(() => answers.refresh(), HESITATION);
  },
});
const scene = new Scene(board, { select: () => answers.refresh() });
const naming = new Naming();
const gallery = new Gallery(use, others);

board.reset(memory.recall());
if (pinned) find<HTMLInputElement>("[name=tool][value=morph]").checked = true;
showPinned();
acceptPictures(board, (replaced) => replaced && naming.forget());
// The morph's slider only looks through what is already drawn, and the pens change no picture.
find(".outcome").addEventListener("change", ({ target }) => {
  form.dataset.tool = chosenTool();
  if (target !== find("#between")) void answers.refresh();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void answers.refresh();
});
onPress(pin, () => (pinned ? unpin() : pinThing().catch(({ message }) => write(note, message))));

function chosenTool(): string {
  return find<HTMLInputElement>("[name=tool]:checked", find(".outcome")).value;
}

async function work(current: () => boolean): Promise<void> {
  const thing = await scene.current();
  const name = chosenTool();
  const tool = tools[name];
  naming.follow(thing);
  const awaitsSecond = pinned && !tool && (!thing.lines.length || sameInk(thing, pinned));
  if (awaitsSecond || (!thing.lines.length && !NEEDS_NO_INK.includes(name))) {
    write(note, text(awaitsSecond ? "drawSecond" : "drawFirst"));
    return gallery.showCards([]);
  }
  const outcome = await (tool ? tool(thing) : morph(thing, pinned));
  if (!current()) return;
  source = thing.strokes;
  write(note, outcome.note ?? text(pinned && !tool ? "morphPinned" : name));
  if (tool) gallery.showCards(outcome.pictures);
  else gallery.showPath(outcome.pictures);
}

/** Taken from the board as it is now, so that nothing drawn since the pictures came is lost. */
function others(): Drawing {
  return board.drawing.filter((stroke) => !source.includes(stroke));
}

function use({ given, added }: Picture): void {
  const together = freePin(board.drawing);
  const thing = [...given, ...added].map((stroke) => ({ ...stroke, pin: together }));
  board.replace([...others(), ...thing]);
  source = thing;
}

function sameInk(one: Thing, other: Thing): boolean {
  const points = ({ lines }: Thing) => JSON.stringify(lines.map((stroke) => stroke.points));
  return points(one) === points(other);
}

/** A thing that is alone leaves the canvas, to make room for the second. */
async function pinThing(): Promise<void> {
  const thing = await scene.current();
  if (pinned || !thing.lines.length) return;
  naming.follow(thing);
  pinned = { strokes: thing.strokes, lines: thing.lines, word: typedWord("#mine") };
  showPinned();
  if (thing.rest.length) void answers.refresh();
  else board.replace([]);
}

function unpin(): void {
  const strokes = pinned?.strokes ?? [];
  pinned = undefined;
  showPinned();
  if (board.drawing.length) void answers.refresh();
  else board.replace(strokes);
}

function showPinned(): void {
  pinMemory.keep({ pinned });
  form.dataset.tool = chosenTool();
  pin.setAttribute("aria-pressed", String(Boolean(pinned)));
  find("#pinned").hidden = !pinned;
  thumbnail.play(pinned?.strokes ?? [], 0);
}
