/** The standings beside the canvases, and the podium at the end. */

import type { RoomView } from "../server.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import { ranked } from "./state.ts";

const LEADERS = 10;
const STEPS = 3;

export function showStandings(room: RoomView, you: string): void {
  const shown = ranked(room).filter(({ id }, index) => index < LEADERS || id === you);
  find("#standings").replaceChildren(...shown.map((each) => row(each, you)));
}

export function showPodium(room: RoomView, you: string): void {
  const all = ranked(room);
  const winners = all.filter(({ place, score }) => place === 1 && score).map(({ name }) => name);
  const names = new Intl.ListFormat(document.documentElement.lang).format(winners);
  write(find("#winner"), winners.length ? text("winner", { names }) : text("nobody"));
  const rows = all.map((each) => row(each, you));
  find("#steps").replaceChildren(...rows.slice(0, STEPS));
  find("#final").replaceChildren(...rows.slice(STEPS));
}

function row({ id, name, place, points, score }: ReturnType<typeof ranked>[0], you: string) {
  const item = stamp("#standing");
  item.classList.toggle("own", id === you);
  item.dataset.place = String(place);
  write(find(".place", item), String(place));
  write(find(".name", item), name);
  write(find(".points", item), points ? text("stamp", { points }) : "");
  write(find(".score", item), String(score));
  return item;
}
