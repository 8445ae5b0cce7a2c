/** Steal a picture's palette, and play with it. */

import { type Blob, type Colour, dishColours, toHex } from "../palette/blobs.ts";
import { Cloud } from "../palette/cloud.ts";
import { Dish } from "../palette/dish.ts";
import { Handles } from "../palette/handles.ts";
import { stolenDish } from "../palette/paints.ts";
import { Picture } from "../palette/picture.ts";
import { paint, showSwatches } from "../palette/swatches.ts";
import { handedOver } from "../photos/handover.ts";
import { Upload } from "../photos/upload.ts";
import type { Borrowed, Edited, Extracted } from "../server.ts";
import { latestOnly, send } from "../ui/api.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { download } from "../ui/download.ts";
import { text } from "../ui/text.ts";

interface Stolen extends Extracted {
  file: File;
}

const count = find<HTMLInputElement>("#count");
const upload = new Upload(find("#upload"), ([file]) => steal(file), true);
const lender = new Upload(find("#lender"), ([file]) => borrow(file));
const picture = new Picture();
const cloud = new Cloud(find("#cloud"));
const dish = new Dish(find("#dish canvas"), (colour) => paint(find("#picked"), toHex(colour)));
const handles = new Handles(find("#dish"), edit);
let stolen: Stolen | undefined;
let edited: Blob[] = [];

const preview = latestOnly(async () => {
  const [shown, colours] = [stolen, dishColours(edited)];
  write(find("#count-value"), count.value);
  const answer: Edited | undefined = shown && (await (await ask("edit", shown))?.json());
  if (!shown || !answer || shown !== stolen) return;
  picture.show(answer.shifts, colours);
  showSwatches(answer.swatches);
  const dots = shown.cloud.map(
    ([red, green, blue]): Colour => [red / 255, green / 255, blue / 255],
  );
  cloud.show(dots, colours);
});

void handedOver().then((file) => file && steal(file));
count.addEventListener("input", preview);
find("#finding").addEventListener("change", () => stolen && steal(stolen.file));
onPress(find("#reset"), () => stolen && edit(stolen.blobs));
find("#full-size").addEventListener("click", async () => {
  if (!stolen) return;
  const query = { blobs: JSON.stringify(stolen.blobs), edited: JSON.stringify(edited) };
  const saved = `${name(stolen)}-recoloured`;
  const file = await upload.send("/api/palette/recolour", query, stolen.file);
  if (file) download(file, `${saved}.${file.type === "image/jpeg" ? "jpg" : "png"}`);
});
for (const button of document.querySelectorAll<HTMLElement>("[data-export]")) {
  button.addEventListener("click", async () => {
    const kind = button.dataset.export;
    const response = stolen && (await ask("export", stolen, { kind, name: name(stolen) }));
    if (stolen && response) download(await response.blob(), `${name(stolen)}-palette.${kind}`);
  });
}

function name({ file }: Stolen): string {
  return file.name.replace(/\.[^.]*$/, "").slice(0, 100) || "picture";
}

async function steal(file: File): Promise<void> {
  const method = find<HTMLSelectElement>("#method").value;
  const { value: alpha } = find<HTMLInputElement>("#alpha");
  write(find("#alpha-value"), alpha);
  const answer = await upload.send("/api/palette", { method, alpha }, file);
  if (!answer) return;
  const found: Stolen = { ...JSON.parse(await answer.text()), file };
  await picture.load(found.preview);
  stolen = found;
  find("#stolen").hidden = false;
  write(find("#size"), text("size", { width: found.width, height: found.height }));
  paint(find("#picked"), toHex(found.blobs[0] ?? []));
  edit(found.blobs);
  find(".preview").scrollIntoView({ block: "nearest" });
}

async function borrow(file: File): Promise<void> {
  const before = stolen;
  const query = { blobs: JSON.stringify(before?.blobs) };
  const answer = await lender.send("/api/palette/borrow", query, file);
  if (answer && stolen === before) edit((JSON.parse(await answer.text()) as Borrowed).blobs);
}

function edit(blobs: Blob[]): void {
  edited = blobs;
  stolenDish.keep(blobs); // Every canvas offers these colours.
  dish.show(blobs);
  handles.show(blobs);
  enable(find("#reset"), blobs !== stolen?.blobs);
  void preview();
}

async function ask(action: string, about: Stolen, extra = {}): Promise<Response | undefined> {
  const state = { blobs: about.blobs, edited, swatches: about.swatches[count.value] };
  const response = await send(`/api/palette/${action}`, { ...state, ...extra });
  return response?.ok ? response : undefined;
}
