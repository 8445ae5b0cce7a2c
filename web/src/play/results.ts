/** The results page: a card for each round, which opens on its replay and the AI's thoughts. */

import { handDrawn } from "../ink/hand.ts";
import { search, showLookalikes } from "../ink/lookalikes.ts";
import { Replay } from "../ink/replay.ts";
import { offerSaving } from "../ink/save.ts";
import { CANVAS, type Drawing } from "../ink/strokes.ts";
import type { Drawn, GameView, Review, RoundView } from "../server.ts";
import { post } from "../ui/api.ts";
import { closeOnBackdrop, find, stamp, write } from "../ui/dom.ts";
import { knows, label, phrase, text } from "../ui/text.ts";
import { showDaily } from "./daily.ts";
import { blankSheet, type Sheet } from "./game.ts";
import { showRivals } from "./rivals.ts";
import { asKept } from "./stored.ts";

const CARD_REPLAY = 2500; // Milliseconds.
const FULL_REPLAY = 8000;
const BLANK = blankSheet();

const dialog = find<HTMLDialogElement>("#review");
const replay = new Replay(find<HTMLCanvasElement>("canvas", dialog));
const myWay = find<HTMLDetailsElement>("#my-way");
const mine = new Replay(find<HTMLCanvasElement>("canvas", myWay));
const hasMyWay = !myWay.hidden;
let reviewed = { word: "", sheet: BLANK };

offerSaving(dialog, () => [allInk(reviewed.sheet), reviewed.word]);
find("#replay").addEventListener("click", playReviewed);
closeOnBackdrop(dialog);
myWay.addEventListener("toggle", async () => {
  const [shown, status] = [reviewed, find("p", myWay)];
  write(status, "");
  mine.play([], 0);
  if (!myWay.open) return;
  const request = { strokes: [], word: shown.word, canvas: [CANVAS, CANVAS] };
  const drawn = await post<Drawn>("finish", request).catch(({ message }) => write(status, message));
  if (drawn && shown === reviewed) mine.play(handDrawn(drawn.strokes, { by: "ai" }), CARD_REPLAY);
});

export function showSummary(game: GameView, toBeat: number): void {
  const won = game.rounds.filter((round) => round.outcome === "won").length;
  const values = { won, length: game.length, score: game.score, best: toBeat };
  const record = game.score > toBeat ? "newBest" : toBeat ? "best" : "noBest";
  write(find("#summary"), text(won ? "summary" : "noWins", values));
  write(find("#total"), text("score", values));
  write(find("#best"), text(record, values));
  find("#best").classList.toggle("record", record === "newBest");
  find("#results .mascot").dataset.mood = won ? "happy" : "sad";
  const challenge = document.querySelector<HTMLElement>("#challenge");
  if (!challenge) return;
  challenge.hidden = !game.shareable;
  find<HTMLInputElement>("input", challenge).value = challenge.dataset.base + game.id;
}

/** Without the server's word on what it has `stored`, the cards show this tab's own drawings. */
export function showRounds(game: GameView, sheets: Sheet[], stored: Review | undefined): void {
  const cards = game.rounds.map((round, index) =>
    card(round, asKept(sheets[index] ?? BLANK, stored?.drawings[index])),
  );
  find("#cards").replaceChildren(...cards);
  showRivals(game, stored?.rivals ?? []);
  showDaily(game, stored);
}

export function closeReview(): void {
  dialog.close();
}

function verdict({ outcome, seconds }: RoundView, { thoughts }: Sheet): string {
  if (outcome === "won") return text("wonIn", { seconds: (seconds ?? 0).toFixed(1) });
  const last = thoughts.at(-1);
  if (outcome === "timed_out" && last) return text("sawInstead", { word: phrase(last.word) });
  return text(outcome === "skipped" ? "skipped" : "outOfTime");
}

function card(round: RoundView, sheet: Sheet): HTMLElement {
  const item = stamp("#card");
  item.dataset.outcome = round.outcome ?? "";
  write(find(".word", item), label(round.word));
  write(find(".verdict", item), verdict(round, sheet));
  new Replay(find<HTMLCanvasElement>("canvas", item)).play(allInk(sheet), CARD_REPLAY);
  find("button", item).addEventListener("click", () => review(round, sheet));
  return item;
}

function review(round: RoundView, sheet: Sheet): void {
  reviewed = { word: round.word, sheet };
  write(find("h2", dialog), label(round.word));
  write(find(".verdict", dialog), verdict(round, sheet));
  const rows = sheet.thoughts.map(({ word, time }) => {
    const row = stamp("#thought");
    const seconds = (Math.max(time - (sheet.startedAt ?? time), 0) / 1000).toFixed(1);
    write(find(".when", row), text("seconds", { seconds }));
    write(find(".word", row), phrase(word));
    row.classList.toggle("wanted", word === round.word);
    return row;
  });
  find("#thoughts").replaceChildren(...rows);
  dialog.classList.toggle("blank", !allInk(sheet).length);
  myWay.open = false;
  myWay.hidden = !(hasMyWay && knows(round.word));
  dialog.showModal();
  playReviewed();
  void compare(round, sheet);
}

async function compare({ outcome, word }: RoundView, { drawing }: Sheet): Promise<void> {
  const [root, shown] = [document.querySelector<HTMLElement>("#lookalikes"), reviewed];
  if (!root) return;
  root.hidden = true;
  const won = outcome === "won";
  if (!drawing.length || (won && !knows(word))) return;
  const found = await search(drawing, won ? 6 : 24, won ? word : undefined).catch(console.error);
  if (!found || shown !== reviewed) return;
  // After a loss, one drawing of each of the three words that it was most like.
  const firsts = found.lookalikes.filter(
    (each, index, all) =>
      each.word !== word && all.findIndex((x) => x.word === each.word) === index,
  );
  const lookalikes = won ? found.lookalikes : firsts.slice(0, 3);
  write(find("h3", root), text(won ? "others" : "moreLike"));
  showLookalikes({ ...found, lookalikes }, !won);
  root.hidden = !lookalikes.length;
}

function playReviewed(): void {
  const { thoughts } = reviewed.sheet;
  const rows = [...find("#thoughts").children];
  const onTime = (time: number) => {
    rows.forEach((row, index) => {
      row.classList.toggle("later", (thoughts[index]?.time ?? 0) > time);
    });
  };
  replay.play(allInk(reviewed.sheet), FULL_REPLAY, { onTime });
}

function allInk({ drawing, ending = [] }: Sheet): Drawing {
  return [...drawing, ...ending];
}
