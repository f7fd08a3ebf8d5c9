import { type Verdict, type Verification, verdicts } from "../model/verification.js";

export interface VerdictChange {
  readonly id: string;
  readonly before: Verdict;
  readonly after: Verdict;
}

export interface Comparison {
  readonly worse: readonly VerdictChange[];
  readonly better: readonly VerdictChange[];
  /** In the earlier run, and no longer in the model. */
  readonly vanished: readonly Omit<VerdictChange, "after">[];
}

export function compareVerdicts(earlier: ReadonlyMap<string, Verdict>, { requirements }: Verification): Comparison {
  const changes = Object.entries(requirements).map(
    ([id, { verdict: after }]): VerdictChange => ({ id, before: earlier.get(id) ?? after, after }),
  );
  const gain = ({ before, after }: VerdictChange): number => verdicts.indexOf(after) - verdicts.indexOf(before);
  return {
    worse: changes.filter((change) => gain(change) < 0),
    better: changes.filter((change) => gain(change) > 0),
    vanished: [...earlier].flatMap(([id, before]) => (Object.hasOwn(requirements, id) ? [] : [{ id, before }])),
  };
}
