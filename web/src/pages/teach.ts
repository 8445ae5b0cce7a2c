/** Collect drawings of a new word, and have the server learn it. */

import { Board } from "../ink/board.ts";
import { toStrokes } from "../ink/hand.ts";
import { Replay } from "../ink/replay.ts";
import type { Drawing } from "../ink/strokes.ts";
import { post } from "../ui/api.ts";
import { enable, find, onPress, stamp, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { knows, text } from "../ui/text.ts";

const form = find("#lesson");
const field = find<HTMLInputElement>("#new-word");
const { fewest, most, suggested = "", format } = form.dataset;
const memory = new Memory<{ word: string; examples: Drawing[] }>("teach");
let examples = memory.recall()?.examples ?? [];
let changing = false;
const board = new Board({ change: offer });

field.value = memory.recall()?.word ?? "";
board.reset();
list();

field.addEventListener("input", () => {
  // Said at once, rather than after ten drawings.
  write(find("#problem"), knows(field.value) ? text("known") : "");
  memory.keep({ word: field.value, examples });
});
onPress(find("#add"), () => {
  examples = [...examples, board.drawing];
  board.reset();
  list();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (examples.length < Number(fewest)) return;
  const words = { [field.value]: examples.map(toStrokes) };
  if (await change("taught", { format: Number(format), words }, "#problem")) {
    memory.keep({ word: "", examples: [] });
  }
});
find<HTMLInputElement>("#import").addEventListener("change", function () {
  if (this.files?.[0]) void change("taught", this.files[0]);
  this.value = "";
});
for (const button of document.querySelectorAll<HTMLElement>("[data-forget]")) {
  button.addEventListener("click", () => change("taught/forget", { word: button.dataset.forget }));
}

/** The server's page lists the words, so a change that works ends in a reload. */
async function change(name: string, payload: object, problem = "#list-problem"): Promise<boolean> {
  if (changing) return false;
  changing = true;
  for (const each of ["#problem", "#list-problem"]) write(find(each), "");
  write(find("#count"), text("learning"));
  enable(find("#learn"), false);
  const done = await post(name, payload).catch(({ message }) => write(find(problem), message));
  changing = Boolean(done);
  if (done) setTimeout(() => location.reload());
  else list();
  return Boolean(done);
}

function offer(): void {
  enable(find("#add"), board.drawing.length > 0 && examples.length < Number(most));
}

function list(): void {
  memory.keep({ word: field.value, examples });
  write(find("#count"), text("count", { count: examples.length, suggested }));
  enable(find("#learn"), examples.length >= Number(fewest));
  offer();
  const items = examples.map((drawing) => {
    const item = stamp("#example");
    new Replay(find<HTMLCanvasElement>("canvas", item)).play(drawing, 0);
    item.addEventListener("click", () => {
      examples = examples.filter((each) => each !== drawing);
      list();
    });
    return item;
  });
  find("#examples").replaceChildren(...items);
}
