/** The notice that the server is away, for pages that have no socket to take it down again. */

import { find } from "./dom.ts";

const INTERVAL = 1000; // Milliseconds.
const PROBE_TIMEOUT = 3500;

let ended: Promise<void> | undefined;

/** Show the notice. Resolves, and hides it, once the server answers again. */
export function noticeOutage(): Promise<void> {
  find("#offline").hidden = false;
  ended ??= untilHealthy().then(() => {
    ended = undefined;
    find("#offline").hidden = true;
  });
  return ended;
}

async function untilHealthy(): Promise<void> {
  for (let healthy = false; !healthy; ) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    const signal = AbortSignal.timeout(PROBE_TIMEOUT);
    const response = await fetch("/healthz", { cache: "no-store", signal }).catch(() => undefined);
    healthy = Boolean(response?.ok); // A proxy answers too, with an error.
  }
}
