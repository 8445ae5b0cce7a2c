/** Draw a circle, and hear which way you went round. The figures below it are plain HTML. */

import { Board } from "../ink/board.ts";
import { toStrokes } from "../ink/hand.ts";
import type { Direction } from "../server.ts";
import { post } from "../ui/api.ts";
import { find, write } from "../ui/dom.ts";
import { percent, text } from "../ui/text.ts";

const company = find("#company");
const figures = company.dataset.clockwise?.split(" ").map(Number);

const board = new Board({
  async lift() {
    const strokes = toStrokes(board.drawing.slice(-1));
    const answer = await post<Direction>("loop", { strokes }).catch(console.error);
    if (!answer) return;
    write(find("#way"), text(answer.way ?? "noLoop"));
    write(company, answer.way && figures ? howCommon(answer.way, figures) : "");
  },
});
board.reset();

function howCommon(way: string, [value = 0, low = 0, high = 0, count = 0]: number[]): string {
  const shares = way === "clockwise" ? [value, low, high] : [1 - value, 1 - high, 1 - low];
  const [share = "", from = "", to = ""] = shares.map((each) => percent.format(each));
  return text("company", { share, low: from, high: to, count: count.toLocaleString() });
}
