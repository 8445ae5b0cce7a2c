/** A part of a page that shows the server's answer to what is on the page now. */

import { noticeOutage } from "./outage.ts";
import { text } from "./text.ts";

export class Answers {
  readonly #region: HTMLElement;
  readonly #ask: (current: () => boolean) => Promise<void>;
  readonly #fail: (message: string) => void;
  #running = false;
  #wanted = false;
  #expecting = false;

  /**
   * `ask` asks and shows. `current` tells it whether the question still stands.
   * `fail` takes the old answer away. Its message is empty in an outage, which has its own notice.
   */
  constructor(
    region: HTMLElement,
    ask: (current: () => boolean) => Promise<void>,
    fail: (message: string) => void,
  ) {
    this.#region = region;
    this.#ask = ask;
    this.#fail = fail;
  }

  /** Look busy already, since `refresh` will be called soon. */
  expect(): void {
    this.#expecting = true;
    this.#region.setAttribute("aria-busy", "true");
  }

  /** One question is asked at a time. After an outage, the latest is asked again. */
  async refresh(): Promise<void> {
    this.#region.setAttribute("aria-busy", "true");
    this.#expecting = false;
    this.#wanted = true;
    if (this.#running) return;
    this.#running = true;
    while (this.#wanted) {
      this.#wanted = false;
      await this.#ask(() => !this.#wanted).catch((error: Error) => this.#recover(error));
    }
    this.#running = false;
    this.#region.setAttribute("aria-busy", String(this.#expecting));
  }

  async #recover({ message }: Error): Promise<void> {
    const away = message === text("unreachable");
    this.#fail(away ? "" : message);
    if (!away) return;
    await noticeOutage();
    this.#wanted = true;
  }
}
