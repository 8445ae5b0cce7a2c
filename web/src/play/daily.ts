/** Which day's words these are, and when there are new ones. */

import type { GameView, Review } from "../server.ts";
import { find, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";

const TICK = 10_000; // Milliseconds.
let ticking = 0;

export function dateOf(day: string, month: "short" | "long"): string {
  const style = { day: "numeric", month, timeZone: "UTC" } as const;
  return new Date(day).toLocaleDateString(document.documentElement.lang, style);
}

/** The device's clock may be wrong, so only the time that has passed on it is used. */
export function showDaily({ day }: GameView, review: Review | undefined): void {
  clearInterval(ticking);
  find("#daily").hidden = !day;
  if (!day) return;
  write(find("#daily b"), text("dailyOf", { date: dateOf(day, "long") }));
  if (!review) return;
  const due = Date.now() + 1000 * review.tomorrow_in;
  const tick = () => {
    const left = review.today === day ? Math.ceil((due - Date.now()) / 60_000) : 0;
    const wait = { hours: Math.floor(left / 60), minutes: left % 60 };
    write(find("#daily span"), left > 0 ? text("nextDaily", wait) : "");
    find("#daily a").hidden = left > 0;
  };
  ticking = setInterval(tick, TICK);
  tick();
}
