import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Files } from "../../host/files.js";
import { packagePath } from "../../host/package.js";
import { readSpec } from "../tla/spec.js";
import { readTlcOutput } from "./tlc.js";

const recordings = new Files(packagePath("test/fixtures/tlc"));
const recorded = (name) => readFileSync(recordings.absolute(`${name}.out`), "utf8");
const checks = [
  { property: "BelowTwo", kind: "invariant", operator: "BelowTwo" },
  { property: "NeverEmpty", kind: "invariant", operator: "NeverEmpty" },
  { property: "Stays", kind: "step", operator: "Stays", always: "NeverLeaves" },
];

function read(output, exitCode) {
  return readTlcOutput(
    { output, exitCode, ending: `exited with ${exitCode}` },
    checks,
    readSpec(recordings, "Gate.tla"),
  );
}

test("a finished run gives its number of states", () => {
  expect(read(recorded("holds"), 0)).toEqual({ kind: "holds", extent: { states: 13 } });
});

test("a run that is cut short, or ends badly, does not hold", () => {
  expect(read(recorded("holds").split("Model checking completed")[0], 0).kind).toBe("undecided");
  expect(read(recorded("holds"), 137).kind).toBe("undecided");
});

test.each([
  ["invariant-violated", 12, "BelowTwo", [undefined, "Enter", "Enter"], '[last |-> "enter", seen |-> {1, 2}]'],
  ["violated-initially", 12, "NeverEmpty", [undefined], '[last |-> "none", seen |-> {}]'],
  ["step-violated", 13, "Stays", [undefined, "Enter", "Leave"], '[last |-> "leave", seen |-> {1}]'],
])("%s names its property and its steps", (name, exitCode, property, actions, log) => {
  for (const output of [recorded(name), recorded(name).replaceAll("\n", "\r\n")]) {
    const { check, trace } = read(output, exitCode);
    expect([check.property, trace.map(({ action }) => action), trace.at(-1).state.log]).toEqual([
      property,
      actions,
      log,
    ]);
  }
});

test.each([
  ["assert-failed", 14, "The first argument of Assert evaluated to FALSE"],
  ["deadlock", 11, "Deadlock reached"],
  ["evaluation-error", 75, 'nonexistent field "missing" from the record [last |-> "none", seen |-> {}] Gate.tla:16:13'],
  ["constant-unset", 151, "LIMIT is not assigned a value"],
  [
    "syntax-error",
    150,
    'does not parse: Broken.tla: Was expecting "==== or more Module body" Encountered "LIMIT" at line 8',
  ],
])("%s is an error with TLC's reason", (name, exitCode, cause) => {
  expect(read(recorded(name), exitCode)).toEqual({ kind: "error", cause: expect.stringContaining(cause) });
});
