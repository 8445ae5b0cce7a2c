/** Follows one game through rounds, reloads and reconnects, for the page of any mode. */

import type { GameView, RoundView } from "../server.ts";
import { explain, temporary } from "../ui/api.ts";
import type { Ack, Socket } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import type { Mascot } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { phrase, text } from "../ui/text.ts";
import { celebrate } from "./confetti.ts";
import { now, type Sheet, type Sketchbook, think } from "./game.ts";
import { showResults } from "./results.ts";
import { showStatus } from "./status.ts";

interface Page {
  /** For each new round, and again after a reconnect, when the sheet has not `turned`. */
  open(game: GameView, turned: boolean): void;
  /** After every change to the game. */
  update(game: GameView): void;
}

const RETRY = 1000; // Milliseconds.

export class Session {
  game: GameView | undefined;
  sheet: Sheet;
  readonly #socket: Socket;
  readonly #mascot: Mascot;
  readonly #page: Page;
  readonly #stage = find("#stage");
  readonly #advance = find("#advance");
  readonly #mode = this.#stage.dataset.mode ?? "classic";
  readonly #words = this.#stage.dataset.words || undefined;
  readonly #memory = new Memory<Sketchbook>(`${this.#mode}${this.#words ?? ""}`);
  #book = this.#memory.recall() ?? { sheets: [], showingResults: false };
  #toBeat = 0;
  #lastClickSkipped = false;
  /** The round that the player asked to leave, and the last in which the connection dropped. */
  #leaving: string | undefined;
  #droppedIn: string | undefined;

  constructor(socket: Socket, mascot: Mascot, page: Page) {
    this.#socket = socket;
    this.#mascot = mascot;
    this.#page = page;
    this.sheet = this.#book.sheets.at(-1) ?? { drawing: [], thoughts: [] };
    socket.on("connect", () => this.#join(this.#book.game));
    socket.on("disconnect", () => {
      if (!this.round?.outcome) this.#droppedIn = this.game?.round;
    });
    socket.on("game", (view) => this.#update(view));
    addEventListener("pagehide", () => this.remember());
    find("#again").addEventListener("click", () => {
      // The day's words, and a friend's, are for one go.
      if (this.#words && this.#words !== "taught") location.assign("/");
      else this.#join();
    });
    this.#advance.addEventListener("click", ({ detail }) => this.#moveOn(detail));
  }

  get round(): RoundView | undefined {
    return this.game?.rounds.at(-1);
  }

  remember(): void {
    this.#memory.keep(this.#book);
  }

  #moveOn(clicks: number): void {
    const skips = !this.round?.outcome;
    // The second half of a double click on "Next" must not skip the new word.
    if (!this.game || (skips && clicks > 1 && !this.#lastClickSkipped)) return;
    this.#lastClickSkipped = skips;
    if (this.game.over) this.#openResults(this.game);
    else this.#leave(this.game.round);
  }

  #leave(round: string): void {
    this.#leaving = round;
    if (this.#socket.connected) this.#socket.emit("next", { round });
  }

  #join(id?: string): void {
    if (!this.#socket.connected) return;
    const joined = ({ game, best = 0, ...refusal }: Ack<"play">) => {
      if (!temporary(refusal)) return this.#mascot.say(explain(refusal).message, "sad");
      if (!game) return void setTimeout(() => this.#join(id), RETRY);
      if (game.id !== this.#book.game) {
        // Ink drawn before the very first word arrived is kept.
        const sheets = this.#book.game ? [] : [this.sheet];
        this.#book = { game: game.id, sheets, showingResults: false };
      }
      this.#toBeat = best;
      this.game = undefined;
      this.#update(game);
      if (this.#leaving === game.round && !game.over) this.#leave(game.round);
    };
    this.#socket.emit("play", { mode: this.#mode, game: id, words: this.#words }, joined);
  }

  #update(game: GameView): void {
    const before = this.game;
    if (game.id !== this.#book.game || game.version < (before?.version ?? 0)) return;
    const wasOpen = before?.round === game.round && !this.round?.outcome;
    this.game = game;
    if (game.round !== before?.round) this.#openRound(game);
    if (game.running || this.round?.outcome) {
      this.sheet.startedAt ??= now() - 1000 * (game.seconds - game.remaining);
    }
    showStatus(game);
    this.#page.update(game);
    if (this.round) this.#showOutcome(game, this.round, wasOpen);
    const ended = game.over && this.round?.outcome === "skipped";
    if (this.#book.showingResults || ended) this.#openResults(game);
    this.remember();
  }

  #openRound(game: GameView): void {
    const index = game.rounds.length - 1;
    const turned = this.#book.sheets[index] !== this.sheet;
    this.sheet = this.#book.sheets[index] ?? { drawing: [], thoughts: [] };
    this.#book.sheets[index] = this.sheet;
    this.#stage.hidden = false;
    find("#results").hidden = true;
    this.#page.open(game, turned);
  }

  #showOutcome(game: GameView, { outcome, word, points }: RoundView, justNow: boolean): void {
    this.#stage.dataset.outcome = outcome ?? "";
    this.#advance.classList.toggle("primary", outcome !== null);
    write(find("span", this.#advance), text(game.over ? "results" : outcome ? "next" : "skip"));
    if (!outcome) return;
    const won = outcome === "won";
    write(find("#stamp"), text(won ? "stamp" : "outOfTime", { score: game.score, points }));
    const cutOff = outcome === "timed_out" && this.#droppedIn === game.round;
    const line = won ? "won" : cutOff ? "cutOff" : "lost";
    this.#mascot.say(text(line, { word: phrase(word) }), won ? "happy" : "sad");
    if (!justNow) return;
    this.#advance.focus({ preventScroll: true });
    if (!won) return;
    think(this.sheet, word, now());
    celebrate();
  }

  #openResults(game: GameView): void {
    this.#book.showingResults = true;
    this.remember();
    this.#stage.hidden = true;
    find("#results").hidden = false;
    showResults(game, this.#book.sheets, this.#toBeat);
    find("#summary").focus();
  }
}
