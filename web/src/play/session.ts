/** Follows one game through rounds, reloads and reconnects, for the page of any mode. */

import { pause } from "../ink/link.ts";
import type { GameView, Review, RoundView } from "../server.ts";
import { explain, temporary } from "../ui/api.ts";
import { type Ack, call, type Socket } from "../ui/connection.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { dropEverything } from "../ui/forgetting.ts";
import type { Mascot } from "../ui/mascot.ts";
import { Memory } from "../ui/memory.ts";
import { callAsListed, phrase, text } from "../ui/text.ts";
import { celebrate } from "./confetti.ts";
import { blankSheet, now, type Sheet, type Sketchbook, think } from "./game.ts";
import { digest, editList, listInPlay } from "./list.ts";
import { closeReview, showRounds, showSummary } from "./results.ts";
import { showStatus } from "./status.ts";
import { restored } from "./stored.ts";

interface Page {
  /** For each new round, and again after a reconnect, when the sheet has not `turned`. */
  open(game: GameView, turned: boolean): void;
  /** After every change to the game. */
  update(game: GameView): void;
  /** Resolves once the server has all that the player has done. */
  flushed?(): Promise<void>;
}

const RETRY = 1000; // Milliseconds.
const SECOND_TAP = 1500; // For so long after Next, the same button does not skip the new word.
const PATIENCE = 1500; // Then the results are shown from what this tab has.

export class Session {
  game: GameView | undefined;
  sheet: Sheet;
  /** How many of a list's entries no model can judge. */
  leftOut = 0;
  readonly #socket: Socket;
  readonly #mascot: Mascot;
  readonly #page: Page;
  readonly #stage = find("#stage");
  readonly #advance = find("#advance");
  readonly #mode = this.#stage.dataset.mode ?? "classic";
  readonly #words = this.#stage.dataset.words || undefined;
  readonly #list = this.#words === "list" ? listInPlay() : undefined;
  readonly #memory = new Memory<Sketchbook>(
    `${this.#mode}${this.#list ? digest(this.#list) : (this.#words ?? "")}`,
  );
  #book = this.#memory.recall() ?? { sheets: [], showingResults: false };
  #toBeat = 0;
  #unlocking = 0;
  /** The round that the player asked to leave, and the last in which the connection dropped. */
  #leaving: string | undefined;
  #droppedIn: string | undefined;

  constructor(socket: Socket, mascot: Mascot, page: Page) {
    this.#socket = socket;
    this.#mascot = mascot;
    this.#page = page;
    this.sheet = this.#book.sheets.at(-1) ?? blankSheet();
    socket.on("connect", () => this.#join(this.#book.game));
    socket.on("disconnect", () => {
      if (!this.round?.outcome) this.#droppedIn = this.game?.round;
      this.warnOfSilence();
    });
    socket.on("deleted", ({ everything }) => (everything ? dropEverything() : this.#catchUp()));
    socket.on("game", (view) => this.#update(view));
    addEventListener("pagehide", () => this.remember());
    find("#again").addEventListener("click", () => this.#playAgain());
    onPress(this.#advance, () => this.#moveOn());
  }

  get round(): RoundView | undefined {
    return this.game?.rounds.at(-1);
  }

  remember(): void {
    this.#memory.keep(this.#book);
  }

  warnOfSilence(): void {
    const ticking = this.game?.running || this.#leaving === this.game?.round;
    if (this.game && ticking && !this.game.over) {
      this.#mascot.say(text(this.game.running ? "silence" : "noWord"), "sad");
    }
  }

  /** The day's words, and a friend's, are for one go. */
  #playAgain(): void {
    if (!this.#words || this.#words === "taught" || this.#list) return void this.#join();
    const usual = new Memory<Sketchbook>(this.#mode);
    if (usual.recall()?.over) usual.keep(null);
    location.assign(this.#mode === "classic" ? "/" : `/${this.#mode}`);
  }

  /** After an outage the player may have looked away, so the next word should `wait`. */
  async #moveOn(wait = false): Promise<void> {
    if (!this.game) return;
    if (this.game.over) return this.#openResults(this.game);
    const { round } = this.game;
    this.#leaving = round;
    if (!this.#socket.connected) return this.warnOfSilence();
    await this.#page.flushed?.();
    if (this.#socket.connected) this.#socket.emit("next", { round, wait });
  }

  #join(id?: string): void {
    if (!this.#socket.connected) return;
    const joined = ({ game, best = 0, left_out = 0, ...refusal }: Ack<"play">) => {
      if (!temporary(refusal) && this.#list) return editList(this.#list);
      if (!temporary(refusal)) return this.#mascot.say(explain(refusal).message, "sad");
      if (!game) return void setTimeout(() => this.#join(id), RETRY);
      const sheet = this.#book.sheets[game.rounds.length - 1];
      const known = game.id === this.#book.game;
      if (!known) {
        // Ink drawn before the very first word arrived is kept.
        const sheets = this.#book.game ? [] : [this.sheet];
        this.#book = { game: game.id, sheets, showingResults: game.over };
      }
      // With this, a reload finds the player's game even if the friend has deleted theirs.
      if (location.pathname.startsWith("/challenge/") && game.id !== this.#words) {
        history.replaceState(history.state, "", `?own=${game.id}`);
      }
      this.#toBeat = best;
      this.leftOut = left_out;
      this.game = undefined;
      this.#update(game);
      if (game.version && !this.#book.showingResults) void this.#catchUp(!(known && sheet));
      if (this.#leaving === game.round && !game.over) void this.#moveOn(true);
    };
    // The server may have dealt a word that never got here.
    const left = this.#leaving === this.game?.round ? this.#leaving : undefined;
    const words = this.#list ?? this.#words;
    this.#socket.emit("play", { mode: this.#mode, game: id, words, left }, joined);
  }

  /** Follow what other tabs did: they may have deleted a drawing, or made the one to `restore`. */
  async #catchUp(restore = false): Promise<void> {
    if (this.game && this.#book.showingResults) return this.#showRounds(this.game);
    const { game, sheet } = this;
    const kept = (await this.#review())?.drawings.at(-1);
    if (!restore || !kept || !game || sheet !== this.sheet || sheet.drawing.length) return;
    sheet.drawing = restored(kept, sheet.startedAt);
    this.#reopen();
  }

  /** Ask what is stored, and drop this tab's copies of what was deleted. */
  async #review(): Promise<Review | undefined> {
    if (!this.#socket.connected) return;
    const review = await call(this.#socket, "review");
    if (!review.game || review.game !== this.#book.game) return;
    for (const index of review.deleted ?? []) {
      const sheet = this.#book.sheets[index];
      if (!sheet?.drawing.length) continue;
      Object.assign(sheet, blankSheet(), { ending: undefined });
      closeReview();
      if (sheet === this.sheet) this.#reopen();
    }
    this.remember();
    return review as Review;
  }

  #reopen(): void {
    if (!this.game || !this.round) return;
    this.#page.open(this.game, true);
    this.#page.update(this.game);
    this.#showOutcome(this.game, this.round, false);
  }

  #update(game: GameView): void {
    const before = this.game;
    if (game.id !== this.#book.game || game.version < (before?.version ?? 0)) return;
    const wasOpen = before?.round === game.round && !this.round?.outcome;
    const afterNext = this.round?.outcome && game.round !== before?.round;
    this.game = game;
    callAsListed(game.names ?? {});
    this.#book.over = game.over;
    if (game.round !== before?.round) this.#openRound(game);
    if (afterNext || this.round?.outcome) this.#lockAdvance(!this.round?.outcome);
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

  #lockAdvance(locked: boolean): void {
    clearTimeout(this.#unlocking);
    enable(this.#advance, !locked);
    if (locked) this.#unlocking = setTimeout(() => enable(this.#advance, true), SECOND_TAP);
  }

  #openRound(game: GameView): void {
    const index = game.rounds.length - 1;
    const turned = this.#book.sheets[index] !== this.sheet;
    this.sheet = this.#book.sheets[index] ?? blankSheet();
    this.#book.sheets[index] = this.sheet;
    this.#stage.hidden = false;
    find("#results").hidden = true;
    if (!game.over) find("#cards").replaceChildren();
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
    const line = won ? (game.stored ? "won" : "unstored") : cutOff ? "cutOff" : "lost";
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
    showSummary(game, this.#toBeat);
    find("#summary").focus();
    void this.#showRounds(game);
  }

  async #showRounds(game: GameView): Promise<void> {
    const show = (stored?: Review) =>
      game.id === this.#book.game && showRounds(game, this.#book.sheets, stored);
    const impatient = setTimeout(show, PATIENCE);
    await Promise.race([this.#page.flushed?.(), pause(PATIENCE)]);
    const stored = await this.#review();
    clearTimeout(impatient);
    show(stored);
  }
}
