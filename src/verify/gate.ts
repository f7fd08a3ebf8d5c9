import { acceptPartialRun, type Gated, type GateOptions } from "../model/gate.js";
import type { Comparison } from "../model/verification.js";
import { percentOf, type Verification } from "../model/verification.js";
import { abridged, counted, quoted } from "../model/wording.js";
import type { Judgement } from "./judge.js";

export function decideGate(
  { verification, missingTests, otherFailures }: Judgement,
  gathered: Pick<Gated, "gateFailures" | "optOuts">,
  comparison: Comparison | undefined,
  options: GateOptions,
): Omit<Gated, "warnings"> {
  const { failing, verified, total } = verification.summary;
  const gateFailures: string[] = [];
  const optOuts: string[] = [];

  // First, since it may be the cause of the rest.
  const runErrors = verification.diagnostics.runErrors.map(({ message }) => quoted(message.split("\n", 1).join()));
  if (runErrors.length > 0) {
    const errors = `${runErrors.length} run error(s)`;
    if (options.allowRunErrors) optOuts.push(`--allow-run-errors accepted ${errors}.`);
    else {
      gateFailures.push(
        `the test run broke, with ${errors}: ${abridged([...new Set(runErrors)], 3)}; pass --allow-run-errors to accept its results.`,
      );
    }
  }

  if (failing > 0) gateFailures.push(`${failing} requirement(s) failing.`);

  gateFailures.push(...gathered.gateFailures);

  const otherMissing = missingOtherEvidence(verification);
  const missingCount = (missingTests?.count ?? 0) + otherMissing.length;
  if (options.allowMissing) {
    if (missingCount > 0) optOuts.push(`--allow-missing accepted ${missingCount} piece(s) of missing evidence.`);
  } else {
    if (missingTests) gateFailures.push(`${missingTests.diagnosis}; ${acceptPartialRun}`);
    if (otherMissing.length > 0) {
      gateFailures.push(
        `${otherMissing.length} piece(s) of evidence are missing: ${abridged(otherMissing, 3)}; ${acceptPartialRun}`,
      );
    }
  }

  const withApproval = (status: string | undefined): string[] =>
    Object.entries(verification.requirements).flatMap(([id, { approval }]) =>
      approval?.status === status ? [id] : [],
    );
  const suspects = withApproval("suspect");
  if (suspects.length > 0) {
    const what = `${counted(suspects.length, "suspect requirement")} (${abridged(suspects)})`;
    if (options.allowSuspect) optOuts.push(`--allow-suspect accepted ${what}.`);
    else
      gateFailures.push(`${what}, changed since approval. Check and \`ddd approve\` again, or pass --allow-suspect.`);
  }
  const unapproved = options.requireApproved ? withApproval(undefined) : [];
  if (unapproved.length > 0) {
    const what = `${counted(unapproved.length, "requirement")} never approved`;
    gateFailures.push(`${what}, against --require-approved (${abridged(unapproved)}). Use \`ddd approve\`.`);
  }

  if (options.strict && otherFailures.length > 0) {
    const names = abridged(otherFailures.map(({ name }) => quoted(name)));
    gateFailures.push(
      `${counted(otherFailures.length, "test")} that no test case names failed, against --strict (${names}).`,
    );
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
  if (options.noRegressions && comparison) {
    const lost = comparison.vanished.filter(({ before }) => before === "VERIFIED");
    const worse = [...comparison.worse.map(({ id }) => id), ...lost.map(({ id }) => `${id} vanished`)];
    if (worse.length > 0) {
      gateFailures.push(`${worse.length} requirement(s) got worse, against --no-regressions (${abridged(worse)}).`);
    }
  }
  return { ok: gateFailures.length === 0, gateFailures, optOuts: [...optOuts, ...gathered.optOuts] };
}

/** Missing evidence other than named tests and stale runs, which have reasons of their own. */
export function missingOtherEvidence({ testCases }: Verification): string[] {
  return Object.entries(testCases).flatMap(([id, { backing }]) =>
    backing
      .filter(({ kind, status, stale }) => kind !== "test" && status === "missing" && !stale)
      .map(
        ({ kind, name, message }) =>
          `${id} → ${kind} ${quoted(name)}${message ? ` (${message.replace(/\.$/, "")})` : ""}`,
      ),
  );
}
