import type { Gated } from "../model/gate.js";
import type { Comparison } from "../model/verification.js";
import { percentOf, type Verification } from "../model/verification.js";
import { abridged, quoted } from "../model/wording.js";
import type { Judgement } from "./judge.js";

export interface GateOptions {
  /** Fail unless every requirement is VERIFIED. */
  readonly requireAll?: boolean;
  /** Fail below this percentage of VERIFIED requirements. */
  readonly min?: number;
  readonly allowMissing?: boolean;
  readonly allowRunErrors?: boolean;
  /** Fail on a verdict that is worse than in the run compared with. */
  readonly noRegressions?: boolean;
}

export function decideGate(
  { verification, missingTests }: Judgement,
  comparison: Comparison | undefined,
  options: GateOptions,
): Omit<Gated, "warnings"> {
  const { failing, verified, total } = verification.summary;
  const gateFailures: string[] = [];
  const optOuts: string[] = [];
  if (failing > 0) gateFailures.push(`${failing} requirement(s) failing.`);

  const otherMissing = missingOtherEvidence(verification);
  const missingCount = (missingTests?.count ?? 0) + otherMissing.length;
  const acceptPartial = "pass --allow-missing to accept a partial run.";
  if (options.allowMissing) {
    if (missingCount > 0) optOuts.push(`--allow-missing accepted ${missingCount} piece(s) of missing evidence.`);
  } else {
    if (missingTests) gateFailures.push(`${missingTests.diagnosis}; ${acceptPartial}`);
    if (otherMissing.length > 0) {
      gateFailures.push(
        `${otherMissing.length} piece(s) of evidence are missing: ${abridged(otherMissing, 3)}; ${acceptPartial}`,
      );
    }
  }

  const runErrors = verification.diagnostics.runErrors.map(({ message }) => quoted(message.split("\n", 1).join()));
  if (runErrors.length > 0) {
    const errors = `${runErrors.length} run error(s)`;
    if (options.allowRunErrors) optOuts.push(`--allow-run-errors accepted ${errors}.`);
    else {
      gateFailures.push(
        `the test run broke, with ${errors}: ${abridged(runErrors, 3)}; pass --allow-run-errors to accept its results.`,
      );
    }
  }

  // One division of whole numbers rounds as the typed percentage does, so equal shares compare equal.
  if (options.min !== undefined && (100 * verified) / total < options.min) {
    gateFailures.push(
      `${verified} of ${total} requirements verified (${percentOf(verified, total)}%) is below --min ${options.min}.`,
    );
  }
  if (options.requireAll && verified < total) {
    const others = Object.entries(verification.requirements)
      .filter(([, { verdict }]) => verdict !== "VERIFIED")
      .map(([id, { verdict }]) => `${id} is ${verdict}`);
    gateFailures.push(`${others.length} requirement(s) not verified, against --require-all (${abridged(others)}).`);
  }
  if (options.noRegressions && comparison?.worse.length) {
    const worse = comparison.worse.map(({ id }) => id);
    gateFailures.push(`${worse.length} requirement(s) got worse, against --no-regressions (${abridged(worse)}).`);
  }
  return { ok: gateFailures.length === 0, gateFailures, optOuts };
}

/** Missing evidence other than named tests, which have a diagnosis of their own. */
export function missingOtherEvidence({ testCases }: Verification): string[] {
  return Object.entries(testCases).flatMap(([id, { backing }]) =>
    backing
      .filter(({ kind, status }) => kind !== "test" && status === "missing")
      .map(
        ({ kind, name, message }) =>
          `${id} → ${kind} ${quoted(name)}${message ? ` (${message.replace(/\.$/, "")})` : ""}`,
      ),
  );
}
