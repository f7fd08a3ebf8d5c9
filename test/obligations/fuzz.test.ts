import fc from "fast-check";
import { expect, test } from "vitest";
import { withMachine } from "../../src/obligations/embedded/search.js";
import { parseModule, Spec } from "../../src/obligations/tla/spec.js";
import { SpecProblem } from "../../src/obligations/tla/syntax.js";
import { referenceSpec, tla } from "./obligations.fixture.js";

/** A longer round: `FUZZ_RUNS=100000 FUZZ_SEED=2 npx vitest run test/obligations --testTimeout 0`. */
const round = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 500) };

const words =
  String.raw`( ) [ ] { } << >> , : /\ \/ \in \cup \X \o |-> -> ! . ' " (* *) \* == = - ^ .. @ @@ ]_ >>_ WF_ <- _ ::
  LET IN IF THEN ELSE CASE [] OTHER EXCEPT CHOOSE LAMBDA \E \A SUBSET UNION DOMAIN ENABLED UNCHANGED INSTANCE WITH LOCAL
  RECURSIVE THEOREM ASSUME VARIABLE CONSTANT MODULE ---- ==== Nat Len Next x 0 7 1.5 \h "a" é 😀`.split(/\s+/);

/** Reads a module and takes its first steps. Nothing but a `SpecProblem` may come of it. */
async function survives(text) {
  let root = null;
  try {
    root = parseModule(text, "M.tla");
  } catch (error) {
    expect(error).toBeInstanceOf(SpecProblem);
    return;
  }
  const spec = new Spec(root, []);
  const constants = spec.declared("constant").map((name) => ({ name, by: "=", value: "2" }));
  const outcome = await withMachine({ spec, plan: { init: "Init", next: "Next", constants } }, (machine) => {
    const steps = machine.initialStates().flatMap((state) => machine.stepsFrom(state));
    return { cause: JSON.stringify(steps.map((step) => [machine.actionOf(step), machine.shown(step.next)])) };
  });
  expect(outcome.cause).not.toMatch(/undefined|\[object|NaN/);
}

test("a damaged spec is read or refused with a cause", async () => {
  const specs = ["CircuitBreaker", "IdempotentConsumer", "Retry"].map((name) =>
    referenceSpec(name).replace(/\(\*.*\*\)|\\\*.*/g, ""),
  );
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...words, "", "\n", "\t"));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...specs), fc.array(edit, { minLength: 1, maxLength: 3 }), (spec, edits) => {
      const pieces = spec.split(/(?<=\s)(?=\S)/);
      for (const [at, dropped, word] of edits) pieces.splice(at % pieces.length, dropped, `${word} `);
      return survives(pieces.join(""));
    }),
    round,
  );
});

test("any well-formed expression has a value or a cause", async () => {
  const shapes =
    String.raw`§ + §;§ % §;§ \div §;§ ^ §;§..§;§ = §;§ \in §;§ \cup §;§ \cap §;§ \ §;§ \X §;§ \o §;§ @@ §;§ :> §;§ /\ §;§ \/ §
§[§];§.a;§';{§, §};<<§, §>>;[a |-> §];[a : §];[§ -> §];[§ EXCEPT ![§] = @];SUBSET §;UNION §;DOMAIN §;UNCHANGED §;ENABLED §;Len(§)
Tail(§);SubSeq(§, §, §);Seq(§);SelectSeq(§, §);Cardinality(§, §);IF § THEN § ELSE §;CASE § -> §;LET f[i \in §] == § IN f[§, §]
\E i \in § : §;\A <<i, j>> \in § : §;CHOOSE i \in § : §;{i \in § : §};{§ : i \in §};[i \in § |-> §];Init!x;LAMBDA i : §`.split(
      /[;\n]/,
    );
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("0", "2", "-1", "x", "x'", "TRUE", '"a"', "{}", "{1, 2}", "<<1>>", "Nat", "Len"),
      fc
        .tuple(fc.constantFrom(...shapes), tie("expression"), tie("expression"), tie("expression"), tie("expression"))
        .map(([shape, ...parts]) => shape.replace(/§/g, () => `(${parts.pop()})`)),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(expression, fc.constantFrom("x' = ", "", "x' = 1 /\\ "), (text, start) =>
      survives(tla("M", `VARIABLE x\nInit == x = 1\nNext == ${start}(${text})`)),
    ),
    round,
  );
});

test.each(["(", "{", "[", "<<", "-", "~", "A!", "/\\ ", "LET a == ", "1 + ", "(*", "x[1]", "\\E i \\in "])(
  "thousands of %j end in a cause",
  (piece) => survives(tla("M", `VARIABLE x\nInit == x = 1\nNext == x' = ${piece.repeat(5000)} 1`)),
);
