/** Try on one of our looks, or the makeup in another photo. */

import { Mirror } from "../makeup/mirror.ts";
import { distance, type Person, peopleIn } from "../makeup/people.ts";
import { type Asked, cancelRefining, offerRefining } from "../makeup/refining.ts";
import { followDivide, pngOf } from "../photos/preview.ts";
import { Upload } from "../photos/upload.ts";
import type { Layers } from "../server.ts";
import { enable, find, onPress } from "../ui/dom.ts";
import { download } from "../ui/download.ts";
import { text } from "../ui/text.ts";

const sliders = [...document.querySelectorAll<HTMLInputElement>("#settings input")];
const looks = [...document.querySelectorAll<HTMLButtonElement>("#looks button")];
const mirror = new Mirror();
const upload = new Upload(find("#upload"), ([file]) => open(file), true);
const more = new Upload(find("#references"), addReferences);
const references: Person[] = [];
let wearer: Person | undefined;
let chosen: Person | string = find<HTMLButtonElement>("#looks button").value;
let worn: Layers | undefined;

followDivide();
offerRefining(asked, wear);
find("#settings").addEventListener("input", mix);
for (const look of looks) look.addEventListener("click", () => tryOn(look.value));
onPress(find("#download"), async () => {
  if (!wearer || !worn) return;
  const [{ file }, [left, top, width, height]] = [wearer, worn.frame];
  const numbers = Object.entries({ split: file.size, left, top, width, height });
  const query = Object.fromEntries([...numbers, ...sliders.map((x) => [x.name, x.value])]);
  const made = await upload.send(
    "/api/makeup/apply",
    query,
    new File([file, pngOf(worn.stack)], ""),
  );
  const suffix = made?.type === "image/png" ? "png" : "jpg";
  if (made) download(made, `${file.name.replace(/\.\w+$/, "")}-made-up.${suffix}`);
});

async function open(file: File): Promise<void> {
  const answer = await upload.send("/api/makeup/faces", {}, file);
  if (!answer) return;
  const people = await peopleIn(answer, file);
  for (const person of people) {
    person.button.setAttribute("aria-label", text("face", { number: person.which }));
    person.button.addEventListener("click", () => pick(person, people));
  }
  find("#faces").replaceChildren(...people.map(({ button }) => button));
  find("#picking").hidden = people.length < 2;
  find("#examined").hidden = false;
  if (people[0]) pick(people[0], people);
}

function pick(person: Person, among: Person[]): void {
  wearer = person;
  for (const each of among) each.button.setAttribute("aria-pressed", String(each === person));
  mirror.open(person);
  rank();
  void tryOn(chosen);
}

async function addReferences(files: File[]): Promise<void> {
  const added: Person[] = [];
  await more.sendEach(files, "/api/makeup/faces", async (answer, file) => {
    for (const person of await peopleIn(answer, file)) {
      person.button.setAttribute(
        "aria-label",
        `${file.name}, ${text("face", { number: person.which })}`,
      );
      person.button.addEventListener("click", () => tryOn(person));
      references.push(person);
      added.push(person);
    }
    rank();
  });
  const nearest = references.find((each) => added.includes(each));
  if (nearest) await tryOn(nearest);
}

function rank(): void {
  const own = wearer;
  if (own) references.sort((one, other) => distance(one, own) - distance(other, own));
  find("#suggested").replaceChildren(...references.map(({ button }) => button));
}

function asked(): Asked | undefined {
  if (!wearer) return undefined;
  const [which, split] = [String(wearer.which), String(wearer.file.size)];
  if (typeof chosen === "string") return [{ which, look: chosen }, wearer.file];
  const both = new File([wearer.file, chosen.file], "");
  return [{ which, split, reference_which: String(chosen.which) }, both];
}

async function tryOn(look: Person | string): Promise<void> {
  [chosen, worn] = [look, undefined];
  cancelRefining();
  enable(find("#download"), false);
  for (const each of looks) each.setAttribute("aria-pressed", String(each.value === look));
  for (const each of references) each.button.setAttribute("aria-pressed", String(each === look));
  // Our own looks were never on anybody's skin.
  find("#deep").hidden = find("label:has([name=skin_tone])").hidden = typeof look === "string";
  const request = asked();
  const answer = request && (await upload.send("/api/makeup/layers", ...request));
  if (answer) await wear(JSON.parse(await answer.text()));
}

async function wear(layers: Layers): Promise<void> {
  if (!wearer) return;
  await mirror.wear(layers, wearer);
  worn = layers;
  enable(find("#download"), true);
  mix();
}

function mix(): void {
  mirror.mix(sliders.map((each) => each.valueAsNumber));
}
