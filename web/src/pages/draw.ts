/** Free drawing: no word and no clock, only guesses. */

import { Board } from "../ink/board.ts";
import { Link } from "../ink/link.ts";
import { acceptPictures } from "../ink/paper.ts";
import { offerSaving } from "../ink/save.ts";
import type { Drawing } from "../ink/strokes.ts";
import { connect } from "../ui/connection.ts";
import { Mascot } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { showGuesses } from "../ui/meter.ts";
import { text } from "../ui/text.ts";

const memory = new Memory<Drawing>("draw");
const mascot = new Mascot();
const socket = connect();
let bestGuess: string | undefined;

const link = new Link(socket, (guesses) => {
  bestGuess = guesses[0]?.word;
  showGuesses(guesses);
  if (bestGuess) mascot.consider(guesses);
  else mascot.say(text("invite"), "waiting");
});
const board = new Board({
  change: (drawing) => link.show(drawing),
  settle: (drawing) => memory.keep(drawing),
  full: () => mascot.say(text("full"), "sad"),
});

board.reset(memory.recall());
acceptPictures(board);
socket.on("connect", () => socket.emit("recall", {}, () => link.open()));
addEventListener("pagehide", () => memory.keep(board.drawing));
offerSaving(document, () => [board.drawing, bestGuess ?? "drawing"]);
