/** My drawings: one that was just deleted leaves this tab's memory too. */

import { blankSheet, type Sketchbook } from "../play/game.ts";
import { Memory, remembered } from "../ui/memory.ts";

const round = new URLSearchParams(location.search).get("deleted");

for (const name of round ? remembered() : []) {
  const memory = new Memory<Partial<Sketchbook & { round: string }>>(name);
  const held = memory.recall();
  const index = held?.sheets?.findIndex((_, each) => `${held.game}.${each + 1}` === round) ?? -1;
  if (held?.sheets && index >= 0) {
    held.sheets[index] = blankSheet();
    memory.keep(held);
  } else if (held?.round === round) memory.keep(null); // A room's.
}
