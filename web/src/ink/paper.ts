/** A dropped, pasted or photographed drawing goes onto the canvas as strokes. */

import { Upload } from "../photos/upload.ts";
import type { Traced } from "../server.ts";
import { closeOnBackdrop, find } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import { type Board, MAX_POINTS } from "./board.ts";
import { centred, handDrawn } from "./hand.ts";
import { CANVAS, countPoints, type Drawing } from "./strokes.ts";

const SIDE = 0.72 * CANVAS; // Leaves room to carry on.

export function acceptPictures(board: Board, onPlaced?: (replaced: boolean) => void): void {
  const dialog = find<HTMLDialogElement>("#paper");
  const question = find("#replacing");
  const upload = new Upload(find("#photo"), take, true);
  let traced: Drawing | undefined;

  async function take([file]: [File, ...File[]]): Promise<void> {
    hold(undefined);
    if (!dialog.open) dialog.showModal();
    const answer = await upload.send("/api/trace", {}, file);
    if (!answer) return;
    const { strokes }: Traced = JSON.parse(await answer.text());
    const drawing = handDrawn(centred(strokes, SIDE), {}, Date.now());
    if (!dialog.open) return;
    if (!drawing.length) return upload.refuse(text("noLines"));
    if (countPoints(drawing) > MAX_POINTS / 2) return upload.refuse(text("tooManyLines"));
    hold(drawing);
    if (board.drawing.length) find("#replace").focus();
    else place();
  }

  function hold(drawing: Drawing | undefined): void {
    traced = drawing;
    question.hidden = !drawing;
  }

  function place(): void {
    if (!traced) return;
    const replaced = board.drawing.length > 0;
    board.replace(traced);
    hold(undefined);
    dialog.close();
    onPlaced?.(replaced);
  }

  find("#from-paper").addEventListener("click", () => dialog.showModal());
  find("#replace").addEventListener("click", place);
  closeOnBackdrop(dialog);
  dialog.addEventListener("close", () => {
    if (dialog.open) return; // The event comes late, and another file has been dropped since.
    upload.cancel();
    hold(undefined);
  });
}
