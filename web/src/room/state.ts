/** What follows from a room's state. */

import type { MemberView, RoomView } from "../server.ts";
import { phrase } from "../ui/text.ts";

/** Something that the host asks of the server. */
export type SendCommand = (command: { do: string } & Record<string, unknown>) => void;

/** The word in a sentence. A list's label stands as the host wrote it. */
export function prompt({ word, listed }: RoomView): string {
  return listed ? (word ?? "") : phrase(word ?? "");
}

export function hostJudges({ judge, drawer }: RoomView): boolean {
  return judge === "people" && drawer === null;
}

export function drawers({ members, drawer }: RoomView): MemberView[] {
  return members.filter(({ id, role }) => role === "draws" || id === drawer);
}

/** Best first, with Inkling among them when it plays. Equal scores share a place. */
export function ranked({ members, ai }: RoomView): (MemberView & { place: number })[] {
  const seat = { name: "Inkling", plays: true, here: true, role: null, shown: false };
  const inkling = ai ? [{ ...ai, ...seat }] : [];
  const all = [...members.filter(({ plays, score }) => plays || score), ...inkling];
  all.sort((one, other) => other.score - one.score);
  return all.map((each) => ({ ...each, place: all.findIndex((x) => x.score === each.score) + 1 }));
}
