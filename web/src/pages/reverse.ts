/** Reverse mode: the AI draws slowly, and the player guesses the word. */

import { ask } from "../ink/artist.ts";
import { handDrawn } from "../ink/hand.ts";
import { Playback } from "../ink/replay.ts";
import { Surface } from "../ink/surface.ts";
import { now, think } from "../play/game.ts";
import { Session } from "../play/session.ts";
import type { GameView } from "../server.ts";
import { call, connect } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { Mascot } from "../ui/mascot.ts";
import { blanksOf, label, text } from "../ui/text.ts";

const DRAWING_TIME = 12_000; // Milliseconds, which leaves eight seconds to think.
const QUOTED = 24; // Characters of a wrong guess that are repeated.

const start = find("#start");
const answer = find<HTMLInputElement>("#answer");
const surface = new Surface(find<HTMLCanvasElement>("#board canvas"));
const playback = new Playback();
const mascot = new Mascot();
const socket = connect();
const session = new Session(socket, mascot, { open, update });

start.addEventListener("click", watch);
find("#guessing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [typed, { game, sheet }] = [answer.value.trim(), session];
  if (!typed || !game?.running) return;
  if (!socket.connected) return session.warnOfSilence();
  answer.value = "";
  const { right, close } = await call(socket, "answer", { round: game.round, text: typed });
  if (right || !session.game?.running || sheet !== session.sheet) return;
  if (right === undefined) {
    answer.value ||= typed;
    return mascot.say(text("unreachable"), "sad");
  }
  const letters = [...typed];
  const word = letters.length > QUOTED ? `${letters.slice(0, QUOTED).join("")}…` : typed;
  think(sheet, word, now());
  mascot.say(text(close ? "close" : "wrong", { word }), "thinking");
});

function open(game: GameView, turned: boolean): void {
  playback.stop();
  surface.show([]);
  if (turned) answer.value = "";
  mascot.say(text("invite"), "waiting");
  if (game.running) void watch();
}

function update(game: GameView): void {
  const { word = "", outcome } = session.round ?? {};
  const shown = game.blanks ? blanksOf(game.blanks) : label(word);
  write(find("#word"), shown);
  find("#word").classList.toggle("secret", !outcome);
  write(find("#letters"), outcome ? "" : text("letters", { count: shown.split("_").length - 1 }));
  start.hidden = game.running || Boolean(outcome);
  if (!outcome) return;
  playback.stop();
  surface.show(session.sheet.drawing);
}

async function watch(): Promise<void> {
  const { sheet } = session;
  answer.focus(); // Now, while a phone will still open its keyboard for the tap.
  const drawn = await ask(socket, "watch", { round: session.game?.round }).catch(mascot.regret);
  if (!drawn) return;
  sheet.drawing = handDrawn(drawn.strokes, { by: "ai" }, sheet.startedAt);
  session.remember();
  if (sheet !== session.sheet) return;
  const passed = session.game?.running ? now() - (sheet.startedAt ?? 0) : DRAWING_TIME;
  playback.play(sheet.drawing, { duration: DRAWING_TIME, passed }, (part) => surface.show(part));
  if (session.game?.running) mascot.say(text("go"), "thinking");
}
