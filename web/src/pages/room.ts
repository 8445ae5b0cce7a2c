/** A room. Each state from the server is whole, and decides which part of the page shows. */

import { Guessing } from "../room/guessing.ts";
import { Hosting } from "../room/hosting.ts";
import { isScreen, Joining } from "../room/joining.ts";
import { Lobby } from "../room/lobby.ts";
import { People } from "../room/people.ts";
import { showPodium, showStandings } from "../room/scores.ts";
import { Stage } from "../room/stage.ts";
import { hostJudges, prompt } from "../room/state.ts";
import { Wall } from "../room/wall.ts";
import type { MemberView, RoomView } from "../server.ts";
import { explain } from "../ui/api.ts";
import { runClock } from "../ui/clock.ts";
import { call, connect } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { blanksOf, callAsListed, text } from "../ui/text.ts";
import { announce } from "../ui/voice.ts";

const SECTIONS = ["joining", "out", "lobby", "stage", "watching", "podium"];
// A big screen goes on when whoever opened it has left.
const ONLOOKER: MemberView = {
  ...{ id: "", name: "", plays: false, here: false, role: null, shown: false },
  ...{ score: 0, points: 0, seconds: null },
};
const TOAST = 5000; // Milliseconds.

const socket = connect();
const send = (command: object) => ask("host", command);
const lobby = new Lobby(send);
const wall = new Wall(send);
const hosting = new Hosting(send);
const people = new People(send);
const guessing = new Guessing(socket);
const stage = new Stage(socket);
const joining = new Joining(socket, reveal, (entered) => {
  you = entered.you;
  lobby.invite(entered.room.code, entered.key);
  show(entered.room, true);
});
let you = "";
let latest: RoomView | undefined;
let toastTimer = 0;

socket.on("room", (room) => room.version >= (latest?.version ?? 0) && show(room, false));
socket.on("canvases", ({ round, canvases }) => wall.take(round, canvases));
for (const button of [find("#take-part"), find("#join-in")]) {
  button.addEventListener("click", () => {
    const plays = !latest?.members.find(({ id }) => id === you)?.plays;
    if (plays && !latest?.classroom) joining.askName();
    else void ask("take_part", { plays });
  });
}
find("#leave").addEventListener("click", () => ask("leave", {}));

/** A press while offline is refused now, and not carried out whenever the network is back. */
async function ask(event: "host" | "take_part" | "leave", payload: object): Promise<void> {
  const ack = socket.connected ? await call(socket, event, payload) : { reason: "unanswered" };
  const say = (line: string) => {
    const inDialog = find<HTMLDialogElement>("#people").open;
    write(find("#problem"), inDialog ? "" : line);
    write(find("#people-problem"), inDialog ? line : "");
  };
  say(ack.reason ? explain(ack).message : "");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say(""), TOAST);
}

function reveal(section: string): void {
  for (const id of SECTIONS) find(`#${id}`).hidden = id !== section;
  const outside = section === "joining" || section === "out";
  find("#bar").hidden = outside || isScreen;
  if (outside) find<HTMLDialogElement>("#people").close();
  document.body.dataset.section = section;
}

function show(room: RoomView, afresh: boolean): void {
  const me = room.members.find(({ id }) => id === you) ?? (isScreen && ONLOOKER);
  if (!me) return;
  const before = latest;
  latest = room;
  const { listed, sought, word } = room;
  callAsListed(listed && sought && word ? { [sought]: { label: word, phrase: word } } : {});
  const moderates = !isScreen && room.keeper === you && room.host === you;
  document.body.classList.toggle("hosting", !isScreen && room.host === you);
  document.body.classList.toggle("moderating", moderates);
  document.body.classList.toggle("judging", moderates && hostJudges(room));
  find("#peek-all").hidden = !(moderates && hostJudges(room) && room.classroom);
  document.body.classList.toggle("screen", isScreen);
  document.body.classList.toggle("duel", room.drawer !== null);
  document.body.classList.toggle("classroom", room.classroom);
  const own = isScreen ? "" : you;
  const drawing = !isScreen && stage.show(room, me, afresh);
  const sections = { lobby: "lobby", drawing: "watching", review: "watching", podium: "podium" };
  if (!joining.asking) reveal(drawing ? "stage" : sections[room.phase]);
  hosting.show(room);
  people.show(room, me);
  guessing.show(room, isScreen || drawing ? undefined : me);
  showHeading(room, me);
  const notes = [room.needs_large ? "noModel" : "", note(room, moderates)].filter(Boolean);
  write(find("#note"), notes.map((key) => text(key)).join(" "));
  if (room.phase === "lobby") lobby.show(room, me, moderates);
  else if (room.phase === "podium") showPodium(room, own);
  else if (!drawing) {
    showStandings(room, own);
    wall.show(room);
  }
  const fresh = room.phase === "drawing" && room.round !== before?.round;
  if (fresh && room.classroom && room.word && !room.drawer) {
    announce(text("go", { word: prompt(room) }));
  }
}

function showHeading(room: RoomView, me: MemberView): void {
  const { number, length, blanks } = room;
  for (const each of document.querySelectorAll<HTMLElement>(".progress")) {
    write(each, text("progress", { number, length }));
  }
  for (const each of document.querySelectorAll<HTMLElement>(".own-score")) {
    write(each, me.plays && !isScreen ? text("score", { score: me.score }) : "");
  }
  const name = room.members.find(({ id }) => id === room.drawer)?.name ?? "";
  const doing = room.phase === "review" ? "itWas" : room.drawer ? "guessIt" : "drawIt";
  write(find("#caption"), room.paused ? `${text("paused")} ·` : text(doing, { name }));
  write(find("#shown-word"), blanks ? blanksOf(blanks) : prompt(room));
  find("#shown-word").classList.toggle("secret", blanks !== null);
  runClock(room.remaining ?? 0, room.seconds ?? 0, !room.paused && !room.waiting);
}

/** Why nothing seems to be happening, and what to do about it. */
function note(room: RoomView, moderates: boolean): string {
  const { waiting, classroom, phase, members, drawer } = room;
  if (waiting) return "waiting";
  if (hostJudges(room) && moderates) return classroom ? "judgingClass" : "judging";
  if (hostJudges(room)) return "beingJudged";
  if (phase !== "drawing" || drawer === null) return "";
  const people = room.judge === "people";
  if (classroom && moderates) return people ? "peopleVetting" : "vetting";
  if (classroom && !members.find(({ id }) => id === drawer)?.shown) {
    return people ? "peopleUnvetted" : "unvetted";
  }
  return people ? "peopleGuess" : "";
}
