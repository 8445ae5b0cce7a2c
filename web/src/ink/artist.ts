/** Ask the server to draw, from the ink that it holds. */

import type { Socket } from "socket.io-client";
import { explain, type Refusal } from "../ui/api.ts";
import { text } from "../ui/text.ts";
import type { Strokes } from "./hand.ts";

export interface Drawn {
  word: string;
  strokes: Strokes;
}

const PATIENCE = 15_000; // Milliseconds.
let lastId = 0;

/** Rejects with an error that is fit to show. */
export function ask(socket: Socket, event: string, payload: object): Promise<Drawn> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => settle({ id, error: "timed out" }), PATIENCE);
    function settle(answer: Partial<Drawn> & Refusal & { id: number }): void {
      if (answer.id !== id) return;
      clearTimeout(timer);
      socket.off("ending", settle);
      if (answer.strokes) resolve({ word: answer.word ?? "", strokes: answer.strokes });
      else reject(answer.suggestions ? explain(answer) : new Error(text("failed")));
    }
    socket.on("ending", settle);
    socket.emit(event, { id, ...payload }, (ack: Refusal) => ack.error && settle({ id, ...ack }));
  });
}
