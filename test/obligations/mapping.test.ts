import { describe, expect, test } from "vitest";
import { sandbox, savedForms } from "../support/sandbox.js";
import { claiming, decideIn, engines, referenceSpec, resultOf, tla } from "./obligations.fixture.js";

const pool = (bindings) =>
  sandbox({
    "tla/Slots.tla": tla(
      "Slots",
      "CONSTANT SLOTS\nVARIABLE busy\nLOCAL Room == SLOTS\nHasRoom == Cardinality(busy) < Room",
    ),
    "tla/Pool.tla": tla(
      "Pool",
      String.raw`CONSTANT Workers
VARIABLE last
Room == "not the other module's"
Start == busy = {} /\ last = "none"
Take(w) == w \notin busy /\ HasRoom /\ busy' = busy \cup {w} /\ last' = "take"
Step == \E w \in Workers : Take(w) \/ (w \in busy /\ busy' = busy \ {w} /\ last' = "give")`,
      "Slots",
    ),
    "intent/a.intent": `concern C { apply Bulkhead(limit: 2) to T { refines "tla/Pool.tla" with { ${bindings} } } }`,
  });
const fullMapping =
  'in_flight: `Cardinality(busy)`, MAX_CONCURRENT: SLOTS, Workers: `{"a", "b", "c"}`, Init: Start, Next: Step';

describe.each(engines)("on the %s engine", (engine) => {
  test("a spec in two modules, with its own names, is mapped by with", async () => {
    const project = pool(fullMapping);
    expect(await resultOf(project, engine)).toMatchObject({ status: "pass", states: 11 });
    const { property, counterexample } = await resultOf(project.edit("tla/Slots.tla", "< Room", "<= Room"), engine);
    expect(property).toBe("NeverOverLimit");
    expect(counterexample.at(-1)).toEqual({ action: "Take", state: { busy: '{"a", "b", "c"}', last: '"take"' } });
  });

  test("two applies of one spec are each checked with their own parameters", async () => {
    const apply = (limit) => `apply Bulkhead(limit: ${limit}) to T { refines "Bulkhead.tla" }`;
    const project = sandbox({
      "Bulkhead.tla": referenceSpec("Bulkhead"),
      "intent/a.intent": `concern C { ${apply(2)} ${apply(7)} }`,
    });
    expect((await decideIn(project, { engine })).obligations).toMatchObject([{ states: 3 }, { states: 8 }]);
  });

  test("the pattern's names never capture the spec's, and its lists stay aligned", async () => {
    const project = sandbox({
      "Spec.tla": tla(
        "Spec",
        String.raw`VARIABLES level, n
limit == 99
Bounded == TRUE
Behaviours == FALSE
Init == level = [limit |-> 0] /\ n = 0
Next == n < 3 /\ n' = n + 1 /\ level' = [limit |-> n']`,
      ),
      "intent/a.intent": String.raw`pattern Own(limit: int) {
    observes [level]
    invariant Bounded ${"`"}\A n \in {level} : /\ n < 0 \/ n < limit
                                          /\ [limit |-> n].limit < limit - 1${"`"}
}
concern C { apply Own(limit: 3) to T { refines "Spec.tla" with { level: ${"`level.limit`"} } } }`,
    });
    expect(await resultOf(project, engine)).toMatchObject({ detail: "Bounded is violated after 2 steps." });
  });

  test("a value that the spec fixes for itself must equal the parameter", async () => {
    const project = sandbox({
      "Bulkhead.tla": referenceSpec("Bulkhead").replace(/CONSTANT\s.*?MAX_CONCURRENT/s, "MAX_CONCURRENT == 4"),
      "intent/a.intent": 'concern C { apply Bulkhead(limit: 4) to T { refines "Bulkhead.tla" } }',
    });
    expect(await resultOf(project, engine)).toMatchObject({ status: "pass" });
    expect(await resultOf(project.edit("intent/a.intent", "4", "5"), engine)).toMatchObject({
      status: "error",
      detail: "The spec fixes a value that differs from its parameter: limit = MAX_CONCURRENT is false.",
    });
  });
});

test.each([
  ["in_flight: `Cardinality(busy)`, ", "", 'has no "in_flight". Say what stands for it: with { in_flight: … }.'],
  [
    "Cardinality(busy)",
    "Cardinality(bussy)",
    'intent/a.intent:1:99: tla/Pool.tla has no "bussy". Did you mean "busy"?',
  ],
  ["MAX_CONCURRENT: SLOTS, ", "", 'has no "MAX_CONCURRENT". The parameter "limit" sets it'],
  ["Workers:", "Worker:", 'is neither a name of Bulkhead nor a constant of tla/Pool.tla. Did you mean "Workers"?'],
  ['Workers: `{"a", "b", "c"}`, ', "", "nothing gives a value to Workers of tla/Pool.tla. Add with { Workers: … }."],
  ["Init: Start", "SLOTS: 9, Init: Start", '"SLOTS" is already set by a parameter'],
  ["Cardinality(busy)", "\u200b0", 'expected an expression and found "U+200B"'],
  ["Cardinality(busy)", "0 ASSUME FALSE", 'expected the end of the formula and found "ASSUME"'],
  ["Cardinality(busy)", "0 (* open", 'found "(*"'],
])("replacing %s by %j is an error that says what to do", async (before, after, cause) => {
  expect(await resultOf(pool(fullMapping.replace(before, after)), "none")).toMatchObject({
    status: "error",
    detail: expect.stringContaining(cause),
  });
});

test.each([
  ["is missing", undefined, "Spec.tla: Cannot read the TLA+ spec: no such file or directory."],
  ["is empty", "", 'Spec.tla: there is no "---- MODULE Name ----" line.'],
  [
    "is cut short",
    "---- MODULE Spec ----\n",
    'Spec.tla:2:1: expected the closing line "====" and found the end of the text.',
  ],
  ["has another name", tla("Other", ""), "Spec.tla: it holds the module Other, so it must be named Other.tla."],
])("a spec that %s is an error, even with no engine", async (_, text, detail) => {
  const project = claiming("", "invariant Holds `TRUE`").remove("Spec.tla");
  if (text !== undefined) project.write({ "Spec.tla": text });
  expect(await decideIn(project, { engine: "none" })).toMatchObject({
    ok: false,
    obligations: [{ status: "error", detail }],
  });
});

test.each(Object.entries(savedForms(referenceSpec("Bulkhead"))))(
  "a spec saved as %s reads the same",
  async (_, saved) => {
    const project = sandbox({
      "tla/Bulkhead.tla": saved,
      "intent/a.intent": 'concern C { apply Bulkhead(limit: 2) to T { refines "tla\\\\Bulkhead.tla" } }',
    });
    expect(await resultOf(project, "embedded")).toMatchObject({ status: "pass", states: 3 });
  },
);
