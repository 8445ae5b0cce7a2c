/** Download a drawing. Buttons ask for a format with `data-save`. */

import { download, toPng } from "../ui/download.ts";
import type { Drawing } from "./strokes.ts";
import { toAnimatedSvg, toSvg } from "./svg.ts";

export function offerSaving(root: ParentNode, current: () => [Drawing, word: string]): void {
  for (const button of root.querySelectorAll<HTMLElement>("[data-save]")) {
    button.addEventListener("click", async () => {
      const [drawing, word] = current();
      const name = `inkling-${word.toLowerCase().replaceAll(" ", "-")}`;
      const { save } = button.dataset;
      const source = save === "animated" ? toAnimatedSvg(drawing) : toSvg(drawing);
      const svg = new Blob([source], { type: "image/svg+xml" });
      if (save === "png") {
        const url = URL.createObjectURL(svg);
        download(await toPng(url), `${name}.png`);
        URL.revokeObjectURL(url);
      } else download(svg, `${name}${save === "animated" ? "-animated" : ""}.svg`);
      button.closest<HTMLElement>("[popover]")?.hidePopover();
    });
  }
}
