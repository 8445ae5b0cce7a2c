/** Open a room. Joining one is a plain form. */

import { explain } from "../ui/api.ts";
import { call, connect } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";

const socket = connect();

for (const button of document.querySelectorAll<HTMLElement>("[data-classroom]")) {
  button.addEventListener("click", async () => {
    const classroom = button.dataset.classroom === "true";
    const language = document.documentElement.lang.slice(0, 2);
    const ack = await call<{ code: string }>(socket, "open", { classroom, language });
    if (ack.code) location.assign(`/r/${ack.code}`);
    else write(find("#problem"), explain(ack).message);
  });
}
