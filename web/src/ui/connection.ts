/** The socket, and the notice that shows while it is away. */

import { type Socket as AnySocket, io } from "socket.io-client";
import type { Acks, Refusal, ServerEvents } from "../server.ts";
import { find } from "./dom.ts";
import { endAllRequests, reachable } from "./watchdog.ts";

/** An event's answer, or its refusal. */
export type Ack<Event extends keyof Acks> = Partial<Acks[Event] & Refusal>;
type ClientEvents = {
  [Event in keyof Acks]: (payload: object, answer?: (ack: Ack<Event>) => void) => void;
};
export type Socket = AnySocket<ServerEvents, ClientEvents>;

const ACK_TIMEOUT = 10_000; // Milliseconds.
const CONNECT_TIMEOUT = 4000;
const POLL_TIMEOUT = 25_000; // Else dead requests would use up the browser's connections.
const PROBE_TIMEOUT = 1000;
const BROWSER_CONNECTIONS = 6; // To one server.
// Long-polling needs a balancer that keeps a browser on one server, and a WebSocket does not.
const WEBSOCKET_FIRST = ["websocket", "polling"];
const POLLING_FIRST = ["polling", "websocket"];

/** A connection that dies silently is noticed when the server's pings stop, within 7 seconds. */
export function connect(): Socket {
  const socket = io({
    transports: WEBSOCKET_FIRST,
    tryAllTransports: true,
    timeout: CONNECT_TIMEOUT,
    requestTimeout: POLL_TIMEOUT,
    reconnectionDelay: 300,
    reconnectionDelayMax: 1000,
  });
  pollAfterSilence(socket);
  socket.io.on("close", (reason) => reason === "ping timeout" && dropDeadConnections());
  const notice = find("#offline");
  const update = () => {
    notice.hidden = socket.connected;
  };
  socket.on("connect", update).on("connect_error", update).on("disconnect", update);
  return socket;
}

/** Socket.IO falls back from a WebSocket that is refused, but not from one that gets no answer. */
function pollAfterSilence(socket: Socket): void {
  const { opts } = socket.io;
  let worked = false;
  socket.on("connect", () => {
    worked = true;
  });
  socket.io.on("error", ({ message }) => {
    // A browser opens no other WebSocket to a server while one is still waiting for it.
    if (message === "timeout") socket.io.engine.transport.close();
    const unanswered = message === "timeout" && opts.transports === WEBSOCKET_FIRST;
    opts.transports = unanswered ? POLLING_FIRST : WEBSOCKET_FIRST;
  });
  socket.io.on("close", () => {
    if (!worked) opts.transports = WEBSOCKET_FIRST;
    worked = false;
  });
}

/** The browser's idle connections died too, and each would cost long-polling a whole attempt. */
function dropDeadConnections(): void {
  endAllRequests();
  for (let count = 0; count < BROWSER_CONNECTIONS; count++) void reachable(PROBE_TIMEOUT);
}

/** Send an event. If no answer comes, the ack has only the reason "unanswered". */
export function call<Event extends keyof Acks>(
  socket: Socket,
  event: Event,
  payload = {},
): Promise<Ack<Event>> {
  const answer = (socket as AnySocket).timeout(ACK_TIMEOUT).emitWithAck(event, payload);
  return answer.catch(() => ({ reason: "unanswered" }));
}
