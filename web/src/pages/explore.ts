/** Draw, and the nearest drawings appear as you go. */

import { Board } from "../ink/board.ts";
import { search, showLookalikes } from "../ink/lookalikes.ts";
import type { Drawing } from "../ink/strokes.ts";
import { Answers } from "../ui/answers.ts";
import { find, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";

const COUNT = 12;
const INTERVAL = 250; // Milliseconds. Any quicker, and they could not be looked at.
const NONE = { path: "", lookalikes: [] };

const memory = new Memory<Drawing>("explore");
const answers = new Answers(find("#lookalikes"), look, (message) => {
  showLookalikes(NONE, false);
  write(find("#problem"), message);
});
const board = new Board({
  change: () => answers.refresh(),
  settle: (drawing) => memory.keep(drawing),
});

board.reset(memory.recall());

async function look(current: () => boolean): Promise<void> {
  const rested = new Promise((resolve) => setTimeout(resolve, INTERVAL));
  const found = board.drawing.length ? await search(board.drawing, COUNT) : NONE;
  showLookalikes(board.drawing.length ? found : NONE, false);
  write(find("#problem"), "");
  if (!current()) await rested;
}
