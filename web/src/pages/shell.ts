/** What every page has: the menu, links to copy, and buttons that ask first. */

import { find } from "../ui/dom.ts";

const COPIED = 1500; // Milliseconds.
const toggle = find("#menu-toggle");
const setOpen = (open: boolean) => toggle.setAttribute("aria-expanded", String(open));

document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
document.addEventListener(
  "click",
  (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    setOpen(toggle.contains(target) && toggle.getAttribute("aria-expanded") !== "true");
    const question = target.closest<HTMLElement>("[data-confirm]")?.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
    const linking = target.closest<HTMLElement>(".linking");
    if (linking && target.closest("button")) copy(linking);
  },
  { capture: true },
);

/** By the old command, which unlike the clipboard API works over plain HTTP too. */
function copy(linking: HTMLElement): void {
  find<HTMLInputElement>("input", linking).select();
  linking.classList.toggle("copied", document.execCommand("copy"));
  setTimeout(() => linking.classList.remove("copied"), COPIED);
}
