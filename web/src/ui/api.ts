/** Ask the server over HTTP. */

import type { Refusal } from "../server.ts";
import { find } from "./dom.ts";
import { noticeOutage } from "./outage.ts";
import { label, says, text } from "./text.ts";
import { Watchdog } from "./watchdog.ts";

/** Post JSON, or a file. While the server is away or busy, a notice says so and nothing returns. */
export async function send(path: string, payload: object): Promise<Response | undefined> {
  const body = payload instanceof Blob ? payload : JSON.stringify(payload);
  const request = new AbortController();
  const watchdog = new Watchdog(() => request.abort());
  const { signal } = request;
  const response = await fetch(path, { method: "POST", body, signal }).catch(() => undefined);
  watchdog.stop();
  const answered = response !== undefined && response.status <= 500; // 500 names its cause.
  if (answered) find("#offline").hidden = true;
  else void noticeOutage();
  return answered ? response : undefined;
}

/** Rejects with an error that is fit to show. */
export async function post<Answer>(name: string, payload: object): Promise<Answer> {
  const response = await send(`/api/${name}`, payload);
  const answer = await response?.json().catch(() => undefined);
  if (!response?.ok) throw explain(answer ?? {});
  return answer;
}

/** The server's message is translated already, but a page may have a better line for a reason. */
export function explain({ error, reason, suggestions }: Partial<Refusal>): Error {
  if (!error || !reason) return new Error(text("unreachable"));
  if (!suggestions) return new Error(says(reason) ? text(reason) : text("refused", { error }));
  const words = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  return new Error(text("unknownWord", { words: words.format(suggestions.map(label)) }));
}

/** Whether to ask again: there was no answer, or a refusal that is not about the request. */
export function temporary({ reason }: Partial<Refusal>): boolean {
  const passing = ["unanswered", "busy", "crashed", "serverError", "tooManyMessages"];
  return !reason || passing.includes(reason);
}

/** Run `work` one at a time, and once more afterwards if it was asked for meanwhile. */
export function latestOnly(work: () => Promise<void>): () => Promise<void> {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch(console.error);
    }
    running = false;
  };
}
