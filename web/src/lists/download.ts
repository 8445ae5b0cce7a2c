/** The operator's button for the large model. The server does the download, and this follows it. */

import type { LargeModel, Refusal } from "../server.ts";
import { explain, latestOnly, send } from "../ui/api.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";

const PATH = "/api/large-model";
const POLL = 700; // Milliseconds.
const MEGABYTE = 1e6;

/** Only the operator's page has the panel, and only while the model is missing. */
export function offerDownload(installed: () => void): void {
  const panel = document.querySelector<HTMLElement>("#large-model");
  if (!panel) return;
  const button = find("button", panel);
  const bar = find<HTMLProgressElement>("progress", panel);
  const fault = find("[role=alert]", panel);
  let timer = 0;

  const poll = latestOnly(async () => {
    const answer = await fetch(PATH)
      .then((response) => response.json())
      .catch(() => ({}));
    if (answer.size) show(answer);
    else timer = window.setTimeout(poll, POLL);
  });

  const show = ({ stage, fetched, size, refusal }: LargeModel) => {
    const running = stage === "fetching" || stage === "preparing";
    const line = panel.dataset[stage === "missing" && fetched ? "stopped" : stage] ?? "";
    const megabytes = (bytes: number) => String(Math.round(bytes / MEGABYTE));
    const said = line.replace("{fetched}", megabytes(fetched)).replace("{size}", megabytes(size));
    write(find("[role=status]", panel), said);
    write(fault, refusal?.error ?? "");
    write(button, button.dataset[fetched && !running ? "resume" : "start"] ?? "");
    enable(button, !running);
    button.hidden = stage === "installed";
    bar.hidden = stage === "installed" || !(running || fetched);
    if (stage === "preparing") bar.removeAttribute("value");
    else bar.value = fetched / size;
    clearTimeout(timer);
    if (running) timer = window.setTimeout(poll, POLL);
    if (stage === "installed") installed();
  };

  onPress(button, async () => {
    enable(button, false);
    const response = await send(PATH, {});
    const answer: LargeModel & Refusal = (await response?.json().catch(() => undefined)) ?? {};
    if (answer.size) return show(answer);
    write(fault, explain(answer).message);
    enable(button, true);
  });
  void poll();
}
