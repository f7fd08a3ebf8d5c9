import fc from "fast-check";
import { expect, test } from "vitest";
import { toJson } from "../../src/obligations/conformance/json-values.js";
import { checkTraces } from "../../src/obligations/conformance/traces.js";
import { show } from "../../src/obligations/embedded/values.js";
import { sandbox, savedForms } from "../support/sandbox.js";
import { machineOf, referenceSpec, resultOf, tla } from "./obligations.fixture.js";

const applying = (pattern, parameters, files = {}) =>
  sandbox({
    [`${pattern}.tla`]: referenceSpec(pattern),
    "intent/a.intent": `concern C { apply ${pattern}(${parameters}) to T { refines "${pattern}.tla" traces "runs/*.ndjson" } }`,
    ...files,
  });
const breaker = (files) => applying("CircuitBreaker", "threshold: 2, timeout: 1s, probe_limit: 1", files);
const consumer = () => applying("IdempotentConsumer", "max_deliveries: 2");
const textOf = (lines) => lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");
const verdictOn = async (project, lines) => checkTraces(await machineOf(project), [{ file: "t", text: textOf(lines) }]);

const opening = [
  { state: { cb_state: "Closed" } },
  { action: "CallFails", state: { failure_count: 1 }, time: "12:00" },
  { action: null, state: { failure_count: 1 } },
  { state: { cb_state: "Open" } },
  { action: "Tick" },
];

test("traces are read without --run, and the actions that none took are named", async () => {
  const files = { "runs/a.ndjson": textOf(opening), "runs/b.ndjson": textOf([{}, { action: "CallSucceeds" }]) };
  expect(await resultOf(breaker(files), "embedded")).toMatchObject({
    status: "pass",
    checked: "code",
    traces: {
      files: Object.keys(files),
      detail: "2 traces of 5 steps fit the spec. No trace took StartProbing, ProbeSucceeds or ProbeFails.",
    },
  });
});

test.each(Object.entries(savedForms(textOf([...opening, "", { action: "Tick" }]))))(
  "a trace saved as %s reads the same",
  async (_, saved) => {
    expect(await resultOf(breaker({ "runs/a.ndjson": saved }), "embedded")).toMatchObject({
      status: "fail",
      detail: "runs/a.ndjson:7: the spec does not allow Tick here. It allows StartProbing.",
      traces: { location: { file: "runs/a.ndjson", line: 7 } },
    });
  },
);

test.each([
  [{}, 'No trace matches "runs/*.ndjson"'],
  [{ "runs/a.ndjson": textOf(opening), "runs/b.ndjson": "\n" }, "runs/b.ndjson: this trace is empty."],
])("no trace, or an empty one, is an error", async (files, cause) => {
  expect(await resultOf(breaker(files), "embedded")).toMatchObject({
    status: "error",
    checked: "spec",
    detail: expect.stringContaining(cause),
  });
});

test.each([
  ["fail", [{ state: { failure_count: 1 } }], "t:1: the trace starts with failure_count = 1 where the spec has 0."],
  [
    "fail",
    [{}, { action: "CallFails", state: { failure_count: 0 } }],
    "t:2: after CallFails, the trace has failure_count = 0 where the spec has 1.",
  ],
  [
    "fail",
    [{}, { state: { cb_state: "Open" } }],
    "t:2: no step of the spec fits this line. It allows CallSucceeds, CallFails here.",
  ],
  ["fail", [{}, { action: "CallFail" }], 'Did you mean "CallFails"?'],
  [
    "fail",
    [{}, {}, { state: { failure_count: 2 } }, { action: "CallFails" }],
    "t:4: the spec does not allow CallFails here.",
  ],
  ["error", [{}, '{"action": "CallF'], "t:2: this line is not JSON."],
  ["error", [{}, "[]"], "t:2: this line is not an object"],
  ["error", [{}, { action: 1 }], '"action" must be a string.'],
  ["error", [{}, { state: [] }], '"state" must be an object.'],
  ["error", [{}, { action: "CallFails", sate: {} }], 'Did you mean "state"?'],
  ["error", [{}, { action: "CallFails", failure_count: 9 }], '"failure_count" belongs inside "state".'],
  ["error", [{}, { event: "CallFails" }], '"event" is neither "action" nor "state".'],
  ["error", [{ state: { failurecount: 0 } }], 'no variable of the spec. Did you mean "failure_count"?'],
  ["error", [{ action: "CallFails" }], "t:1: the first line is the initial state"],
  ["error", [{ action: "Init" }, {}, { state: {} }], "this trace names no action and no variable"],
])("a trace is a %s: %j", async (status, lines, cause) => {
  expect(await verdictOn(breaker(), lines)).toMatchObject({ status, detail: expect.stringContaining(cause) });
});

test("arguments narrow an action, and without them any will do", async () => {
  const trace = (handled) => [
    {},
    { action: "Deliver", arguments: ["first"] },
    { action: "Handle", arguments: handled },
  ];
  expect(await verdictOn(consumer(), trace(undefined))).toMatchObject({ status: "pass" });
  expect(await verdictOn(consumer(), trace(["first"]))).toMatchObject({ status: "pass" });
  expect((await verdictOn(consumer(), trace(["second"]))).detail).toContain('does not allow Handle("second") here');
});

test("any text gets a verdict, and none that is damaged passes", async () => {
  const machine = await machineOf(consumer());
  const key = fc.constantFrom("action", "state", "arguments", "inbox", "effects", "__proto__", "constructor", "first");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, "first", "Deliver", "Crash"),
      fc.array(tie("value")),
      fc.dictionary(key, tie("value")),
    ),
  }));
  const cut = fc
    .tuple(value, fc.nat(40))
    .map(([json, end]) => JSON.stringify({ state: json }).slice(0, -1 - end) || "{");
  fc.assert(
    fc.property(
      fc.array(fc.oneof(value, fc.dictionary(key, value)), { maxLength: 4 }),
      fc.oneof(cut, fc.string({ unit: "binary" })),
      (lines, last) => {
        const text = `{}\n${lines.map((line) => JSON.stringify(line)).join("\n")}\n`;
        expect(checkTraces(machine, [{ file: "t", text }]).detail).not.toContain("undefined");
        expect(checkTraces(machine, [{ file: "t", text: `${text}x${last}` }]).status).not.toBe("pass");
      },
    ),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  expect(checkTraces(machine, [{ file: "t", text: `{"state": {"inbox": ${deep}}}` }])).toMatchObject({
    status: "error",
  });
});

/** A real behaviour, with parts left out and some of its steps swapped or dropped. */
function sampleTraces(machine, count) {
  const step = fc.record({
    pick: fc.nat(),
    shown: fc.subarray([...machine.variables]),
    named: fc.boolean(),
    fate: fc.nat(11),
  });
  return fc.sample(fc.array(step, { minLength: 6, maxLength: 10 }), { seed: 7, numRuns: count }).map((plan) => {
    let [state] = machine.initialStates();
    const lines = [];
    for (const { pick, shown, named, fate } of plan) {
      const steps = machine.stepsFrom(state);
      const taken = steps[pick % steps.length];
      state = taken.next;
      const values = shown.map((name) => [name, state[machine.variables.indexOf(name)]]);
      if (fate > 0)
        lines.splice(fate === 1 ? -1 : lines.length, 0, {
          action: named ? machine.actionOf(taken).at(-1) : undefined,
          values,
        });
    }
    return lines;
  });
}

test.runIf(process.env.TLA2TOOLS_JAR).each([
  [
    "CircuitBreaker",
    breaker,
    "FAILURE_THRESHOLD = 2 RECOVERY_TIMEOUT = 1 HALF_OPEN_SUCCESS_THRESHOLD = 1",
    (name) => name,
  ],
  [
    "IdempotentConsumer",
    consumer,
    "MAX_DELIVERIES = 2",
    (name) => (name === "Crash" ? name : `(\\E m \\in Messages : ${name}(m))`),
  ],
])("TLC follows each of a sample of %s traces exactly as far", async (pattern, make, constants, formula) => {
  const project = make();
  const machine = await machineOf(project);
  const traces = sampleTraces(machine, 60);
  const steps = traces.flatMap((lines, trace) =>
    lines.map(({ action, values }, index) => {
      const step = action ? formula(action) : `(Next \\/ UNCHANGED <<${machine.variables}>>)`;
      return [
        `  \\/ t = ${trace} /\\ l = ${index}`,
        step,
        ...values.map(([name, value]) => `${name}' = ${show(value)}`),
      ].join(" /\\ ");
    }),
  );
  project.write({
    "Traced.tla": tla(
      "Traced",
      `VARIABLES t, l\nStart == Init /\\ l = 0 /\\ t \\in 0..59\nLine ==\n${steps.join("\n")}
Step == Line /\\ l' = l + 1 /\\ t' = t\nReport == PrintT(<<"at", t, l>>)`,
      `${pattern}, TLC`,
    ),
    "Traced.cfg": `CONSTANTS ${constants}\nINIT Start\nNEXT Step\nINVARIANT Report\nCHECK_DEADLOCK FALSE\n`,
  });
  const { stdout } = project.run("java", ["-cp", process.env.TLA2TOOLS_JAR, "tlc2.TLC", "Traced"]);
  expect(stdout).toContain("No error has been found");
  const followed = traces.map(() => 0);
  for (const [, trace, line] of stdout.matchAll(/<<"at", (\d+), (\d+)>>/g))
    followed[trace] = Math.max(followed[trace], Number(line));

  const verdicts = traces.map((lines) => {
    const entries = lines.map(({ action, values }) => ({
      action,
      state: Object.fromEntries(values.map(([name, value]) => [name, toJson(value)])),
    }));
    return checkTraces(machine, [{ file: "t", text: textOf([{}, ...entries]) }]);
  });
  expect(verdicts.map(({ steps, location }) => steps ?? location.line - 2)).toEqual(followed);
  expect(new Set(verdicts.map(({ status }) => status))).toEqual(new Set(["pass", "fail"]));
});
