/** The socket, and the notice that shows while it is away. */

import { type Socket as AnySocket, io } from "socket.io-client";
import type { Acks, Refusal, ServerEvents } from "../server.ts";
import { find } from "./dom.ts";

/** An event's answer, or its refusal. */
export type Ack<Event extends keyof Acks> = Partial<Acks[Event] & Refusal>;
type ClientEvents = {
  [Event in keyof Acks]: (payload: object, answer?: (ack: Ack<Event>) => void) => void;
};
export type Socket = AnySocket<ServerEvents, ClientEvents>;

const ACK_TIMEOUT = 10_000; // Milliseconds.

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
export function call<Event extends keyof Acks>(
  socket: Socket,
  event: Event,
  payload = {},
): Promise<Ack<Event>> {
  const answer = (socket as AnySocket).timeout(ACK_TIMEOUT).emitWithAck(event, payload);
  return answer.catch(() => ({}));
}
