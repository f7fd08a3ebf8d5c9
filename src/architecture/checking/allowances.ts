import type { AllowedDependency } from "../../model/architecture.js";
import { uniqueBy } from "../../model/collections.js";
import type { Allowance } from "../../model/intent.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { excuses, RuleContext } from "./context.js";
import type { ConcernRule, Occurrence } from "./rule.js";

/** An allowance lasts through the whole of its last day, in UTC. */
export function hasExpired({ until }: Allowance, now: Date): boolean {
  return until !== undefined && until < now.toISOString().slice(0, 10);
}

export interface AllowanceUse {
  /** Those that are needed, each with the dependencies that would be violations without it. */
  readonly excused: readonly (Pick<AllowedDependency, "edges"> & { readonly allowance: Allowance })[];
  readonly unneeded: readonly Allowance[];
}

/** Finds what a constraint's allowances achieve, by running its rules without them. */
export function weighAllowances(
  lookup: CodeLookup,
  rules: readonly ConcernRule[],
  allowances: readonly Allowance[],
): AllowanceUse {
  const foundWith = (allowed: readonly Allowance[]): Occurrence[] =>
    rules
      .flatMap((rule) => rule.check(new RuleContext(lookup, rule, allowed)))
      .flatMap(({ occurrences }) => occurrences);
  const unexcused = foundWith([]);
  const remaining = foundWith(allowances).length;
  const weighed = allowances.map((allowance) => {
    const own = unexcused.filter(({ site }) => site && excuses(lookup, allowance, site));
    const edges = uniqueBy(own, ({ file, target }) => `${file}\0${target}`).map(({ file, target }) => ({
      file,
      target,
    }));
    // One that excuses a link in the middle of a chain shows only by what comes back when it is taken away.
    const isNeeded = own.length > 0 || foundWith(allowances.filter((it) => it !== allowance)).length > remaining;
    return { allowance, edges, isNeeded };
  });
  return {
    excused: weighed.filter(({ isNeeded }) => isNeeded),
    unneeded: weighed.filter(({ isNeeded }) => !isNeeded).map(({ allowance }) => allowance),
  };
}
