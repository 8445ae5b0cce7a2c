/** The strip above the canvas: the rounds so far, the score and the clock. */

import { find, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import type { GameView } from "./game.ts";

const HURRY = 5; // Seconds.
const clock = find("#clock");
let ticking = 0;

export function showStatus(game: GameView): void {
  const number = game.rounds.length;
  write(find("#progress"), text("progress", { number, length: game.length }));
  write(find("#score"), text("score", { score: game.score }));
  const pips = Array.from({ length: game.mode === "streak" ? 0 : game.length }, (_, index) => {
    const pip = document.createElement("i");
    pip.className = game.rounds[index]?.outcome ?? (index < number ? "current" : "");
    return pip;
  });
  find("#pips").replaceChildren(...pips);
  runClock(game);
}

/** Only a display: the server ends the round. */
function runClock({ remaining, running, seconds }: GameView): void {
  const since = performance.now();
  const tick = () => {
    const left = Math.max(remaining - (running ? (performance.now() - since) / 1000 : 0), 0);
    clock.style.setProperty("--left", String(left / seconds));
    clock.classList.toggle("hurry", running && left <= HURRY);
    write(find("span", clock), String(Math.ceil(left)));
  };
  clearInterval(ticking);
  if (running) ticking = setInterval(tick, 100);
  tick();
}
