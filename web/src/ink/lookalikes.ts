/** The gallery's nearest drawings, each with the player's own laid over it if that is wanted. */

import type { Lookalikes } from "../server.ts";
import { post } from "../ui/api.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";
import { toStrokes } from "./hand.ts";
import { linesOf } from "./lines.ts";
import type { Drawing } from "./strokes.ts";

export async function search(drawing: Drawing, count: number, word?: string): Promise<Lookalikes> {
  return post("lookalikes", { strokes: toStrokes(await linesOf(drawing)), count, word });
}

export function showLookalikes({ path, lookalikes }: Lookalikes, overlaid: boolean): void {
  const items = lookalikes.map((each) => {
    const item = stamp("#lookalike");
    item.querySelector(".theirs")?.setAttribute("d", each.path);
    item.querySelector(".yours")?.setAttribute("d", overlaid ? path : "");
    write(find(".word", item), label(each.word));
    return item;
  });
  find("#lookalikes ol").replaceChildren(...items);
  const credits = new Set(lookalikes.map(({ credit }) => text(credit)));
  write(find("#lookalikes .credits"), [...credits].join(" · "));
}
