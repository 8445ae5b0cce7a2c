/** Open a room. Joining one is a plain form. */

import { explain } from "../ui/api.ts";
import { call, connect } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { language } from "../ui/text.ts";

const socket = connect();

for (const button of document.querySelectorAll<HTMLElement>("[data-classroom]")) {
  button.addEventListener("click", async () => {
    const classroom = button.dataset.classroom === "true";
    const ack = await call(socket, "open", { classroom, language });
    if (ack.code) location.assign(`/r/${ack.code}`);
    else write(find("#problem"), explain(ack).message);
  });
}
