import { expect, test } from "vitest";
import { mutationOutcome, testReportOutcome } from "./acceptance.js";
import { parseGate } from "./gate.js";

test.each([
  ["test:npm run test:unit", { kind: "command", command: "npm run test:unit", comparesOutput: true }],
  ["exit: ./check.sh ", { kind: "command", command: "./check.sh", comparesOutput: false }],
  [`file_hash:a:b.txt:sha256:${"AB".repeat(32)}`, { kind: "file", path: "a:b.txt", hash: `sha256:${"ab".repeat(32)}` }],
])("%s is read", (text, gate) => {
  expect(parseGate(text)).toEqual(gate);
});

test.each([
  ["tset:npm test", 'did you mean "test"?'],
  ["npm test", 'start it with "cmd:" or "exit:"'],
  ["constructor:x", "not a known gate"],
  ["test:", 'nothing follows "test:"'],
  ["state_commit:abc", "takes nothing after its name"],
  ["file_hash:a.txt:md5:00", "file_hash:<path>:sha256:"],
])("%s is unknown, and says why", (text, reason) => {
  expect(parseGate(text)).toEqual({ kind: "unknown", reason: expect.stringContaining(reason) });
});

const mutants = (...statuses) =>
  JSON.stringify({ schemaVersion: "2", files: { "a.ts": { mutants: statuses.map((status) => ({ status })) } } });

test("a timeout kills a mutant, and one that no test reaches survives", () => {
  const report = mutants("Killed", "Timeout", "Survived", "NoCoverage", "CompileError", "RuntimeError", "Ignored");
  expect(mutationOutcome(report, "m.json")).toMatchObject({
    status: "pass",
    mutation: { total: 7, killed: 2, survived: 2, errors: 2 },
  });
});

test.each([
  ['{ "files": {} }', "no mutant was tested"],
  [mutants(), "no mutant was tested"],
  [mutants("CompileError", "Ignored"), "no mutant was tested"],
  [mutants("Killed", "Pending"), "1 mutant not yet tested"],
  [mutants("killed"), 'mutants[0].status must be "Killed"'],
])("a mutation report that shows nothing is no pass: %s", (report, reason) => {
  expect(mutationOutcome(report, "m.json")).toMatchObject({ status: "fail", reason: expect.stringContaining(reason) });
});

test("a test report that mentions mutants is not a mutation report", () => {
  expect(mutationOutcome('{"results":[{"name":"mutants","status":"pass"}]}', "r.json")).toBeUndefined();
});

test("a mutation report that is cut off is refused as one", () => {
  expect(() => mutationOutcome(mutants("Killed").slice(0, -3), "m.json")).toThrow(
    /^m.json.*mutation report is not valid JSON/,
  );
});

test.each([
  [["pass", "pass"], [], undefined],
  [[], [], "the report has no results"],
  [["pass", "skip", "fail"], [], "1 test failed and 1 test skipped"],
  [["pass"], [{ message: "a hook failed" }], "1 error outside any test"],
])("an acceptance report with %j and errors %j: %s", (statuses, runErrors, reason) => {
  const outcome = testReportOutcome({ results: statuses.map((status) => ({ name: "pays", status })), runErrors });
  expect([outcome.status, outcome.reason]).toEqual([reason ? "fail" : "pass", reason]);
});
