/** The socket, and the notice that shows while it is away. */

import { io, type Socket } from "socket.io-client";
import { find } from "./dom.ts";

export function connect(): Socket {
  const socket = io({ reconnectionDelay: 300, reconnectionDelayMax: 2000 });
  const notice = find("#offline");
  const update = () => {
    notice.hidden = socket.connected;
  };
  socket.on("connect", update).on("connect_error", update).on("disconnect", update);
  return socket;
}
