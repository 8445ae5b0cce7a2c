/** Open a room. Joining one is a plain form. */

import { fromFragment } from "../lists/link.ts";
import { explain } from "../ui/api.ts";
import { call, connect } from "../ui/connection.ts";
import { find, write } from "../ui/dom.ts";
import { language } from "../ui/text.ts";

const socket = connect();
const brought = () => (fromFragment(location.hash) ? location.hash : "");
const showBrought = () => find("#brought").toggleAttribute("hidden", !brought());

showBrought();
addEventListener("hashchange", showBrought);

for (const button of document.querySelectorAll<HTMLElement>("[data-classroom]")) {
  button.addEventListener("click", async () => {
    const classroom = button.dataset.classroom === "true";
    const ack = await call(socket, "open", { classroom, language });
    if (ack.code) location.assign(`/r/${ack.code}${brought()}`);
    else write(find("#problem"), explain(ack).message);
  });
}
