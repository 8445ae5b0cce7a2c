/** Flat swatches and their ramps. A tap copies a code. */

import type { Swatch } from "../server.ts";
import { find, stamp, write } from "../ui/dom.ts";
import { text } from "../ui/text.ts";
import { fromHex } from "./blobs.ts";

const percent = new Intl.NumberFormat(document.documentElement.lang, {
  style: "percent",
  maximumSignificantDigits: 2,
});

export function showSwatches(swatches: Swatch[]): void {
  const items = swatches.map(({ hex, share, ramp }) => {
    const item = stamp("#swatch");
    paint(find("button", item), hex);
    write(find(".share", item), percent.format(share));
    find(".ramp", item).append(...ramp.map((code) => paint(stamp("#step"), code)));
    return item;
  });
  find("#swatches").replaceChildren(...items);
}

/** Fill a button with a colour, and label it with the code that a tap will copy. */
export function paint(button: HTMLElement, code: string): HTMLElement {
  const [red, green, blue] = fromHex(code).map((value) => value ** 2.2);
  const light = 0.2126 * (red ?? 0) + 0.7152 * (green ?? 0) + 0.0722 * (blue ?? 0) > 0.175;
  button.style.background = code;
  button.style.color = light ? "#000" : "#fff";
  write(find(".code", button), code);
  button.onclick = () => {
    // Pages served over plain HTTP have no clipboard, so there the code is selected instead.
    navigator.clipboard
      ?.writeText(code)
      .then(() => write(find("#copied"), text("copied", { code })));
    if (!navigator.clipboard) getSelection()?.selectAllChildren(find(".code", button));
  };
  return button;
}
