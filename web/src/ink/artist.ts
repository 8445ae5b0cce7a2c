/** Ask the server to draw, from the ink that it holds. */

import type { Drawn, Ending, EndingRefusal } from "../server.ts";
import { explain } from "../ui/api.ts";
import type { Socket } from "../ui/connection.ts";
import { text } from "../ui/text.ts";

const ENDING_TIMEOUT = 15_000; // Milliseconds.
let lastId = 0;

/** Rejects with an error that is fit to show. */
export function ask(
  socket: Socket,
  event: "finish" | "hint" | "watch",
  payload: object,
): Promise<Drawn> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => settle({ id, error: "timed out" }), ENDING_TIMEOUT);
    function settle(answer: Partial<Ending & EndingRefusal>): void {
      if (answer.id !== id) return;
      clearTimeout(timer);
      socket.off("ending", settle);
      if (answer.strokes) resolve({ word: answer.word ?? "", strokes: answer.strokes });
      else reject(answer.suggestions ? explain(answer) : new Error(text("failed")));
    }
    socket.on("ending", settle);
    socket.emit(event, { id, ...payload }, (ack) => ack.error && settle({ ...ack, id }));
  });
}
