import { chmodSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { referenceSpec, resultOf } from "./obligations.fixture.js";

afterEach(() => vi.unstubAllEnvs());

/**
 * A mock of `apalache-mc`, written from its manual. It checks nothing: it reports a violation of the operators that it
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

test("auto takes Apalache, with a length from the parameters, and says how far it looked", async () => {
  const project = withMockApalache({ violated: ["Never_Saturated"] });
  expect(await resultOf(project, "auto")).toMatchObject({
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
  ["error", "The spec does not evaluate: Bad input.", { exit: 75, log: "Bad input   E@10:00:00.000" }],
  ["error", "The spec does not parse: Bad syntax.", { exit: 150, log: "Bad syntax E@10:00:00.000" }],
])("it is %s when %s", async (status, cause, behaviour) => {
  expect(await resultOf(withMockApalache(behaviour), "apalache")).toMatchObject({
    status,
    detail: expect.stringContaining(cause),
  });
});
