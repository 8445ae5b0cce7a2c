/** Fix the white balance of one photo or many. */

import { downloadZip } from "client-zip";
import { Grid } from "../balance/grid.ts";
import { distinctlyNamed, Photo, type Settings } from "../balance/photo.ts";
import { View } from "../balance/view.ts";
import { handOver } from "../photos/handover.ts";
import { Upload } from "../photos/upload.ts";
import { latestOnly } from "../ui/api.ts";
import { enable, find, onPress, write } from "../ui/dom.ts";
import { download } from "../ui/download.ts";
import { text } from "../ui/text.ts";

const SLIDERS = ["strength", "warmth", "tint"] as const;

const form = find<HTMLFormElement>("#settings");
const usual = (name: string) => Number(find<HTMLInputElement>(`#${name}`).defaultValue);
const UNTOUCHED: Settings = {
  method: find<HTMLInputElement>("[name=method][checked]").value,
  strength: usual("strength"),
  warmth: usual("warmth"),
  tint: usual("tint"),
};
const upload = new Upload(find("#upload"), (files) => inTurn(() => examine(files)), true);
const view = new View((grey) => change({ grey, strength: 1 }));
const grid = new Grid(choose);
let chosen: Photo | undefined;
let queue: Promise<unknown> = Promise.resolve();

const refresh = latestOnly(async () => {
  const photo = chosen;
  if (!photo) return;
  const accepted = await photo.adjust();
  if (!accepted) {
    photo.settings = { ...photo.settings, grey: undefined };
    await photo.adjust();
  }
  write(find("#picking"), text(!accepted ? "badPick" : photo.settings.grey ? "picked" : "pick"));
  grid.refresh(photo);
  await view.show(photo);
});

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const method = { method: target.value, cast: undefined, grey: undefined };
  change(target.type === "radio" ? method : { [target.id]: target.valueAsNumber });
});
onPress(find("#reset"), () => change({ ...UNTOUCHED, cast: undefined, grey: undefined }));
onPress(find("#download"), () =>
  fixed(find("#download"), [chosen], ([file]) => file && download(file, file.name)),
);
onPress(find("#to-palette"), () =>
  fixed(find("#to-palette"), [chosen], ([file]) => file && handOver(file, "/palette")),
);
onPress(find("#zip"), () =>
  fixed(find("#zip"), grid.photos, async (files) => {
    download(await downloadZip(distinctlyNamed(files)).blob(), "balanced.zip");
  }),
);
onPress(find("#same"), async () => {
  if (!chosen) return;
  const { settings, findings } = chosen;
  const shared = { ...settings, cast: settings.cast ?? findings.casts[settings.method] };
  const others = grid.ticked.filter((photo) => photo !== chosen);
  for (const photo of others) photo.settings = shared;
  for (const photo of others) await photo.adjust().then(() => grid.refresh(photo));
});

/** A request would cut the one before it short, so uploads and downloads take turns. */
function inTurn(work: () => Promise<unknown>): void {
  queue = queue.then(work).catch(console.error);
}

/** A new choice of files replaces the last, once one of them has proved to be a photo. */
async function examine(files: File[]): Promise<void> {
  let first = true;
  await upload.sendEach(files, "/api/balance/examine", async (answer, file) => {
    const photo = new Photo(file, JSON.parse(await answer.text()), UNTOUCHED);
    await photo.adjust();
    if (first) grid.clear();
    await grid.add(photo);
    find("#examined").hidden = false;
    if (first) choose(photo);
    first = false;
  });
}

function choose(photo: Photo): void {
  chosen = photo;
  grid.mark(photo);
  change({});
  void refresh().then(() => find(".preview").scrollIntoView({ block: "nearest" }));
}

function change(changes: Partial<Settings>): void {
  if (!chosen) return;
  const settings = { ...chosen.settings, ...changes };
  chosen.settings = settings;
  for (const name of SLIDERS) find<HTMLInputElement>(`#${name}`).valueAsNumber = settings[name];
  for (const radio of form.querySelectorAll<HTMLInputElement>("[type=radio]")) {
    radio.checked = !settings.grey && !settings.cast && radio.value === settings.method;
  }
  void refresh();
}

/** Have the photos fixed at full size, and use them if none failed. */
function fixed(
  button: HTMLElement,
  photos: (Photo | undefined)[],
  use: (files: File[]) => unknown,
) {
  enable(button, false);
  inTurn(async () => {
    const files: File[] = [];
    for (const photo of photos.filter((each) => each !== undefined)) {
      await photo.adjust(); // The preview may be a slider's move behind.
      const [u, v] = photo.fix?.cast ?? [0, 0];
      const result = await upload.send("/api/balance", { u: `${u}`, v: `${v}` }, photo.file);
      if (!result) break;
      files.push(photo.named(result));
    }
    enable(button, true);
    if (files.length === photos.length) await use(files);
  });
}
