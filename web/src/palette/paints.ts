/** The palette that was last stolen, which every canvas offers as colours. */

import { Memory } from "../ui/memory.ts";
import { apart, type Blob, fromHex, toHex } from "./blobs.ts";

export const stolenDish = new Memory<Blob[]>("dish");

/** The paint that stands out most from white paper, and from another colour. */
export function boldest(blobs: Blob[], beside = "#ffffff"): string {
  const gap = (blob: Blob) => Math.min(apart(blob, [1, 1, 1]), apart(blob, fromHex(beside)));
  return toHex(blobs.reduce((best, blob) => (gap(blob) > gap(best) ? blob : best)));
}
