/** The faces that the server found in a photo, each as a button. */

import { pngOf } from "../photos/preview.ts";
import type { Faces } from "../server.ts";

export interface Person {
  file: File;
  which: number;
  description: number[];
  preview: ImageBitmap;
  /** Preview pixels for each of the photo's. */
  scale: number;
  button: HTMLButtonElement;
}

const THUMBNAIL = 128;

export async function peopleIn(answer: Blob, file: File): Promise<Person[]> {
  const examined: Faces = JSON.parse(await answer.text());
  const preview = await createImageBitmap(pngOf(examined.preview));
  const scale = preview.width / examined.width;
  return examined.faces.map(({ which, description, box: [left, top, width, height] }) => {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: THUMBNAIL,
      height: THUMBNAIL,
    });
    const side = 1.15 * Math.max(width, height) * scale;
    const [x, y] = [(left + width / 2) * scale - side / 2, (top + height / 2) * scale - side / 2];
    canvas.getContext("2d")?.drawImage(preview, x, y, side, side, 0, 0, THUMBNAIL, THUMBNAIL);
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(canvas);
    return { file, which, description, preview, scale, button };
  });
}

export function distance(one: Person, other: Person): number {
  return Math.hypot(...one.description.map((x, index) => x - (other.description[index] ?? 0)));
}
