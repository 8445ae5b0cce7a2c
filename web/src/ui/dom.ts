export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function find<T extends HTMLElement = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

/** A fresh copy of a <template>'s element. */
export function stamp(selector: string): HTMLElement {
  const { content } = find<HTMLTemplateElement>(selector);
  return document.importNode(find("*", content), true);
}

/** Leave equal text alone, or a screen reader would read a live region again. */
export function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Not `disabled`, which would throw a keyboard's focus off the button. */
export function enable(button: HTMLElement, enabled: boolean): void {
  button.setAttribute("aria-disabled", String(!enabled));
}

export function onPress(button: HTMLElement, act: () => unknown): void {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && act());
}

export function closeOnBackdrop(dialog: HTMLDialogElement): void {
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}
