/** Carries one picture to the next page, inside this browser, and forgets it on arrival. */

import { del, get, set } from "idb-keyval";

const KEY = "inkling.handover";

export async function handOver(file: File, page: string): Promise<void> {
  // Bytes, since Safari's private windows cannot store a File.
  await set(KEY, { name: file.name, bytes: await file.arrayBuffer() });
  location.assign(`${page}#handover`);
}

export async function handedOver(): Promise<File | undefined> {
  if (location.hash !== "#handover") return;
  const kept = await get(KEY);
  await del(KEY);
  return kept && new File([kept.bytes], kept.name);
}
