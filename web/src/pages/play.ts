/** The game. The browser owns the ink; the server owns the words, the clock and the score. */

import { Board } from "../ink/board.ts";
import { type Guess, Link } from "../ink/link.ts";
import { celebrate } from "../play/confetti.ts";
import { type GameView, now, type Sheet, type Sketchbook, think } from "../play/game.ts";
import { showResults } from "../play/results.ts";
import { showStatus } from "../play/status.ts";
import { connect } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { Mascot, WORTH_SAYING } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { showGuesses } from "../ui/meter.ts";
import { phrase, text } from "../ui/text.ts";

const RETRY = 1000; // Milliseconds.

const stage = find("#stage");
const advance = find("#advance");
const mode = stage.dataset.mode ?? "classic";
const memory = new Memory<Sketchbook>(mode);
let book: Sketchbook = memory.recall() ?? { sheets: [], showingResults: false };
let sheet: Sheet = book.sheets.at(-1) ?? { drawing: [], thoughts: [] };
let game: GameView | undefined;
let toBeat = 0;
let lastClickSkipped = false;

const mascot = new Mascot();
const socket = connect();
const link = new Link(socket, onGuesses);
const board = new Board({
  change(drawing) {
    // Wiping the board after the round is over does not take its drawing off the results page.
    if (drawing.length || !game?.rounds.at(-1)?.outcome) sheet.drawing = drawing;
    link.show(drawing);
  },
  settle: () => memory.keep(book),
  full: () => mascot.say(text("full"), "sad"),
});

board.reset(sheet.drawing);
socket.on("connect", () => join(book.game)).on("game", update);
addEventListener("pagehide", () => memory.keep(book));
find("#again").addEventListener("click", () => socket.connected && join());
advance.addEventListener("click", ({ detail: clicks }) => {
  if (!game) return;
  const skips = !game.rounds.at(-1)?.outcome;
  // The second half of a double click on "Next" must not skip the new word.
  if (skips && clicks > 1 && !lastClickSkipped) return;
  lastClickSkipped = skips;
  if (game.over) openResults(game);
  else if (socket.connected) socket.emit("next", { round: game.round });
});

function join(id?: string): void {
  socket.emit("play", { mode, game: id }, (ack: { game?: GameView; best: number }) => {
    if (!ack.game) {
      setTimeout(() => socket.connected && join(id), RETRY);
      return;
    }
    toBeat = ack.best;
    if (ack.game.id !== book.game) {
      // Ink drawn before the very first word arrived is kept.
      const sheets = book.game ? [] : [sheet];
      book = { game: ack.game.id, sheets, showingResults: false };
    }
    game = undefined;
    update(ack.game);
  });
}

function update(view: GameView): void {
  if (view.id !== book.game || (game && view.version < game.version)) return;
  const before = game;
  game = view;
  if (view.round !== before?.round) openRound(view);
  if (view.running || view.rounds.at(-1)?.outcome) {
    sheet.startedAt ??= now() - 1000 * (view.seconds - view.remaining);
  }
  showStatus(view);
  showOutcome(view, before?.round === view.round && !before.rounds.at(-1)?.outcome);
  if (book.showingResults || view.rounds.at(-1)?.outcome === "skipped") openResults(view);
  memory.keep(book);
}

function openRound(view: GameView): void {
  const index = view.rounds.length - 1;
  const turned = book.sheets[index] !== sheet;
  sheet = book.sheets[index] ?? { drawing: [], thoughts: [] };
  book.sheets[index] = sheet;
  if (turned) board.reset(sheet.drawing);
  link.open(view.round);
  stage.hidden = false;
  find("#results").hidden = true;
  showGuesses([]);
  invite(view);
}

function invite(view: GameView): void {
  const word = phrase(view.rounds.at(-1)?.word ?? "");
  mascot.say(text(view.running ? "go" : "invite", { word }), "waiting");
}

function showOutcome(view: GameView, justNow: boolean): void {
  const round = view.rounds.at(-1);
  if (!round) return;
  stage.dataset.outcome = round.outcome ?? "";
  advance.classList.toggle("primary", round.outcome !== null);
  const skip = mode === "streak" ? "giveUp" : "skip";
  write(find("span", advance), text(view.over ? "results" : round.outcome ? "next" : skip));
  if (!round.outcome) return;
  const won = round.outcome === "won";
  const reward = mode === "streak" ? "streakStamp" : "classicStamp";
  write(
    find("#stamp"),
    text(won ? reward : "outOfTime", { score: view.score, points: round.points }),
  );
  mascot.say(text(won ? "won" : "lost", { word: phrase(round.word) }), won ? "happy" : "sad");
  if (!justNow) return;
  advance.focus({ preventScroll: true });
  if (!won) return;
  think(sheet, round.word, now());
  celebrate();
}

function onGuesses(guesses: Guess[]): void {
  const round = game?.rounds.at(-1);
  showGuesses(guesses, round?.word);
  if (!game || round?.outcome) return;
  const [best] = guesses;
  if (best) mascot.consider(guesses);
  else invite(game);
  if (best && best.probability >= WORTH_SAYING) think(sheet, best.word, now());
}

function openResults(view: GameView): void {
  book.showingResults = true;
  memory.keep(book);
  stage.hidden = true;
  find("#results").hidden = false;
  showResults(view, book.sheets, toBeat);
  find("#summary").focus();
}
