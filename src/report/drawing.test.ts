import { expect, test } from "vitest";
import { draw } from "./drawing.js";

const graphOf = (layerOf, pairs) => ({
  layers: [{ name: "upper" }, { name: "lower" }],
  nodes: Object.entries(layerOf).map(([id, layer]) => ({ id, name: id, kind: "module", files: 1, layer })),
  edges: pairs.map(([from, to, ...violates]) => ({ from, to, files: 1, violates })),
});
const arrowsIn = ({ arrows }) => arrows.map(({ edge }) => edge.from + edge.to).join(" ");

test("modules in no layer stand above the layers that they use, and below those that use them", () => {
  const bands = (pair) => draw(graphOf({ a: 0, b: undefined }, [pair])).bands.map(({ label }) => label);
  expect(bands(["b", "a"])).toEqual(["in no layer", "upper"]);
  expect(bands(["a", "b"])).toEqual(["upper", "in no layer"]);
});

test("each module lies in its layer's band, whichever way the arrows point", () => {
  const pairs = ["ab", "ba", "cd", "dc", "ca", "db"].map((pair) => [...pair]);
  const { boxes, bands } = draw(graphOf({ c: 1, d: 1, e: 1, a: 0, b: 0 }, pairs));
  const bandOf = (box) => bands.findIndex(({ y, height }) => y < box.y && box.y + box.height < y + height);
  expect(boxes.map(bandOf)).toEqual([1, 1, 1, 0, 0]);
});

/** Modules that each depend on all those after them. */
function chain(names, ...more) {
  const ids = [...names];
  const pairs = ids.flatMap((from, at) => ids.slice(at + 1).map((to) => [from, to]));
  return draw(graphOf(Object.fromEntries([...ids, "z"].map((id) => [id, 0])), [...pairs, ...more]));
}

test("a crowded drawing leaves out the arrows that others imply, and never a violation", () => {
  const drawing = chain("abcdefg", ["b", "z"], ["a", "z", "Layers.layers"]);
  expect([drawing.shows, arrowsIn(drawing)]).toEqual(["no short cuts", "ab bc cd de ef fg bz az"]);
});

test("a small drawing has every arrow", () => {
  const drawing = chain("abc");
  expect([drawing.shows, arrowsIn(drawing)]).toEqual(["everything", "ab ac bc"]);
});

test("of too many modules, only those that break a rule are drawn", () => {
  const modules = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`m${n}`, 0]));
  const lawful = ["m1", "m2"];
  const drawing = draw(graphOf(modules, [lawful, ["m3", "m4", "Layers.layers"]]));
  expect([drawing.shows, arrowsIn(drawing), drawing.boxes.length]).toEqual(["violations", "m3m4", 2]);
  expect(draw(graphOf(modules, [lawful])).boxes).toEqual([]);
});

test("a violation inside one module is a loop that keeps clear of its neighbour", () => {
  const { arrows, boxes } = draw(
    graphOf(
      { a: 0, b: 0 },
      ["a", "b"].map((id) => [id, id, "Layers.cycles"]),
    ),
  );
  const [left, right] = boxes.toSorted((one, other) => one.x - other.x);
  const { middle } = arrows.find(({ edge }) => edge.from === left.node.id);
  expect(middle.x).toBeGreaterThan(left.x + left.width);
  expect(middle.x).toBeLessThan(right.x - 20);
});
