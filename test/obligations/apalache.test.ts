import { chmodSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { referenceSpec, resultOf } from "./obligations.fixture.js";

afterEach(() => vi.unstubAllEnvs());

/**
 * A mock of `apalache-mc`, written from its manual and source. It checks nothing: it reports a violation of the operators that it
 * is told to, or else ends as it is told to.
 */
function withMockApalache({ violated = [], exit = 0, log = "The outcome is: NoError", trace = true }) {
  const itf = {
    vars: ["in_flight"],
    states: [{ "#meta": { index: 0 }, in_flight: { "#bigint": "0" } }, { in_flight: 2 }],
  };
  const project = sandbox({
    "Bulkhead.tla": referenceSpec("Bulkhead"),
    "intent/a.intent": 'concern C { apply Bulkhead(limit: 30) to T { refines "Bulkhead.tla" } }',
  });
  project.write({
    "bin/apalache-mc": `#!/bin/sh
echo "$@" >> '${project.path("calls")}'
/bin/cat Run.cfg > '${project.path("cfg")}'
test -f Bulkhead.tla || exit 150
case "$*" in ${["never-matched", ...violated].map((name) => `*${name}*`).join("|")})
  /bin/mkdir -p out/run
  ${trace ? `echo '${JSON.stringify(itf)}' > out/run/violation1.itf.json` : ""}
  echo 'The outcome is: Error'; exit 12;;
esac
echo '${log}'; exit ${exit}
`,
  });
  chmodSync(project.path("bin/apalache-mc"), 0o755);
  vi.stubEnv("PATH", project.path("bin"));
  return project;
}

test("auto asks Apalache only about what the embedded checker cannot decide, and says so", async () => {
  vi.stubEnv("TLA2TOOLS_JAR", "");
  const project = withMockApalache({ violated: ["Never_Saturated"] });
  expect(await resultOf(project, "auto")).toMatchObject({ status: "pass", engine: "embedded" });
  expect(project.exists("calls")).toBe(false);
  project.edit("Bulkhead.tla", "Init == ", "Init == (\\E n \\in Nat : n = 1) /\\ ");
  expect(await resultOf(project, "auto")).toMatchObject({
    status: "pass",
    engine: "apalache",
    detail: expect.stringContaining(
      "Apalache was asked last, since Throughline has never been run against a real one.",
    ),
  });
});

test("a spec whose behaviours all end passes, if it has any", async () => {
  const project = withMockApalache({ violated: ["Never_Saturated"], log: "The outcome is: ExecutionsTooShort" });
  project.edit("bin/apalache-mc", "esac", "*'--length=1 '*) echo 'The outcome is: NoError'; exit 0;;\nesac");
  expect(await resultOf(project, "apalache")).toMatchObject({ status: "pass", steps: 40 });
});

test("its length comes from the parameters, and a pass says how far it looked", async () => {
  const project = withMockApalache({ violated: ["Never_Saturated"] });
  expect(await resultOf(project, "apalache")).toMatchObject({
    status: "pass",
    engine: "apalache",
    detail: "4 properties hold for up to 40 steps.",
  });
  const call = (invariants) =>
    `check --config=Run.cfg --inv=${invariants} --length=40 --no-deadlock --out-dir=out C_Bulkhead_T.tla\n`;
  expect(project.read("calls")).toBe(
    call("NeverOverLimit,NeverNegative,OneAtATime_OrStutter") + call("Never_Saturated"),
  );
  expect(project.read("cfg")).toBe("CONSTANT MAX_CONCURRENT = 30\nINIT Init\nNEXT Next\nCHECK_DEADLOCK FALSE\n");
});

test("a verdict is not reused for another length", async () => {
  const project = withMockApalache({ violated: ["Never_Saturated"] });
  expect(await resultOf(project, "apalache", { length: 5 })).toMatchObject({ steps: 5 });
  expect(await resultOf(project, "apalache", { length: 50 })).toMatchObject({ steps: 50 });
});

test("a violation is traced to its property", async () => {
  expect(await resultOf(withMockApalache({ violated: ["OneAtATime"] }), "apalache")).toMatchObject({
    status: "fail",
    property: "OneAtATime",
    counterexample: [{ state: { in_flight: "0" } }, { state: { in_flight: "2" } }],
  });
});

test.each([
  ["skipped", "Saturated was not reached in up to 40 steps", {}],
  ["skipped", "wrote no readable trace", { violated: ["Never_Saturated"], trace: false }],
  ["skipped", "it exited with 0 and gave no verdict", { log: "Usage: apalache-mc" }],
  ["skipped", "it exited with 12 and gave no verdict", { exit: 12, log: "The outcome is: Deadlock" }],
  ["skipped", "it exited with 255 and gave no verdict (crashed)", { exit: 255, log: "crashed" }],
  [
    "skipped",
    "@type annotation on every constant and variable (No type for x)",
    { exit: 120, log: "No type for x E@10:00:00.000" },
  ],
  [
    "skipped",
    "needs a fitting @type annotation",
    { exit: 255, log: "Typing input error: Expected a type annotation E@10:00:00.000" },
  ],
  ["skipped", "it does not support the spec (Bad input)", { exit: 75, log: "Bad input   E@10:00:00.000" }],
  ["error", "An ASSUME is false", { violated: ["Never_Saturated"], log: "The outcome is: ExecutionsTooShort" }],
  ["error", "The spec does not parse: Parsing error: Bad.", { exit: 255, log: "Parsing error: Bad E@10:00:00.000" }],
  ["error", "The spec does not parse: Bad syntax.", { exit: 150, log: "Bad syntax E@10:00:00.000" }],
])("it is %s when %s", async (status, cause, behaviour) => {
  expect(await resultOf(withMockApalache(behaviour), "apalache")).toMatchObject({
    status,
    detail: expect.stringContaining(cause),
  });
});
