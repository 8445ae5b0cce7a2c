/** The player's rounds beside those of the friends who had the same words. */

import type { Attempt, GameView, Rival } from "../server.ts";
import { find } from "../ui/dom.ts";
import { label, text } from "../ui/text.ts";

export function showRivals(game: GameView, rivals: Rival[]): void {
  find("#rivals").hidden = !rivals.length;
  const own = game.rounds.map(({ outcome, seconds, points }) => ({
    seconds: outcome === "won" ? seconds : null,
    points,
  }));
  const players = [{ score: game.score, rounds: own }, ...rivals];
  const names = rivals.map((_, index) =>
    text(rivals.length > 1 ? "friendNumber" : "friend", { number: index + 1 }),
  );
  find("#rivals thead").replaceChildren(row(text("word"), [text("you"), ...names], [], "th"));
  const rows = game.rounds.map(({ word }, index) => {
    const attempts = players.map(({ rounds }) => rounds[index]);
    const points = attempts.map((each) => each?.points ?? 0);
    return row(label(word), attempts.map(time), points);
  });
  find("#rivals tbody").replaceChildren(...rows);
  const scores = players.map(({ score }) => score);
  find("#rivals tfoot").replaceChildren(row(text("total"), scores.map(String), scores));
}

function time(attempt: Attempt | undefined): string {
  const seconds = attempt?.seconds?.toFixed(1);
  return seconds ? text("seconds", { seconds }) : "–";
}

/** The cells with the most `points` are marked. */
function row(title: string, cells: string[], points: number[], tag = "td"): HTMLElement {
  const line = document.createElement("tr");
  line.append(Object.assign(document.createElement("th"), { textContent: title }));
  cells.forEach((textContent, index) => {
    const className = points[index] === Math.max(...points, 1) ? "ahead" : "";
    line.append(Object.assign(document.createElement(tag), { textContent, className }));
  });
  return line;
}
