/** Reads the mascot's lines aloud, once the player asks for that. */

import { find } from "./dom.ts";
import { Memory } from "./memory.ts";

const memory = new Memory<boolean>("voice", "localStorage");
const toggle = find("#voice");
let wanted = "speechSynthesis" in window && memory.recall() === true;

toggle.hidden = !("speechSynthesis" in window);
toggle.setAttribute("aria-pressed", String(wanted));
toggle.addEventListener("click", () => {
  wanted = !wanted;
  memory.keep(wanted);
  toggle.setAttribute("aria-pressed", String(wanted));
  speechSynthesis.cancel();
  // iOS lets a page speak only after it has spoken in answer to a tap.
  speak(document.querySelector("#speech")?.textContent ?? "", true);
});

/** A line that is not `urgent` is dropped rather than queued, or the voice would fall behind. */
export function speak(line: string, urgent: boolean): void {
  if (wanted && (urgent || !speechSynthesis.speaking)) utter(line);
}

/** A prompt for players who may not read yet. It is spoken unless the voice was switched off. */
export function announce(line: string): void {
  if ("speechSynthesis" in window && memory.recall() !== false) utter(line);
}

function utter(line: string): void {
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(line);
  utterance.lang = document.documentElement.lang;
  utterance.pitch = 1.3;
  utterance.rate = 1.1;
  speechSynthesis.speak(utterance);
}
