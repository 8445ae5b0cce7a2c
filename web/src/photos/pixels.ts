/** The preview's pixels under an edit. The full-size picture is recoloured by the server. */

import type { Colour } from "../palette/blobs.ts";

/** Add a lattice of shifts, laid out [blue][green][red][3], to RGBA pixels. */
export function shifted(pixels: Uint8ClampedArray, shifts: number[]): ImageDataArray {
  const side = Math.round(Math.cbrt(shifts.length / 3));
  const table = Float32Array.from(shifts);
  const [toGreen, toBlue, scale] = [3 * side, 3 * side * side, (side - 1) / 255.001];
  const alongRed = (at: number, share: number) =>
    (table[at] ?? 0) * (1 - share) + (table[at + 3] ?? 0) * share;
  const result = pixels.slice();
  for (let index = 0; index < pixels.length; index += 4) {
    const red = (pixels[index] ?? 0) * scale;
    const green = (pixels[index + 1] ?? 0) * scale;
    const blue = (pixels[index + 2] ?? 0) * scale;
    const corner = 3 * (red | 0) + toGreen * (green | 0) + toBlue * (blue | 0);
    const r = red - (red | 0);
    const g = green - (green | 0);
    const b = blue - (blue | 0);
    for (let channel = 0; channel < 3; channel++) {
      const at = corner + channel;
      const near = alongRed(at, r) * (1 - g) + alongRed(at + toGreen, r) * g;
      const far = alongRed(at + toBlue, r) * (1 - g) + alongRed(at + toBlue + toGreen, r) * g;
      result[index + channel] = (pixels[index + channel] ?? 0) + near + (far - near) * b;
    }
  }
  return result;
}

/** Replace each pixel with the nearest of the colours. Pixels within 4 levels share a search. */
export function redrawn(pixels: Uint8ClampedArray, colours: Colour[]): ImageDataArray {
  const levels = Float32Array.from(colours.flat(), (value) => 255 * value);
  const found = new Int32Array(1 << 18).fill(-1);
  const result = pixels.slice();
  for (let index = 0; index < pixels.length; index += 4) {
    const red = pixels[index] ?? 0;
    const green = pixels[index + 1] ?? 0;
    const blue = pixels[index + 2] ?? 0;
    const cell = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
    if (found[cell] === -1) found[cell] = nearest(levels, red, green, blue);
    for (let channel = 0; channel < 3; channel++) {
      result[index + channel] = levels[(found[cell] ?? 0) + channel] ?? 0;
    }
  }
  return result;
}

function nearest(levels: Float32Array, red: number, green: number, blue: number): number {
  let [best, least] = [0, Infinity];
  for (let at = 0; at < levels.length; at += 3) {
    const r = (levels[at] ?? 0) - red;
    const g = (levels[at + 1] ?? 0) - green;
    const b = (levels[at + 2] ?? 0) - blue;
    if (r * r + g * g + b * b < least) [best, least] = [at, r * r + g * g + b * b];
  }
  return best;
}
