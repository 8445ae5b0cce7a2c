/** The one upload component: choose, drop, paste, the camera, or a sample. */

import { find, write } from "./dom.ts";
import { toPng } from "./download.ts";
import { text } from "./text.ts";

export class Upload {
  readonly #root: HTMLElement;
  readonly #progress: HTMLProgressElement;
  #request: XMLHttpRequest | undefined;

  /** A page's `main` upload also takes what is pasted, or dropped anywhere. */
  constructor(root: HTMLElement, onFile: (file: File) => void, main = false) {
    this.#root = root;
    this.#progress = find<HTMLProgressElement>("progress", root);
    for (const input of root.querySelectorAll("input")) {
      input.addEventListener("change", () => {
        if (input.files?.[0]) onFile(input.files[0]);
        input.value = ""; // So that choosing the same file again counts.
      });
    }
    for (const sample of root.querySelectorAll<HTMLImageElement>(".samples img")) {
      sample.parentElement?.addEventListener("click", async () => {
        onFile(new File([await toPng(sample.src)], `${sample.alt}.png`));
      });
    }
    const zone = main ? document.documentElement : root;
    for (const name of ["dragover", "dragleave", "drop"] as const) {
      zone.addEventListener(name, (event) => {
        event.preventDefault();
        event.stopPropagation();
        root.classList.toggle("dropping", name === "dragover");
        const file = name === "drop" && event.dataTransfer?.files[0];
        if (file) onFile(file);
      });
    }
    if (!main) return;
    document.addEventListener("paste", ({ clipboardData }) => {
      if (clipboardData?.files[0]) onFile(clipboardData.files[0]);
    });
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
    request.upload.onprogress = ({ loaded, total }) => {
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

  async #refused(body: Blob): Promise<undefined> {
    // A proxy in front of the server refuses in HTML.
    const { error } = await new Response(body).json().catch(() => ({}));
    return this.#fail(error ? text("refused", { error }) : text("unreachable"));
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
