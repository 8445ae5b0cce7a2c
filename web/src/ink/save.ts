/** Download a drawing. Buttons ask for a format with `data-save`. */

import { CANVAS, type Drawing } from "./strokes.ts";
import { toAnimatedSvg, toSvg } from "./svg.ts";

export function offerSaving(root: ParentNode, current: () => [Drawing, name: string]): void {
  for (const button of root.querySelectorAll<HTMLElement>("[data-save]")) {
    button.addEventListener("click", async () => {
      const [drawing, name] = current();
      const { save } = button.dataset;
      const source = save === "animated" ? toAnimatedSvg(drawing) : toSvg(drawing);
      const svg = new Blob([source], { type: "image/svg+xml" });
      if (save === "png") download(await toPng(svg), `${name}.png`);
      else download(svg, `${name}${save === "animated" ? "-animated" : ""}.svg`);
      button.closest<HTMLElement>("[popover]")?.hidePopover();
    });
  }
}

async function toPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = CANVAS;
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}

function download(file: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `inkling-${name.toLowerCase().replaceAll(" ", "-")}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // Safari reads it late.
}
