/** A room as the server describes it. */

export interface Standing {
  id: string;
  score: number;
  points: number;
  seconds: number | null;
}

export interface Member extends Standing {
  name: string;
  plays: boolean;
  here: boolean;
}

export interface Room {
  code: string;
  version: number;
  classroom: boolean;
  options: Record<string, string | number | null>;
  host: string;
  keeper: string;
  locked: boolean;
  phase: "lobby" | "drawing" | "review" | "podium";
  paused: boolean;
  round: string;
  number: number;
  length: number;
  seconds: number | null;
  remaining: number | null;
  word: string | null;
  blanks: Record<string, string> | null;
  drawer: string | null;
  ai: Standing | null;
  members: Member[];
}

/** Something that the host asks of the server. */
export type Order = (command: { do: string } & Record<string, unknown>) => void;

export function drawers({ members, drawer }: Room): Member[] {
  return members.filter(({ id, plays }) => (drawer ? id === drawer : plays));
}

/** Best first, with Inkling among them when it plays. Equal scores share a place. */
export function ranked({ members, ai }: Room): (Member & { place: number })[] {
  const inkling = ai ? [{ ...ai, name: "Inkling", plays: true, here: true }] : [];
  const all = [...members.filter(({ plays, score }) => plays || score), ...inkling];
  all.sort((one, other) => other.score - one.score);
  return all.map((each) => ({ ...each, place: all.findIndex((x) => x.score === each.score) + 1 }));
}
