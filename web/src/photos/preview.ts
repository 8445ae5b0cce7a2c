/** Previews come from the server as PNG, since most browsers cannot show a HEIC or a raw file. */

import { find } from "../ui/dom.ts";

export function pngOf(base64: string): Blob {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Blob([bytes], { type: "image/png" });
}

export async function pixelsOf(png: Blob, side = Infinity): Promise<ImageData> {
  const bitmap = await createImageBitmap(png);
  const scale = Math.min(side / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context?.drawImage(bitmap, 0, 0, width, height);
  return context?.getImageData(0, 0, width, height) ?? new ImageData(1, 1);
}

/** Show pixels that are laid out as `like` is. */
export function display(canvas: HTMLCanvasElement, like: ImageData, pixels = like.data): void {
  [canvas.width, canvas.height] = [like.width, like.height];
  const image = new ImageData(new Uint8ClampedArray(pixels), like.width, like.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** Let the slider under a picture move the line between before and after. */
export function followDivide(): void {
  const divide = find<HTMLInputElement>("#divide");
  const follow = () => find("#compare").style.setProperty("--divide", `${divide.value}%`);
  divide.addEventListener("input", follow);
  follow();
}
