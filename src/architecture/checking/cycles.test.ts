import fc from "fast-check";
import { expect, test } from "vitest";
import { groupBy } from "../../model/collections.js";
import { components, shortestCycle } from "./cycles.js";

const nodes = [0, 1, 2, 3, 4, 5, 6];
const graphs = fc
  .array(fc.record({ from: fc.nat(6), to: fc.nat(6) }), { maxLength: 12, size: "max" })
  .map((links) => links.filter(({ from, to }) => from !== to));

/** Floyd and Warshall's distances, as the slow and obvious answer. */
function distances(links) {
  const table = nodes.map((a) =>
    nodes.map((b) => (links.some(({ from, to }) => from === a && to === b) ? 1 : Infinity)),
  );
  for (const k of nodes)
    for (const a of nodes) for (const b of nodes) table[a][b] = Math.min(table[a][b], table[a][k] + table[k][b]);
  return table;
}

test("two nodes share a component exactly when each leads to the other, and dependencies come first", () => {
  fc.assert(
    fc.property(graphs, (links) => {
      const found = components(nodes, (node) => links.filter(({ from }) => from === node).map(({ to }) => to));
      const position = (node) => found.findIndex((component) => component.includes(node));
      const far = distances(links);
      for (const { from, to } of links) {
        expect(Math.sign(position(from) - position(to))).toBe(far[to][from] < Infinity ? 0 : 1);
      }
      expect(found.flat().sort()).toEqual(nodes);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("the cycle found is a cycle, and none is shorter", () => {
  fc.assert(
    fc.property(graphs, (links) => {
      const bySource = groupBy(links, ({ from }) => from);
      const cycle = shortestCycle(bySource, bySource);
      expect(cycle.length || Infinity).toBe(Math.min(...distances(links).map((row, node) => row[node])));
      expect(cycle.map(({ to }) => to)).toEqual(cycle.map((_, index) => cycle[(index + 1) % cycle.length].from));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a ring of 50,000 does not overflow the stack", () => {
  expect(components([0], (node) => [(node + 1) % 50_000]).map(({ length }) => length)).toEqual([50_000]);
});
