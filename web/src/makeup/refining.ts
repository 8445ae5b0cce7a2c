/** The slow method, with its progress bar. Its button starts it, and then cancels it. */

import type { Layers, Progress, Refusal } from "../server.ts";
import { explain } from "../ui/api.ts";
import { find, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";

export type Asked = [query: Record<string, string>, body: File];

let running: AbortController | undefined;

export function offerRefining(asked: () => Asked | undefined, use: (layers: Layers) => void): void {
  const button = document.querySelector<HTMLElement>("#refine");
  button?.addEventListener("click", async () => {
    const request = asked();
    if (running || !request) return cancelRefining();
    const [bar, status] = [
      find<HTMLProgressElement>("#deep progress"),
      find("#deep [role=status]"),
    ];
    running = new AbortController();
    bar.hidden = false;
    bar.removeAttribute("value");
    write(status, "");
    write(button, text("cancel"));
    try {
      use(await refine(request, running.signal, bar));
      write(status, text("refined"));
    } catch (error) {
      const { cause } = error as Error;
      if (cause) write(status, explain(cause as Refusal).message);
      else if (!running.signal.aborted) write(status, text("unreachable"));
    }
    running = undefined;
    bar.hidden = true;
    write(button, text("refine"));
  });
}

export function cancelRefining(): void {
  running?.abort();
}

async function refine([query, body]: Asked, signal: AbortSignal, bar: HTMLProgressElement) {
  const address = `/api/makeup/refine?${new URLSearchParams(query)}`;
  const response = await fetch(address, { method: "POST", body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      const step: Progress | Layers | Refusal = JSON.parse(line);
      if ("error" in step) throw new Error("Refused", { cause: step });
      if ("stack" in step) return step;
      bar.value = step.done;
    }
  }
  throw new Error("The answer was cut short");
}
