/** Draw a circle, and hear which way you went round. The figures below it are plain HTML. */

import { Board } from "../ink/board.ts";
import { toStrokes } from "../ink/hand.ts";
import { linesOf } from "../ink/lines.ts";
import type { Direction } from "../server.ts";
import { Answers } from "../ui/answers.ts";
import { post } from "../ui/api.ts";
import { find, write } from "../ui/dom.ts";
import { percent, text } from "../ui/text.ts";

const [heading, company] = [find("#way"), find("#company")];
const question = heading.textContent;
const figures = company.dataset.clockwise?.split(" ").map(Number);

const answers = new Answers(find("#circled"), judge, (message) => say(question, message));
const board = new Board({ settle: () => answers.refresh() });
board.reset();

/** The newest line is the one that is judged. Colouring in is no line. */
async function judge(current: () => boolean): Promise<void> {
  const strokes = toStrokes((await linesOf(board.drawing)).slice(-1));
  if (!strokes.length) return say(question);
  const { way, cornered } = await post<Direction>("loop", { strokes });
  if (!current()) return;
  if (way) say(text(way), figures && howCommon(way, figures));
  else say(text(cornered ? "cornered" : "noLoop"));
}

function say(verdict: string, detail = ""): void {
  write(heading, verdict);
  write(company, detail);
}

function howCommon(way: string, [value = 0, low = 0, high = 0, count = 0]: number[]): string {
  const shares = way === "clockwise" ? [value, low, high] : [1 - value, 1 - high, 1 - low];
  const [share = "", from = "", to = ""] = shares.map((each) => percent.format(each));
  return text("company", { share, low: from, high: to, count: count.toLocaleString() });
}
