/** Collect drawings of a new word, and have the server learn it. */

import { Board } from "../ink/board.ts";
import { toStrokes } from "../ink/hand.ts";
import { linesOf } from "../ink/lines.ts";
import type { Drawing } from "../ink/strokes.ts";
import type { Lessons, WordStatus } from "../server.ts";
import { Examples, type Kept } from "../teach/examples.ts";
import { Answers } from "../ui/answers.ts";
import { explain, post } from "../ui/api.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { Memory } from "../ui/memory.ts";
import { text } from "../ui/text.ts";

const PATIENCE = 10_000; // Milliseconds.

const form = find("#lesson");
const field = find<HTMLInputElement>("#new-word");
const [problem, listProblem, news] = [find("#problem"), find("#list-problem"), find("#news")];
const limit = (name: string) => Number(form.dataset[name]);
const names = new Intl.ListFormat(document.documentElement.lang);
const memory = new Memory<Kept & { word: string; drawing?: Drawing }>("teach");
const recalled = memory.recall();
let already = 0; // Drawings that the word in the field was taught with before.
let learning = false;

const examples = new Examples(recalled ?? { examples: [] }, update);
const board = new Board({ settle: update });
const status = new Answers(find("#already"), checkWord, (message) => write(problem, message));
const list = new Answers(find("#lessons"), listWords, (message) => write(listProblem, message));

field.value = recalled?.word ?? "";
board.reset(recalled?.drawing);
void status.refresh();

field.addEventListener("input", () => {
  update();
  void status.refresh();
});
onPress(find("#add"), add);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!learning) void learn();
});
find<HTMLInputElement>("#import").addEventListener("change", function () {
  if (this.files?.[0]) void importFile(this.files[0]);
  this.value = "";
});
find("#lessons").addEventListener("click", async ({ target }) => {
  const word = target instanceof HTMLElement && target.dataset.forget;
  if (word && (await change(listProblem, () => post("taught/forget", { word }))))
    void status.refresh();
});

function add(): void {
  examples.add(board.drawing);
  board.reset();
}

function canAdd(): boolean {
  return board.drawing.length > 0 && examples.all.length < limit("most");
}

function lacking(): number {
  return Math.max(limit("fewest") - already, 1) - examples.all.length - Number(canAdd());
}

function update(): void {
  memory.keep({ ...examples.kept, word: field.value, drawing: board.drawing });
  const count = { count: examples.all.length, suggested: limit("suggested") };
  write(find("#count"), text(learning ? "learning" : "count", count));
  enable(find("#add"), canAdd());
  enable(find("#learn"), !learning && lacking() <= 0);
}

/** Said at once, rather than after ten drawings. */
async function checkWord(current: () => boolean): Promise<void> {
  const word = field.value.trim();
  const path = `/api/taught/status?${new URLSearchParams({ word })}`;
  const found: Partial<WordStatus> = word ? await (await get(path)).json() : {};
  if (!current()) return;
  already = found.drawings ?? 0;
  write(problem, found.known ? text("knownWord") : "");
  write(find("#already"), already ? text("already", { count: already }) : "");
  update();
}

async function learn(): Promise<void> {
  if (lacking() > 0) return write(problem, text("tooFew", { count: lacking() }));
  if (canAdd()) add();
  const [word, sent] = [field.value, examples.all];
  learning = true;
  update();
  const done = await change(problem, async () => {
    const words = { [word]: (await Promise.all(sent.map(linesOf))).map(toStrokes) };
    return post<Lessons>("taught", { format: limit("format"), words });
  });
  learning = false;
  if (!done) return update();
  // What was drawn meanwhile is more of the same word.
  const more = examples.all.some((each) => !sent.includes(each)) || board.drawing.length > 0;
  if (field.value === word && !more) field.value = "";
  examples.learned(sent);
  void status.refresh();
  report(done);
}

async function importFile(file: File): Promise<void> {
  const answer = change(listProblem, () => post<Lessons>("taught", file));
  write(news, text("learning"));
  const done = await answer;
  if (!done) return write(news, "");
  void status.refresh();
  report(done);
}

function report({ words, known }: Lessons): void {
  const left = known.length ? text("leftOut", { words: names.format(known) }) : "";
  write(news, `${text("learned", { words: names.format(words) })} ${left}`.trim());
  news.scrollIntoView({ block: "nearest" });
}

/** A refusal is shown in `beside`. */
async function change<T>(beside: HTMLElement, ask: () => Promise<T>): Promise<T | undefined> {
  for (const each of [beside, listProblem, news]) write(each, "");
  const done = await ask().catch(({ message }) => void write(beside, message));
  if (done) void list.refresh();
  return done;
}

/** The server's page lists the words. Reloading it would cut off a line that is being drawn. */
async function listWords(): Promise<void> {
  const source = await (await get(location.pathname)).text();
  const fresh = find("#lessons", new DOMParser().parseFromString(source, "text/html"));
  find("#lessons").replaceChildren(...fresh.children);
}

async function get(path: string): Promise<Response> {
  const signal = AbortSignal.timeout(PATIENCE);
  const response = await fetch(path, { cache: "no-store", signal }).catch(() => undefined);
  if (!response?.ok) throw explain({});
  return response;
}
