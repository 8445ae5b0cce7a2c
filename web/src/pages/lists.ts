/** Write, keep, share and play word lists. */

import { ListEditor } from "../lists/editor.ts";
import { toFragment } from "../lists/link.ts";
import { enable, find, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";

const play = find<HTMLAnchorElement>("#list-play");
const host = document.querySelector<HTMLAnchorElement>("#list-host");
// The editor may settle while it is still being made.
const editor = new ListEditor(() => queueMicrotask(offer));

for (const link of host ? [play, host] : [play]) {
  link.addEventListener("click", (event) => {
    offer();
    if (link.getAttribute("aria-disabled") === "true") event.preventDefault();
  });
}
find("#list-editor").addEventListener("input", offer);
offer();

/** While the server has yet to read the list it may be played, and the game says what is wrong. */
function offer(): void {
  const fragment = toFragment({ name: editor.name, text: editor.text, draft: false });
  const { entries } = editor;
  const written = Boolean(editor.text.trim());
  const count = entries?.filter(({ judge }) => judge === "people").length ?? 0;
  const none = count > 0 && count === entries?.length;
  play.hash = fragment;
  enable(play, written && !none);
  write(find("#list-solo"), count ? text(none ? "noneAlone" : "leftOut", { count }) : "");
  if (!host) return;
  host.hash = fragment;
  enable(host, written);
}
