/** A synthetic palm, stage by stage. */

import { Board } from "../ink/board.ts";
import { CANVAS, type Stroke } from "../ink/strokes.ts";
import { type Line, showHandles } from "../palms/handles.ts";
import { Upload } from "../photos/upload.ts";
import type { Creases, Stages } from "../server.ts";
import { latestOnly, post } from "../ui/api.ts";
import { find } from "../ui/dom.ts";

const MOST_POINTS = 400;

const form = find<HTMLFormElement>("#settings");
const slider = find<HTMLInputElement>("#look");
let identity = 0;
/** The template's lines as they have been dragged. Until the server has sent them, there are none. */
let lines: Line[] | undefined;
let looks = [randomLook(), randomLook()] as const;

const refresh = latestOnly(async () => {
  const template = new FormData(form).get("template") || undefined;
  const asked = JSON.stringify([identity, template]);
  if (!lines) {
    const own = template ? (await render(template)).lines : [];
    if (asked !== JSON.stringify([identity, new FormData(form).get("template") || undefined]))
      return;
    lines = own;
    showHandles(find("#handles"), lines, refresh);
  }
  const stages = await render(template, [...lines, ...board.drawing.map(toLine)]);
  for (const name of ["curves", "energy", "palm"] as const) show(find(`#${name}`), stages[name]);
  find<HTMLAnchorElement>("#download").href = find<HTMLImageElement>("#palm").src;
});
const board = new Board({ change: () => queueMicrotask(refresh) });
const upload = new Upload(find("#upload"), examine, true);

board.reset();
form.addEventListener("input", ({ target }) => {
  if (target !== slider) lines = undefined;
  void refresh();
});
find("#relight").addEventListener("click", () => {
  looks = [randomLook(), randomLook()];
  void refresh();
});
find("#another").addEventListener("click", () => {
  [identity, lines] = [Math.floor(Math.random() * 1e9), undefined];
  board.reset();
});

function render(template: unknown, own?: Line[]): Promise<Stages> {
  // Half a turn between two looks. Only a look's direction matters.
  const [angle, [from, to]] = [Math.PI * slider.valueAsNumber, looks];
  const look = from.map((x, index) => x * Math.cos(angle) + (to[index] ?? 0) * Math.sin(angle));
  return post("palms", { identity, template, lines: own, look });
}

function randomLook(): number[] {
  return Array.from({ length: Number(form.dataset.latent) }, () => Math.random() - Math.random());
}

/** With its end repeated, so that it never has the three points of a Bezier curve. */
function toLine({ points }: Stroke): Line {
  const every = Math.ceil(points.length / MOST_POINTS);
  const end = points.slice(-1);
  const kept = [...points.filter((_, index) => index % every === 0), ...end, ...end, ...end];
  return kept.map(([x, y]) => [x / CANVAS, y / CANVAS]);
}

async function examine([file]: [File, ...File[]]): Promise<void> {
  const answer = await upload.send("/api/palms/energy", {}, file);
  if (!answer) return;
  const { palm, energy }: Creases = JSON.parse(await answer.text());
  show(find("#examined :first-child"), palm);
  show(find("#examined :last-child"), energy);
  find("#examined").hidden = false;
}

function show(image: HTMLImageElement, png: string): void {
  image.src = `data:image/png;base64,${png}`;
}
