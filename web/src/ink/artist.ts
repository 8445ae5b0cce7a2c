/** Ask the server to draw: over the socket, from the ink that it holds, or over HTTP. */

import type { Socket } from "socket.io-client";
import { text } from "../ui/text.ts";
import type { Strokes } from "./hand.ts";

export interface Drawn {
  word: string;
  strokes: Strokes;
}

interface Refusal {
  error?: string;
  suggestions?: string[];
}

const PATIENCE = 15_000; // Milliseconds.
let lastId = 0;

/** Rejects, as `post` does, with an error that is fit to show. */
export function ask(socket: Socket, event: string, payload: object): Promise<Drawn> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => settle({ id, error: "timed out" }), PATIENCE);
    function settle(answer: Partial<Drawn> & Refusal & { id: number }): void {
      if (answer.id !== id) return;
      clearTimeout(timer);
      socket.off("ending", settle);
      if (answer.strokes) resolve({ word: answer.word ?? "", strokes: answer.strokes });
      else reject(explain(answer));
    }
    socket.on("ending", settle);
    socket.emit(event, { id, ...payload }, (ack: Refusal) => ack.error && settle({ id, ...ack }));
  });
}

export async function post<Answer = Drawn>(name: string, payload: object): Promise<Answer> {
  const request = { method: "POST", body: JSON.stringify(payload) };
  const answer = await fetch(`/api/${name}`, request)
    .then((response) => response.json())
    .catch((error) => ({ error }));
  if (answer.error) throw explain(answer);
  return answer;
}

function explain({ error, suggestions }: Refusal): Error {
  const words = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  const line = suggestions
    ? text("unknownWord", { words: words.format(suggestions) })
    : text("failed");
  return new Error(line, { cause: error });
}
