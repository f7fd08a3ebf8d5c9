import fc from "fast-check";
import { expect, test } from "vitest";
import { parseModule } from "./spec.js";
import { SpecProblem } from "./syntax.js";

const unitsOf = (body) =>
  parseModule(`Prose may come first (* unclosed\n---- MODULE M ----\n${body}\n====\nand last "`, "M.tla").units.map(
    ({ kind, name, problem }) => `${kind} ${name?.text ?? ""}${problem ? ` ${problem.kind}` : ""}`.trim(),
  );

test("a unit that cannot be read hides none of those after it", () => {
  expect(unitsOf("Bad == 1 + * 2\n  + 3\nVARIABLES x, y\nGood(a) == a")).toEqual([
    "unreadable Bad invalid",
    "variable x",
    "variable y",
    "definition Good",
  ]);
});

test("a theorem's own ASSUME is no assumption of the module", () => {
  expect(unitsOf("THEOREM T ==\nASSUME NEW n PROVE n = n\nOBVIOUS\nASSUME TRUE")).toEqual(["assumption"]);
});

test("valid TLA+ that is not understood is never called invalid", () => {
  expect(unitsOf(`CONSTANT _ + _\nDeep == ${"(".repeat(500)}1${")".repeat(500)}\nSum == Fold(+, 0)`)).toEqual([
    "unreadable  unsupported",
    "unreadable Deep unsupported",
    "definition Sum",
  ]);
});

test("any text is read or refused with a cause", () => {
  const words =
    String.raw`x == ( ) [ ] { } << >> , : /\ \/ \in |-> ! . ' " (* LET IN EXCEPT THEOREM VARIABLE IF \E @ ]_ WF_ 1`.split(
      " ",
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words, "\n"), { maxLength: 30 }), (body) => {
      try {
        expect(unitsOf(`A == ${body.join(" ")}`).length).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(SpecProblem);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
