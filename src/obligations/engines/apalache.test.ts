import { expect, test } from "vitest";
import { readItfTrace } from "./apalache.js";

test.each([
  [true, "TRUE"],
  ['say "no"', '"say \\"no\\""'],
  [{ "#bigint": "-9007199254740993" }, "-9007199254740993"],
  [[1, { "#tup": [2, 3] }], "<<1, <<2, 3>>>>"],
  [{ "#set": [{ id: 1 }] }, "{[id |-> 1]}"],
  [
    {
      "#map": [
        ["a", 1],
        ["b", 2],
      ],
    },
    '("a" :> 1 @@ "b" :> 2)',
  ],
])("%j is shown as %s", (x, shown) => {
  expect(readItfTrace(JSON.stringify({ states: [{ x }] }), ["x"])).toEqual([{ state: { x: shown } }]);
});

test.each(["", "null", '{"states": 1}'])("%j is no trace", (text) => {
  expect(readItfTrace(text, ["x"])).toEqual([]);
});
