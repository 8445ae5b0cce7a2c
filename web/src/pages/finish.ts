/** Draw together: lift the pen, and the AI carries on. With a stolen palette, paint. */

import { ask } from "../ink/artist.ts";
import { Board } from "../ink/board.ts";
import { Link } from "../ink/link.ts";
import { acceptPictures } from "../ink/paper.ts";
import { offerSaving } from "../ink/save.ts";
import type { Drawing } from "../ink/strokes.ts";
import { Suggestion } from "../ink/suggestion.ts";
import { Paints, stolenDish } from "../palette/paints.ts";
import type { Guess } from "../server.ts";
import { temperature, typedWord } from "../studio/controls.ts";
import { connect } from "../ui/connection.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { Mascot } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { label, phrase, text } from "../ui/text.ts";

const HESITATION = 650; // Milliseconds after a lift, in case another stroke is coming.

const search = find<HTMLInputElement>("#search");
const keep = find("#keep");
const choices = [...document.querySelectorAll<HTMLElement>("#choices button")];
const painting = document.querySelector("#paints") !== null;
const blobs = painting ? stolenDish.recall() : undefined;
if (painting && !blobs) location.replace("/palette");
const paints = blobs && new Paints(blobs);
const memory = new Memory<Drawing>(painting ? "paint" : "finish");
const mascot = new Mascot();
const socket = connect();
const link = new Link(socket, showChoices);
let word = ""; // What the AI last drew.
let waiting = 0;

const board = new Board({
  change: (drawing) => link.show(drawing),
  brush: () => paints?.player,
  begin: dismiss,
  lift() {
    waiting = setTimeout(carryOn, HESITATION);
  },
  settle(drawing) {
    dismiss();
    memory.keep(drawing);
    mascot.say(text(drawing.length ? "yourTurn" : "invite"), "waiting");
  },
  undo: dismiss,
  full: () => mascot.say(text("full"), "sad"),
});
const suggestion = new Suggestion(board);

board.reset(memory.recall());
if (!painting) {
  acceptPictures(board, (replaced) => {
    if (replaced) search.value = ""; // That word was for the drawing before.
    void carryOn();
  });
}
socket.on("connect", () => link.open());
offerSaving(document, () => [[...board.drawing, ...suggestion.drawing], word || "drawing"]);
onPress(keep, () => board.replace([...board.drawing, ...suggestion.drawing]));
onPress(find("#another"), carryOn);
find("#wildness").addEventListener("change", carryOn);
search.addEventListener("change", carryOn);
for (const choice of choices) {
  choice.addEventListener("click", () => {
    // A second tap hands the choice back to the AI.
    search.value = search.value === choice.textContent ? "" : choice.textContent;
    void carryOn();
  });
}

function dismiss(): boolean {
  clearTimeout(waiting);
  enable(keep, false);
  word = "";
  markChoice();
  return suggestion.dismiss();
}

async function carryOn(): Promise<void> {
  dismiss();
  const request = { word: typedWord("#search"), temperature: temperature() };
  const asked = link.flushed().then(() => ask(socket, "finish", request));
  const drawn = await suggestion.whileWanted(asked).catch(mascot.regret);
  if (!drawn) return;
  word = drawn.word;
  markChoice();
  const said = { word: phrase(word) };
  if (!drawn.strokes.length) return mascot.say(text("alreadyDone", said), "happy");
  enable(keep, true);
  mascot.say(text("drawing", said), "thinking");
  suggestion.draw(drawn.strokes, { by: "ai", ...paints?.ai }, () =>
    mascot.say(text("drew", said), "happy"),
  );
}

function showChoices(guesses: Guess[]): void {
  choices.forEach((choice, rank) => {
    choice.hidden = !guesses[rank];
    write(choice, label(guesses[rank]?.word ?? ""));
  });
  markChoice();
}

function markChoice(): void {
  for (const choice of choices) {
    choice.setAttribute("aria-pressed", String(choice.textContent === label(word)));
  }
}
