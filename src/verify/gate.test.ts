import { describe, expect, test } from "vitest";
import { decideGate } from "./gate.js";

/** A run in which each of these requirements has the verdict given. */
function decide(
  options,
  { verdicts = { A: "VERIFIED" }, approvals = {}, comparison, gathered, missingTests, ...rest } = {},
) {
  const count = (wanted) => Object.values(verdicts).filter((verdict) => verdict === wanted).length;
  const requirements = Object.entries(verdicts).map(([id, verdict]) => [id, { verdict, approval: approvals[id] }]);
  const { backing = [], otherFailures = [], ...diagnostics } = rest;
  const verification = {
    summary: { failing: count("FAILING"), verified: count("VERIFIED"), total: requirements.length },
    requirements: Object.fromEntries(requirements),
    testCases: { T: { backing } },
    diagnostics: { runErrors: [], ...diagnostics },
  };
  return decideGate(
    { verification, missingTests, otherFailures },
    { gateFailures: [], optOuts: [], ...gathered },
    comparison,
    options,
  );
}

const passes = (...optOuts) => ({ ok: true, gateFailures: [], optOuts });
const fails = (...gateFailures) => ({ ok: false, gateFailures, optOuts: [] });

describe("the gate @PROMISE-GATE", () => {
  test("passes a clean run under every option, and names no opt-out that let nothing through", () => {
    const demands = { strict: true, requireAll: true, requireApproved: true, min: 100, noRegressions: true };
    const leniencies = { allowMissing: true, allowRunErrors: true, allowSuspect: true };
    const run = { approvals: { A: { status: "approved" } }, comparison: { worse: [], vanished: [] } };
    expect(decide(demands, run)).toEqual(passes());
    expect(decide(leniencies, run)).toEqual(passes());
    expect(decide({ noRegressions: true })).toEqual(passes());
  });

  test("fails on a failing requirement, and passes on what the evidence was refused or excused for", () => {
    const gathered = { gateFailures: ["It is stale."], optOuts: ["It was allowed."] };
    expect(decide({}, { verdicts: { A: "FAILING" }, gathered })).toEqual({
      ...fails("1 requirement(s) failing.", "It is stale."),
      optOuts: ["It was allowed."],
    });
  });

  test("fails on missing tests and other missing evidence, unless a partial run is allowed", () => {
    const run = {
      missingTests: { count: 2, diagnosis: "2 tests are missing" },
      backing: [{ kind: "tagged", name: "@T", status: "missing" }],
    };
    expect(decide({}, run)).toEqual(
      fails(
        "2 tests are missing; pass --allow-missing to accept a partial run.",
        '1 piece(s) of evidence are missing: T → tagged "@T"; pass --allow-missing to accept a partial run.',
      ),
    );
    expect(decide({ allowMissing: true }, run)).toEqual(
      passes("--allow-missing accepted 3 piece(s) of missing evidence."),
    );
  });

  test("fails on a run that broke, with the first line of each error", () => {
    const run = { runErrors: [{ message: "It crashed.\nat a.js" }] };
    expect(decide({}, run)).toEqual(
      fails('the test run broke, with 1 run error(s): "It crashed."; pass --allow-run-errors to accept its results.'),
    );
    expect(decide({ allowRunErrors: true }, run)).toEqual(passes("--allow-run-errors accepted 1 run error(s)."));
  });

  test("tells a suspect requirement from one that was never approved", () => {
    const run = {
      verdicts: { A: "UNVERIFIED", B: "VERIFIED", C: "VERIFIED" },
      approvals: { A: { status: "suspect" }, B: { status: "approved" } },
    };
    expect(decide({ requireApproved: true }, run)).toEqual(
      fails(
        "1 suspect requirement (A), changed since approval. Check and `ddd approve` again, or pass --allow-suspect.",
        "1 requirement never approved, against --require-approved (C). Use `ddd approve`.",
      ),
    );
    expect(decide({ allowSuspect: true }, run)).toEqual(passes("--allow-suspect accepted 1 suspect requirement (A)."));
  });

  test("fails on a failed test that nothing names only under --strict", () => {
    const run = { otherFailures: [{ name: "a" }, { name: "c" }] };
    expect(decide({}, run)).toEqual(passes());
    expect(decide({ strict: true }, run)).toEqual(
      fails('2 tests that no test case names failed, against --strict ("a", "c").'),
    );
  });

  test("holds the share of verified requirements to --min and --require-all", () => {
    const run = { verdicts: { A: "VERIFIED", B: "UNTESTED", C: "VERIFIED" } };
    expect(decide({ min: 66 }, run)).toEqual(passes());
    expect(decide({ min: 67, requireAll: true }, run)).toEqual(
      fails(
        "2 of 3 requirements verified (66%) is below --min 67.",
        "1 requirement(s) not verified, against --require-all (B is UNTESTED).",
      ),
    );
  });

  test("counts as a regression a worse verdict, and a vanished requirement that was verified", () => {
    const vanished = [
      { id: "B", before: "VERIFIED" },
      { id: "C", before: "FAILING" },
    ];
    const run = { comparison: { worse: [{ id: "A" }], vanished } };
    expect(decide({}, run)).toEqual(passes());
    expect(decide({ noRegressions: true }, run)).toEqual(
      fails("2 requirement(s) got worse, against --no-regressions (A, B vanished)."),
    );
  });
});
