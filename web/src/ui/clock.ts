/** The page's clocks. They are only a display: the server ends the round. */

import { find, write } from "./dom.ts";

const HURRY = 5; // Seconds.
let ticking = 0;

export function runClock(remaining: number, seconds: number, running: boolean): void {
  const since = performance.now();
  const clocks = document.querySelectorAll<HTMLElement>(".clock");
  const tick = () => {
    const left = Math.max(remaining - (running ? (performance.now() - since) / 1000 : 0), 0);
    for (const clock of clocks) {
      clock.hidden = !seconds;
      clock.style.setProperty("--left", String(left / seconds));
      clock.classList.toggle("hurry", running && left <= HURRY);
      write(find("span", clock), String(Math.ceil(left)));
    }
  };
  clearInterval(ticking);
  if (running && seconds) ticking = setInterval(tick, 100);
  tick();
}
