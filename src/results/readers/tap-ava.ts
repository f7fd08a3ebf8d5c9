import type { Result } from "tap-parser";

const crashTitle =
  /^(No tests found in |Couldn.t find any (files|matching tests)|Exited because no new tests completed)| exited (with a non-zero exit code: \d+|due to SIG\w+)$/;

/** AVA reports a file that crashed, and an error that nothing caught, as failed points beyond its plan. */
export function isAvaCrash({ ok, name, diag }: Result): boolean {
  return !ok && (crashTitle.test(name) || name === `${diag?.name}: ${diag?.message}`);
}

/** AVA says why an assertion failed as texts under labels. */
export function avaDetails({ diag }: Result): string[] {
  const entries = typeof diag?.details === "object" ? Object.entries(diag.details ?? {}) : [];
  const said = (label: string): string[] => (label === `${diag.message}:` ? [] : [label]);
  return entries.flatMap(([label, text]) => (typeof text === "string" ? [...said(label), text] : []));
}
