import { expect, test } from "vitest";
import { counterexampleTable } from "./text.js";

test("after the first state, a row shows only what changed", () => {
  const steps = [{ state: { a: "0", b: "{}" } }, { action: "Add", state: { a: "0", b: "{1}" } }];
  expect(counterexampleTable(steps)).toEqual([
    "Step  Action  What changed",
    "0     Init    a = 0",
    "              b = {}",
    "1     Add     b: {} -> {1}",
  ]);
});

test("a long trace keeps both of its ends", () => {
  const table = counterexampleTable(Array.from({ length: 100 }, (_, index) => ({ state: { n: String(index) } })));
  expect(table.slice(20, 23).map((row) => row.replace(/ +/g, " "))).toEqual([
    "19 n: 18 -> 19",
    "… 60 steps more, which --json lists",
    "80 n: 79 -> 80",
  ]);
});
