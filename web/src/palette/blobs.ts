/** The dish's blending, as the server's palette/dish.py has it, and pure functions of colour. */

export type Colour = [red: number, green: number, blue: number]; // Each 0..1.
export type Blob = [...Colour, u: number, v: number];

const RADIUS = 0.25;
export const THRESHOLD = 0.4;
export const MARGIN = 0.15;

/** The colour at a place, and the weight of paint there. */
export function blend(blobs: readonly Blob[], u: number, v: number): [...Colour, weight: number] {
  let [red, green, blue, total] = [0, 0, 0, 0];
  for (const blob of blobs) {
    const reach = ((u - blob[3]) ** 2 + (v - blob[4]) ** 2) / RADIUS ** 2;
    if (reach >= 1) continue;
    const weight = 1 - (reach * (22 - reach * (17 - 4 * reach))) / 9;
    red += weight * blob[0];
    green += weight * blob[1];
    blue += weight * blob[2];
    total += weight;
  }
  return total > 0 ? [red / total, green / total, blue / total, total] : [0, 0, 0, 0];
}

export function colourAt(blobs: readonly Blob[], u: number, v: number): Colour | undefined {
  const [red, green, blue, weight] = blend(blobs, u, v);
  return weight >= THRESHOLD ? [red, green, blue] : undefined;
}

export function dishColours(blobs: readonly Blob[], size = 48): Colour[] {
  const place = (index: number) => (index + 0.5) / size;
  return Array.from({ length: size * size }, (_, index) =>
    colourAt(blobs, place(index % size), place(Math.floor(index / size))),
  ).filter((colour) => colour !== undefined);
}

export function toHex(colour: readonly number[]): string {
  const bytes = colour.slice(0, 3).map((value) => Math.round(255 * value));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function fromHex(code: string): Colour {
  const channel = (at: number) => Number.parseInt(code.slice(at, at + 2), 16) / 255;
  return [channel(1), channel(3), channel(5)];
}

export function apart(first: readonly number[], second: readonly number[]): number {
  return Math.hypot(...[0, 1, 2].map((index) => (first[index] ?? 0) - (second[index] ?? 0)));
}
