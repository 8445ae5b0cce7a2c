import assert from "node:assert/strict";
import { test } from "node:test";
import { erased, fitted } from "../src/ink/edit.ts";
import { handDrawn } from "../src/ink/hand.ts";
import { outlines, settledPieces } from "../src/ink/outline.ts";
import {
  sharedStrokes,
  until,
  viewAround,
  WHOLE_CANVAS,
  wireInk,
  wirePoints,
} from "../src/ink/strokes.ts";
import { toSvg } from "../src/ink/svg.ts";
import { think } from "../src/play/game.ts";

const stroke = (xs, open = false) => ({ points: xs.map((x) => [x, 2 * x, x]), open });
const count = (length) => Array.from({ length }, (_, index) => index);

test("a stroke with no points has no outline", () => {
  assert.deepEqual(outlines(stroke([])), []);
});

for (const xs of [[5], [5, 5], [5, 5, 5, 5], [5, 6]]) {
  test(`points at ${xs} leave a visible mark`, () => {
    const [path] = outlines(stroke(xs));
    const numbers = path.match(/-?[\d.]+|NaN/g).map(Number);
    const across = numbers.filter((_, index) => index % 2 === 0);
    assert.ok(Math.max(...across) - Math.min(...across) > 8);
  });
}

test("a settled piece does not change as its stroke grows", () => {
  const [short, long] = [stroke(count(450), true), stroke(count(700), true)];
  assert.equal(settledPieces(short), 1);
  assert.equal(outlines(short)[0], outlines(long)[0]);
});

test("batches of any size add up to the whole drawing", () => {
  const drawing = [stroke([1, 2, 3]), stroke([4]), stroke([5, 6], true)];
  const whole = wirePoints(drawing, 0, 99);
  assert.equal(whole.map((point) => point[3]).join(""), "001100");
  for (const size of [1, 2, 4]) {
    const batches = count(6).flatMap((batch) => wirePoints(drawing, batch * size, size));
    assert.deepEqual(batches, whole);
  }
});

test("each batch names its own pens, and plain ink names none", () => {
  const drawing = [stroke([1, 2]), { ...stroke([3, 4]), colour: "#ff0000" }, stroke([5, 6])];
  assert.equal(JSON.stringify(wireInk(drawing, 1, 9).pens), '[[1,"#ff0000",13],[3,null,13]]');
  assert.deepEqual(wireInk(drawing, 3, 1).pens, [[0, "#ff0000", 13]]);
  assert.equal(wireInk(drawing, 0, 2).pens, undefined);
  assert.equal(wireInk(drawing, 4, 2).pens, undefined);
});

test("drawings share strokes by identity", () => {
  const [first, second] = [stroke([1]), stroke([1])];
  assert.equal(sharedStrokes([first, second], [first]), 1);
  assert.equal(sharedStrokes([first], [second]), 0);
  assert.equal(sharedStrokes([first], [first, second]), 1);
});

test("a replay shows only what was drawn by then", () => {
  const drawing = [stroke([1, 2]), stroke([5, 6, 7])];
  assert.deepEqual(until(drawing, 0), []);
  assert.deepEqual(until(drawing, 6), [drawing[0], stroke([5, 6], true)]);
});

test("the view holds the ink, even that beyond the canvas", () => {
  assert.equal(viewAround([]), WHOLE_CANVAS);
  const { left, top, side } = viewAround([stroke([-300, 900])]);
  assert.ok(left < -300 && top < -600 && top + side > 1800);
  assert.doesNotMatch(toSvg([stroke([7])]), /NaN|Infinity/);
});

test("fleeting thoughts are left out", () => {
  const sheet = { thoughts: [] };
  for (const [word, time] of Object.entries({ line: 0, moon: 100, cat: 900 })) {
    think(sheet, word, time);
  }
  assert.equal(sheet.thoughts.map(({ word }) => word).join(), "moon,cat");
});

test("the AI's hand keeps corners and ends, takes its time, and copes with dots", () => {
  const [corner, dot] = handDrawn(
    [
      [
        [0, 100, 100],
        [0, 0, 100],
      ],
      [
        [5, 5],
        [5, 5],
      ],
    ],
    { by: "ai" },
  );
  assert.ok(corner.points.every(([x, y]) => y === 0 || x === 100));
  assert.deepEqual(corner.points.at(-1).slice(0, 2), [100, 100]);
  assert.ok(dot.points[0][2] > corner.points.at(-1)[2]);
  assert.deepEqual(handDrawn([]), []);
});

const placesOf = (xs, ys) => handDrawn([[xs, ys]], {})[0].points;

test("the AI's hand rounds a coarse circle, where its ends meet too", () => {
  const turns = count(11).map((index) => (index * Math.PI) / 5);
  const [xs, ys] = [Math.cos, Math.sin].map((wave) => turns.map((turn) => 200 * wave(turn)));
  for (const [x, y] of placesOf(xs, ys)) assert.ok(Math.abs(Math.hypot(x, y) - 200) < 2);
});

test("the AI's hand keeps a house's blunt corners, and its walls straight", () => {
  const points = placesOf([0, 0, 200, 400, 400], [500, 200, 0, 200, 500]);
  for (const [x, y] of points) {
    assert.ok(y >= 200 ? x === 0 || x === 400 : Math.abs(Math.abs(x - 200) - y) < 0.2);
  }
});

test("the eraser cuts between points, keeps the pen, and leaves other strokes alone", () => {
  const long = { ...stroke([0, 400]), colour: "#ff0000", width: 20 };
  const [far, dot] = [stroke([900, 910]), stroke([200])];
  const [head, tail, ...rest] = erased([long, dot, far], [0, 400, 0], [400, 400, 0], 30);
  assert.deepEqual([head.points.at(-1)[1], tail.points[0][1]].map(Math.round), [360, 440]);
  assert.equal(tail.colour, "#ff0000");
  assert.ok(rest.length === 1 && rest[0] === far);
});

test("a thing can be neither moved nor enlarged off the canvas", () => {
  assert.deepEqual(fitted([100, 100, 300, 200], [-500, 2000], 1), [0, 924, 200, 1024]);
  assert.deepEqual(fitted([100, 100, 300, 200], [0, 0], 99), [0, 100, 1024, 612]);
});
