/** What every page has: the menu, the language, links to copy, and buttons that ask first. */

import { find } from "../ui/dom.ts";
import { watchForDeletion } from "../ui/forgetting.ts";
import { Memory } from "../ui/memory.ts";
import { language } from "../ui/text.ts";

const COPIED = 1500; // Milliseconds.
const toggle = find("#menu-toggle");
const setOpen = (open: boolean) => toggle.setAttribute("aria-expanded", String(open));

watchForDeletion();
keepLanguage();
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

/** Back must neither repeat an old switch of language, nor show a page cached before a new one. */
function keepLanguage(): void {
  const address = new URL(location.href);
  if (address.searchParams.has("lang")) {
    address.searchParams.delete("lang");
    history.replaceState(history.state, "", address);
  }
  const latest = new Memory<string>("language", "localStorage");
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted && arrival?.type !== "back_forward") latest.keep(language);
    else if ((latest.recall() ?? language) !== language) location.reload();
  });
}

/** By the old command, which unlike the clipboard API works over plain HTTP too. */
function copy(linking: HTMLElement): void {
  find<HTMLInputElement>("input", linking).select();
  linking.classList.toggle("copied", document.execCommand("copy"));
  setTimeout(() => linking.classList.remove("copied"), COPIED);
}
