/** Draw, and the nearest drawings appear as you go. */

import { Board } from "../ink/board.ts";
import { search, showLookalikes } from "../ink/lookalikes.ts";
import type { Drawing } from "../ink/strokes.ts";
import { latestOnly } from "../ui/api.ts";
import { Memory } from "../ui/memory.ts";

const COUNT = 12;
const INTERVAL = 250; // Milliseconds. Any quicker, and they could not be looked at.

const memory = new Memory<Drawing>("explore");
const refresh = latestOnly(async () => {
  const rested = new Promise((resolve) => setTimeout(resolve, INTERVAL));
  showLookalikes(await search(board.drawing, COUNT), false);
  await rested;
});
const board = new Board({ change: refresh, settle: (drawing) => memory.keep(drawing) });

board.reset(memory.recall());
