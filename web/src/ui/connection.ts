/** The socket, and the notice that shows while it is away. */

import { io, type Socket } from "socket.io-client";
import type { Refusal } from "./api.ts";
import { find } from "./dom.ts";

const PATIENCE = 10_000; // Milliseconds.

export function connect(): Socket {
  const socket = io({ reconnectionDelay: 300, reconnectionDelayMax: 2000 });
  const notice = find("#offline");
  const update = () => {
    notice.hidden = socket.connected;
  };
  socket.on("connect", update).on("connect_error", update).on("disconnect", update);
  return socket;
}

/** Send an event. If no answer comes, the ack is empty. */
export function call<Ack>(socket: Socket, event: string, payload = {}) {
  const answer: Promise<Partial<Ack> & Refusal> = socket
    .timeout(PATIENCE)
    .emitWithAck(event, payload);
  return answer.catch(() => ({}) as Partial<Ack> & Refusal);
}
