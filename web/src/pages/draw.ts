/** Free drawing: no word and no clock, only guesses, and a name for each thing. */

import { Board } from "../ink/board.ts";
import { Link } from "../ink/link.ts";
import { Naming } from "../ink/naming.ts";
import { acceptPictures } from "../ink/paper.ts";
import { offerSaving } from "../ink/save.ts";
import { Scene } from "../ink/scene.ts";
import type { Drawing } from "../ink/strokes.ts";
import type { Guess } from "../server.ts";
import { connect } from "../ui/connection.ts";
import { Mascot } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { showGuesses } from "../ui/meter.ts";
import { phrase, text } from "../ui/text.ts";

const MOST_SAID = 4; // More would not fit the speech bubble.

const list = new Intl.ListFormat(document.documentElement.lang);
const memory = new Memory<Drawing>("draw");
const mascot = new Mascot();
const socket = connect();
let guesses: Guess[] = [];

const link = new Link(socket, (latest) => {
  guesses = latest;
  showGuesses(guesses);
  remark();
});
const board = new Board({
  change: follow,
  settle: (drawing) => memory.keep(drawing),
  full: () => mascot.say(text("full"), "sad"),
});
const scene = new Scene(board, {
  found() {
    naming.update();
    follow();
    if (guesses.length) remark();
  },
  select: follow,
});
const naming = new Naming(scene, () => guesses.length && remark());

link.large = true;
board.reset(memory.recall());
acceptPictures(board);
socket.on("connect", () =>
  socket.emit("recall", {}, ({ words = [] }) => {
    naming.taught = words;
    scene.nameTaught(words.length > 0);
    link.open();
  }),
);
socket.on("seen", () => naming.start());
addEventListener("pagehide", () => memory.keep(board.drawing));
offerSaving(document, () => [
  board.drawing,
  scene.things.length > 1 ? "picture" : (guesses[0]?.word ?? "drawing"),
]);

function follow(): void {
  link.show(scene.inHand);
}

function remark(): void {
  const drawn = scene.things.filter(({ lines }) => lines.length);
  const words = [...new Set(drawn.flatMap(({ word, sure }) => (sure && word) || []))];
  const names = words.map(phrase);
  if (drawn.some(({ sure }) => !sure)) names.push(text("somethingElse"));
  const things = list.format(names.slice(-MOST_SAID));
  if (!board.drawing.length) mascot.say(text("invite"), "waiting");
  else if (names.length > 1 && scene.settled) mascot.say(text("several", { things }), "thinking");
  else mascot.consider(guesses);
}
