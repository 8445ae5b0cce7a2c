/** The game. The browser owns the ink; the server owns the words, the clock and the score. */

import { ask } from "../ink/artist.ts";
import { Board } from "../ink/board.ts";
import { Link } from "../ink/link.ts";
import { Suggestion } from "../ink/suggestion.ts";
import { now, think } from "../play/game.ts";
import { Session } from "../play/session.ts";
import { showPrompt } from "../play/status.ts";
import type { GameView, Guess } from "../server.ts";
import { connect } from "../ui/connection.ts";
import { closeOnBackdrop, enable, find, onPress } from "../ui/dom.ts";
import { Mascot, WORTH_SAYING } from "../ui/mascot.ts";
import { showGuesses, showWon } from "../ui/meter.ts";
import { knows, phrase, text } from "../ui/text.ts";

const hint = find("#hint");
const finish = find("#finish");
const otherWords = document.querySelector<HTMLElement>("#other-words");
const packs = document.querySelector<HTMLDialogElement>("#packs");
const mascot = new Mascot();
const socket = connect();
const link = new Link(socket, onGuesses);
const session = new Session(socket, mascot, { open, update, flushed: () => link.flushed() });
const board = new Board({
  change(drawing) {
    // Wiping the board after the round is over does not take its drawing off the results page.
    if (drawing.length || !session.round?.outcome) session.sheet.drawing = drawing;
    link.show(drawing);
  },
  // A hint stays while it is traced. An ending gives way to the pen at once.
  begin: () => session.round?.outcome && dismiss(),
  settle() {
    dismiss();
    session.remember();
  },
  undo: dismiss,
  full: () => mascot.say(text("full"), "sad"),
});
const suggestion = new Suggestion(board);
/** The last hint that was shown. */
let hinted = "";

board.reset(session.sheet.drawing);
link.onOverdue = () => session.warnOfSilence();
link.onUnseen = ({ error }) => session.round?.outcome || mascot.say(error, "sad");

if (packs) closeOnBackdrop(packs);
for (const button of document.querySelectorAll<HTMLElement>("[data-opens-packs]")) {
  onPress(button, () => packs?.showModal());
}

onPress(hint, async () => {
  enable(hint, false);
  await link.flushed();
  // The hint itself comes with the game, so that it is not lost with a connection.
  const before = hinted;
  await ask(socket, "hint", { round: session.game?.round }).catch((error) => {
    if (hinted === before && !session.round?.outcome) mascot.regret(error);
  });
  enable(hint, Boolean(session.game?.hints_left));
});

onPress(finish, async () => {
  const asked = link.flushed().then(() => ask(socket, "finish", { word: session.round?.word }));
  const drawn = await suggestion.whileWanted(asked).catch(mascot.regret);
  if (!drawn) return;
  suggestion.draw(drawn.strokes, { by: "ai" });
  session.sheet.ending = suggestion.drawing;
  mascot.say(text(drawn.strokes.length ? "finishing" : "finished"), "happy");
});

function dismiss(): boolean {
  if (suggestion.drawing.length) session.sheet.ending = undefined;
  return suggestion.dismiss();
}

function open(game: GameView, turned: boolean): void {
  showPrompt(session.round?.word ?? "");
  if (turned) {
    suggestion.dismiss();
    board.reset(session.sheet.drawing);
  }
  link.open(game.round);
  showGuesses([]);
  invite(game);
}

function update(game: GameView): void {
  if (otherWords) otherWords.hidden = game.version > 0;
  showWon(session.round?.outcome === "won");
  // The artist draws only the small model's own words.
  const drawable = knows(session.round?.word ?? "");
  hint.hidden = !drawable || game.mode !== "classic" || Boolean(session.round?.outcome);
  enable(hint, game.hints_left > 0);
  finish.hidden = !(drawable && session.round?.outcome);
  const latest = `${game.round} ${game.hints_left}`;
  if (!game.hint.length || session.round?.outcome || latest === hinted) return;
  hinted = latest;
  suggestion.draw(game.hint, { by: "hint" });
  mascot.say(text("trace"), "waiting");
}

function invite(game: GameView): void {
  const word = phrase(session.round?.word ?? "");
  const opening = session.leftOut && game.rounds.length === 1 ? "leftOut" : "invite";
  mascot.say(text(game.running ? "go" : opening, { word, count: session.leftOut }), "waiting");
}

function onGuesses(guesses: Guess[], written = false): void {
  showGuesses(guesses, session.round?.word);
  if (!session.game || session.round?.outcome) return;
  const [best] = guesses;
  if (written) mascot.say(text("written"), "sad");
  else if (best) mascot.consider(guesses);
  else invite(session.game);
  if (best && best.probability >= WORTH_SAYING) think(session.sheet, best.word, now());
}
