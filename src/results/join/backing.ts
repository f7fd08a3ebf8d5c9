import { type EvidenceOutcome, worstOf } from "../../model/evidence.js";
import type { DeclaredTest, Evidence, TestCase } from "../../model/requirements.js";
import type { TestResult } from "../../model/results.js";
import type { Backing } from "../../model/verification.js";
import { quoted } from "../../model/wording.js";
import type { Join } from "./join.js";
import type { MissingTests } from "./missing-tests.js";

interface Gathered {
  readonly join: Join;
  readonly missing: MissingTests;
  /** How each entry came out that is not a test result of its own. */
  readonly backing: ReadonlyMap<Evidence, Backing>;
}

/** One row for each test that verifies the test case and each entry of its evidence. */
export function backingOf(testCase: TestCase, declared: readonly DeclaredTest[], gathered: Gathered): Backing[] {
  const { id, evidence } = testCase;
  const rows = [
    ...declared.map((test) => testRow(test, gathered)),
    ...evidence.map((entry) => {
      if (entry.kind === "test") return testRow(entry, gathered);
      const row = entry.kind === "tagged" ? taggedRow(id, gathered.join) : gathered.backing.get(entry);
      if (!row) throw new Error(`No provider gave an outcome for ${entry.kind} evidence.`);
      return row;
    }),
  ];
  const taggedUnasked = gathered.join.tagged.has(id) && !evidence.some(({ kind }) => kind === "tagged");
  return taggedUnasked ? [...rows, taggedRow(id, gathered.join)] : rows;
}

function testRow({ name, suite }: { name: string; suite?: string }, { join, missing }: Gathered): Backing {
  const test = join.expected.find(name, suite);
  const runs = (test && join.runs.get(test)) ?? [];
  const outcome = outcomeOfRuns(runs, name);
  const row = { kind: "test", name, suite } as const;
  if (outcome && !(test && missing.has(test))) return { ...row, ...outcome };
  const message = (test && missing.get(test)) ?? "no result was reported for it";
  // An ambiguous match proves nothing, but it must not hide a failure either.
  if (outcome?.status === "fail") return { ...row, ...outcome, message: `${message}\n${outcome.message ?? ""}`.trim() };
  return { ...row, status: "missing", message };
}

function taggedRow(id: string, join: Join): Backing {
  const name = `@${id}`;
  const outcome = outcomeOfRuns(join.tagged.get(id) ?? [], name);
  return {
    kind: "tagged",
    name,
    ...(outcome ?? { status: "missing", message: `no result carries ${name} or [${id}]` }),
  };
}

/** The worst run decides. Its title is given when it differs from the row's, as a parameterised or tagged one does. */
function outcomeOfRuns(runs: readonly TestResult[], rowName: string): EvidenceOutcome | undefined {
  const worst = worstOf(runs);
  if (!worst) return undefined;
  const { status, name, message, location } = worst;
  const flaky = runs.some((run) => run.flaky) || undefined;
  if (status === "pass") return { status, flaky };
  if (name === rowName) return { status, message, location, flaky };
  const happened = `${quoted(name)} ${status === "fail" ? "failed" : "was skipped"}`;
  return { status, message: message === undefined ? happened : `${happened}: ${message}`, location, flaky };
}
