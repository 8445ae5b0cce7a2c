/** What every page has: the menu, which folds away on a narrow screen. */

import { find } from "../ui/dom.ts";

const toggle = find("#menu-toggle");
const setOpen = (open: boolean) => toggle.setAttribute("aria-expanded", String(open));

document.addEventListener("click", ({ target }) => {
  const onToggle = target instanceof Node && toggle.contains(target);
  setOpen(onToggle && toggle.getAttribute("aria-expanded") !== "true");
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
