/** A request on a connection that has died silently would wait for minutes, so this ends it. */

const INTERVAL = 2000; // Milliseconds.
const PROBE_TIMEOUT = 3500;
const FAILED_PROBES = 2;
const LONGEST_QUIET = 240_000; // The server gives up on any request well before this.

const watching = new Set<Watchdog>();

/** For when the socket has found that the network is dead. */
export function endAllRequests(): void {
  for (const each of watching) each.giveUp();
}

/** While its request makes no progress, it asks whether the server can still be reached. */
export class Watchdog {
  readonly #onDead: () => void;
  #progressAt = performance.now();

  constructor(onDead: () => void) {
    this.#onDead = onDead;
    watching.add(this);
    void this.#watch();
  }

  progress(): void {
    this.#progressAt = performance.now();
  }

  stop(): void {
    watching.delete(this);
  }

  giveUp(): void {
    if (watching.delete(this)) this.#onDead();
  }

  async #watch(): Promise<void> {
    for (let failed = 0; watching.has(this); ) {
      if (!failed) await new Promise((resolve) => setTimeout(resolve, INTERVAL));
      if (!watching.has(this)) return;
      // A probe could time out behind an upload that fills a slow line.
      const quiet = performance.now() - this.#progressAt;
      failed = quiet < INTERVAL || (await reachable()) ? 0 : failed + 1;
      if (failed === FAILED_PROBES || quiet > LONGEST_QUIET) this.giveUp();
    }
  }
}

/** A probe that times out closes its connection, so the browser does not try that one again. */
export async function reachable(timeout = PROBE_TIMEOUT): Promise<boolean> {
  const signal = AbortSignal.timeout(timeout);
  return Boolean(await fetch("/healthz", { cache: "no-store", signal }).catch(() => undefined));
}
