/** The studio: one drawing, and everything that sketch-rnn can make of it. */

import { Board } from "../ink/board.ts";
import { Link } from "../ink/link.ts";
import { acceptPictures } from "../ink/paper.ts";
import type { Drawing } from "../ink/strokes.ts";
import { Gallery } from "../studio/gallery.ts";
import { morph, tools } from "../studio/tools.ts";
import { connect } from "../ui/connection.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { label, text } from "../ui/text.ts";

const HESITATION = 650; // Milliseconds after a lift, in case another stroke is coming.
const NEEDS_NO_INK = ["endings", "words"];

const form = find<HTMLFormElement>("#workbench");
const note = find("#note");
const pin = find("#pin");
const memory = new Memory<Drawing>("studio");
const socket = connect();
const link = new Link(socket, ([best]) => {
  find<HTMLInputElement>("#mine").placeholder = best ? label(best.word) : text("anything");
});
let pinned: Drawing | undefined;
let waiting = 0;
let turn = 0;

const board = new Board({
  change: (drawing) => link.show(drawing),
  begin: () => clearTimeout(waiting),
  settle(drawing) {
    memory.keep(drawing);
    enable(pin, Boolean(pinned) || drawing.length > 0);
    clearTimeout(waiting);
    waiting = setTimeout(work, HESITATION);
  },
});
const gallery = new Gallery((drawing) => board.replace(drawing));

board.reset(memory.recall());
acceptPictures(board, (replaced) => {
  if (replaced) find<HTMLInputElement>("#mine").value = ""; // It was for the drawing before.
});
socket.on("connect", () => link.open());
// The morph's slider only looks through what is already drawn.
form.addEventListener("change", ({ target }) => target !== find("#between") && work());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void work();
});
onPress(pin, () => {
  pinned = pinned ? undefined : board.drawing;
  pin.setAttribute("aria-pressed", String(Boolean(pinned)));
  board.replace(pinned ? [] : board.drawing);
});

async function work(): Promise<void> {
  const mine = ++turn;
  const { drawing } = board;
  const chosen = find<HTMLInputElement>("[name=tool]:checked");
  const tool = tools[chosen.value];
  form.dataset.tool = chosen.value;
  write(note, text(chosen.value));
  if (!drawing.length && !NEEDS_NO_INK.includes(chosen.value)) {
    write(note, text(pinned && !tool ? "drawSecond" : "drawFirst"));
    return gallery.showCards([]);
  }
  try {
    const pictures = await (tool ? tool(drawing) : morph(drawing, pinned));
    if (mine !== turn) return;
    if (tool) gallery.showCards(pictures);
    else gallery.showPath(pictures);
  } catch (error) {
    if (mine === turn && error instanceof Error) write(note, error.message);
  }
}
