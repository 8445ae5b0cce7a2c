/** The one upload component: choose, drop, paste, the camera, or a sample. */

import type { Refusal } from "../server.ts";
import { explain } from "../ui/api.ts";
import { find, write } from "../ui/dom.ts";
import { toPng } from "../ui/download.ts";
import { text } from "../ui/text.ts";
import { Watchdog } from "../ui/watchdog.ts";

export class Upload {
  readonly #root: HTMLElement;
  readonly #progress: HTMLProgressElement;
  #request: XMLHttpRequest | undefined;

  /** A page's `main` upload also takes what is pasted, or dropped anywhere. */
  constructor(root: HTMLElement, onFiles: (files: [File, ...File[]]) => void, main = false) {
    const take = ([first, ...rest]: Iterable<File>) => first && onFiles([first, ...rest]);
    this.#root = root;
    this.#progress = find<HTMLProgressElement>("progress", root);
    for (const input of root.querySelectorAll("input")) {
      input.addEventListener("change", () => {
        take(input.files ?? []);
        input.value = ""; // So that choosing the same file again counts.
      });
    }
    for (const sample of root.querySelectorAll<HTMLImageElement>(".samples img")) {
      sample.parentElement?.addEventListener("click", async () => {
        take([new File([await toPng(sample.src)], `${sample.alt}.png`)]);
      });
    }
    const zone = main ? document.documentElement : root;
    for (const name of ["dragover", "dragleave", "drop"] as const) {
      zone.addEventListener(name, (event) => {
        event.preventDefault();
        event.stopPropagation();
        root.classList.toggle("dropping", name === "dragover");
        if (name === "drop") take(event.dataTransfer?.files ?? []);
      });
    }
    if (!main) return;
    document.addEventListener("paste", ({ clipboardData }) => take(clipboardData?.files ?? []));
  }

  /** Post the file, showing progress and any refusal. A newer request replaces an older. */
  send(path: string, query: Record<string, string>, file: File): Promise<Blob | undefined> {
    this.#request?.abort();
    const limit = Number(this.#root.dataset.maxBytes);
    if (file.size > limit) return this.#fail(text("tooLarge", { limit: limit >> 20 }));
    const request = new XMLHttpRequest(); // fetch cannot report an upload's progress.
    this.#request = request;
    this.#show("", true);
    request.open("POST", `${path}?${new URLSearchParams(query)}`);
    request.responseType = "blob";
    const watchdog = new Watchdog(() => {
      request.abort();
      void this.#fail(text("unreachable"));
    });
    request.onloadend = () => watchdog.stop();
    request.onprogress = () => watchdog.progress();
    request.upload.onprogress = ({ loaded, total }) => {
      watchdog.progress();
      if (loaded < total) this.#progress.value = loaded / total;
      else this.#progress.removeAttribute("value");
    };
    request.send(file);
    return new Promise((resolve) => {
      request.onabort = () => resolve(undefined);
      request.onerror = () => resolve(this.#fail(text("unreachable")));
      request.onload = async () => {
        this.#show("", false);
        resolve(request.status === 200 ? request.response : this.#refused(request.response));
      };
    });
  }

  /** Post files one by one. Those that are refused are listed at the end, and stop no other. */
  async sendEach(files: File[], path: string, use: (answer: Blob, file: File) => Promise<void>) {
    const refusals: string[] = [];
    for (const [index, file] of files.entries()) {
      const sent = this.send(path, {}, file);
      const count = text("count", { number: index + 1, length: files.length });
      write(find(".count", this.#root), files.length > 1 ? count : "");
      const answer = await sent;
      if (answer) await use(answer, file);
      else refusals.push(`${file.name}: ${find("[role=alert]", this.#root).textContent}`);
    }
    write(find(".count", this.#root), "");
    this.#show(refusals.join("\n"), false);
  }

  /** Drop the request that is under way, and any message. */
  cancel(): void {
    this.#request?.abort();
    this.#show("", false);
  }

  /** Say why a file that the server took is of no use. */
  refuse(message: string): void {
    this.#show(message, false);
  }

  async #refused(body: Blob): Promise<undefined> {
    // A proxy in front of the server refuses in HTML.
    const refusal: Partial<Refusal> = await new Response(body).json().catch(() => ({}));
    return this.#fail(explain(refusal).message);
  }

  async #fail(message: string): Promise<undefined> {
    this.#show(message, false);
  }

  #show(message: string, working: boolean): void {
    write(find("[role=alert]", this.#root), message);
    this.#progress.hidden = !working;
    this.#progress.removeAttribute("value");
  }
}
