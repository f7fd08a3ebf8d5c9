import { expect, test } from "vitest";
import { layOut, shortCuts } from "./graph-layout.js";

const graphOf = (layerOf, pairs) => ({
  layers: [{ name: "core" }],
  nodes: Object.entries(layerOf).map(([id, layer]) => ({ id, name: id, kind: "module", files: 1, layer })),
  edges: pairs.map(([from, to, ...violates]) => ({ from, to, files: 1, violates })),
});

test("modules in no layer stand above the layers that they use, and below those that use them", () => {
  const bands = (pair) => layOut(graphOf({ a: 0, b: undefined }, [pair])).bands.map(({ label }) => label);
  expect(bands(["b", "a"])).toEqual(["in no layer", "core"]);
  expect(bands(["a", "b"])).toEqual(["core", "in no layer"]);
});

/** What is drawn of modules that each depend on all those after them. */
function drawn(names, ...more) {
  const ids = [...names];
  const pairs = ids.flatMap((from, at) => ids.slice(at + 1).map((to) => [from, to]));
  const graph = graphOf(Object.fromEntries([...ids, "z"].map((id) => [id, 0])), [...pairs, ...more]);
  const hidden = shortCuts(graph, layOut(graph));
  return graph.edges.filter((edge) => !hidden.has(edge)).map(({ from, to }) => from + to);
}

test("a crowded drawing leaves out the arrows that others imply, and never a violation", () => {
  expect(drawn("abcdefg", ["b", "z"], ["a", "z", "Layers.layers"]).join(" ")).toBe("ab bc cd de ef fg bz az");
});

test("a small drawing has every arrow", () => {
  expect(drawn("abc")).toEqual(["ab", "ac", "bc"]);
});
