import type {
  AllowedDependency,
  BaselineEntry,
  BlindSpotReport,
  ConcernResult,
  ConstraintResult,
  Revisit,
  Violation,
} from "../../model/architecture.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { violations as wording } from "../../model/diagnostics/architecture.js";
import { type Allowance, type Concern, holds } from "../../model/intent.js";
import { comparePlaces, compareText } from "../../model/location.js";
import { applicationRule, rulesOf, scopeRule } from "../rules/all.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { listMatches } from "../selectors/matches.js";
import { select } from "../selectors/select.js";
import { hasExpired, weighAllowances } from "./allowances.js";
import { BlindSpots, spotsIn, unanswered } from "./blind-spots.js";
import { RuleContext } from "./context.js";
import { EmptySelectors } from "./empty-selectors.js";
import { type ExaminedCode, selectorsIn } from "./examined-code.js";
import { mistypedPackages } from "./mistyped-packages.js";
import { type ConcernRule, type Finding, faultInConcern, type Occurrence } from "./rule.js";
import { UnreadSource } from "./unread-source.js";

export interface EvaluateOptions {
  /** Decides which allowances have expired. */
  readonly now: Date;
  /** Whether the baseline has this occurrence. Its paths are as shown. */
  readonly isExcused?: (occurrence: BaselineEntry) => boolean;
  readonly allowUnresolved?: boolean;
  readonly allowUnread?: boolean;
}

export interface RuleResults {
  readonly concerns: readonly ConcernResult[];
  readonly violations: readonly Violation[];
  /** Those of constraints with `severity warning`. */
  readonly advisories: readonly Violation[];
  readonly allowed: readonly AllowedDependency[];
  readonly blindSpots: readonly BlindSpotReport[];
  /** The source that rules are about, and that no connector reads. */
  readonly unread: readonly BlindSpotReport[];
  /** About the concerns themselves. */
  readonly warnings: readonly Diagnostic[];
  readonly revisit: readonly Revisit[];
  /** Every occurrence found, excused or not, with its paths as shown. */
  readonly occurrences: readonly BaselineEntry[];
  /** Each `Concern.constraint` that may have occurrences which were not found. */
  readonly unsure: ReadonlySet<string>;
}

/** Holds the code to the concerns' rules. It reads only the files that those rules need. */
export function evaluateRules(code: ExaminedCode, concerns: readonly Concern[], options: EvaluateOptions): RuleResults {
  const run = new Evaluator(code, options);
  const results = concerns.map((concern) => run.check(concern));
  const revisit = concerns.flatMap((concern) => run.revisitsDue(concern));
  return {
    concerns: results,
    violations: inOrder(run.violations),
    advisories: inOrder(run.advisories),
    allowed: uniqueBy(run.allowed, (it) => JSON.stringify(it)),
    blindSpots: run.blindSpots.reports(),
    unread: run.unread.reports(),
    warnings: [...run.warnings, ...mistypedPackages(code(true), concerns.flatMap(selectorsIn))],
    revisit,
    occurrences: run.occurrences,
    unsure: run.unsure,
  };
}

function inOrder(violations: readonly Violation[]): Violation[] {
  const distinct = uniqueBy(violations, ({ concern, constraint, file, line, column, message }) =>
    [concern, constraint, file, line, column, message].join("\0"),
  );
  return distinct.sort((a, b) => comparePlaces(a, b) || compareText(a.concern, b.concern));
}

type Status = ConstraintResult["status"];

export function worstStatus(statuses: readonly Status[]): Status {
  return (["fail", "incomplete"] as const).find((status) => statuses.includes(status)) ?? "pass";
}

class Evaluator {
  readonly violations: Violation[] = [];
  readonly advisories: Violation[] = [];
  readonly allowed: AllowedDependency[] = [];
  readonly warnings: Diagnostic[] = [];
  readonly occurrences: BaselineEntry[] = [];
  readonly unsure = new Set<string>();
  readonly blindSpots = new BlindSpots();
  private readonly empties = new Map<CodeLookup, EmptySelectors>();
  readonly unread: UnreadSource;
  /** Of the present concern, so that an empty scope is reported once and not again by each rule that names it. */
  private told = new Set<Finding>();
  private excused = 0;

  constructor(
    private readonly code: ExaminedCode,
    private readonly options: EvaluateOptions,
  ) {
    this.unread = new UnreadSource(code());
  }

  check(concern: Concern): ConcernResult {
    const { name, decidedBecause, rejectedAlternatives, location } = concern;
    this.told = new Set();
    this.excused = 0;
    // A scope may be there for a constraint that takes in tests. A rule that finds it empty still says so.
    const scopes = concern.scopes.map((scope) => this.run(name, scopeRule(scope), this.code(true)));
    const constraints = [...groupBy(rulesOf(concern), ({ constraint }) => constraint)].map(([constraint, rules]) =>
      this.checkConstraint(name, constraint, rules),
    );
    const applications = concern.applications.map((application) => ({
      pattern: application.pattern.name,
      target: application.target,
      targetExists: this.run(name, applicationRule(application), this.code()) === "pass",
      refines: application.refines?.path,
      location: application.location,
    }));
    const targets = applications.map(({ targetExists }) => (targetExists ? "pass" : "fail"));
    const status = worstStatus([...scopes, ...constraints.map((it) => it.status), ...targets]);
    const revisitWhen = concern.revisitWhen.map(({ reason }) => reason);
    return {
      name,
      status,
      excused: this.excused,
      decidedBecause,
      rejectedAlternatives,
      revisitWhen,
      constraints,
      applications,
      ...(status === "pass" && !this.checksSomething(concern) && { checksNothing: true }),
      location,
    };
  }

  /** The triggers whose condition holds. Here a selector may match nothing: waiting for the first match is the point. */
  revisitsDue({ name, revisitWhen }: Concern): Revisit[] {
    const lookup = this.code();
    return revisitWhen.flatMap(({ reason, condition, location }) => {
      if (!condition) return [];
      const { selector, comparison, count: limit } = condition;
      this.blindSpots.note(name, unanswered(lookup, [selector], lookup.index.files), false);
      const count = listMatches(lookup, selector).length;
      if (!holds(count, comparison, limit)) return [];
      return [{ concern: name, reason, condition: `count(${selector.text}) ${comparison} ${limit}`, count, location }];
    });
  }

  private checkConstraint(concern: string, name: string, rules: readonly ConcernRule[]): ConstraintResult {
    const advised = this.advisories.length;
    const statuses = [...groupBy(rules, ({ terms }) => terms)].flatMap(([terms, alike]) => {
      const lookup = this.code(terms?.includeTests);
      const live = terms?.allowances.filter((it) => !hasExpired(it, this.options.now)) ?? [];
      const expired = terms?.allowances.filter((it) => !live.includes(it)) ?? [];
      const ran = alike.map((rule) => this.run(concern, rule, lookup, live));
      for (const rule of alike.slice(0, 1)) {
        for (const allowance of expired) this.tell(concern, rule, expiry(allowance));
      }
      if (live.length > 0) this.noteAllowances(concern, name, lookup, alike, live);
      return expired.length > 0 ? [...ran, "fail" as const] : ran;
    });
    const [{ terms } = { terms: undefined }] = rules;
    return {
      name,
      status: worstStatus(statuses),
      rules: rules.map(({ summary }) => summary),
      ...(terms?.severity === "warning" && { advisories: inOrder(this.advisories.slice(advised)).length }),
    };
  }

  private noteAllowances(
    concern: string,
    constraint: string,
    lookup: CodeLookup,
    rules: readonly ConcernRule[],
    allowances: readonly Allowance[],
  ): void {
    const instances = rules.flatMap((rule) => rule.instances?.(lookup) ?? rule);
    const { excused, unneeded } = weighAllowances(lookup, instances, allowances);
    for (const { allowance, edges } of excused) {
      const { text, until, because, location } = allowance;
      this.allowed.push({ concern, constraint, text, until, because, location, edges });
    }
    if (this.unsure.has(`${concern}.${constraint}`)) return;
    for (const { text, location } of unneeded) this.warnings.push(diagnostic("unneeded-allowance", { text }, location));
  }

  /** An `apply` alone shows only that a name exists, and a rule of `severity warning` cannot fail. */
  private checksSomething(concern: Concern): boolean {
    const canFail = (rule: ConcernRule): boolean => {
      const lookup = this.code(rule.terms?.includeTests);
      const instances = rule.terms?.severity === "warning" ? [] : (rule.instances?.(lookup) ?? [rule]);
      return instances.some((instance) => this.canFail(lookup, instance));
    };
    return concern.applications.some(({ refines }) => refines) || rulesOf(concern).some(canFail);
  }

  /** Of a rule that passed, in which only an `optional` selector can be empty. */
  private canFail(lookup: CodeLookup, rule: ConcernRule): boolean {
    const { examines, guards } = rule;
    if (examines && select(lookup, examines).matches().length === 0) return false;
    if (guards && this.emptyIn(lookup).isOptionalAndEmpty(guards)) return false;
    return rule.canFail?.(new RuleContext(lookup, rule)) ?? true;
  }

  private emptyIn(lookup: CodeLookup): EmptySelectors {
    const known = this.empties.get(lookup) ?? new EmptySelectors(lookup);
    this.empties.set(lookup, known);
    return known;
  }

  private run(concern: string, rule: ConcernRule, lookup: CodeLookup, allowances: readonly Allowance[] = []): Status {
    const instances = rule.instances?.(lookup) ?? [rule];
    const { faults, wouldAccuseAll } = this.emptyIn(lookup).faultsOf(rule, instances);
    const runs = (wouldAccuseAll ? [] : instances).map((instance) => {
      const context = new RuleContext(lookup, instance, allowances);
      return { findings: instance.check(context), examined: context.examined };
    });
    const findings = [...faults, ...runs.flatMap((it) => it.findings)];
    const broken = findings.filter((finding) => this.tell(concern, rule, finding)).length > 0;

    const examined = new Set(runs.flatMap((it) => [...it.examined]));
    // A scope is answered for by the rules that name it.
    const asked = rule.isScope ? [] : unanswered(lookup, rule.selectors, examined);
    const isBinding = rule.terms?.severity !== "warning";
    const unseen = this.blindSpots.note(concern, [...spotsIn(lookup, examined), ...asked], isBinding);
    // A folder of nothing but unread files is no member of a loop, so the rule is asked as well as its copies.
    const isUnread = isBinding && [rule, ...instances].filter((it) => this.unread.examine(concern, it)).length > 0;
    const blind = (unseen && !this.options.allowUnresolved) || (isUnread && !this.options.allowUnread);
    if (faults.length > 0 || blind) this.unsure.add(`${concern}.${rule.constraint}`);
    if (broken) return "fail";
    return blind && isBinding ? "incomplete" : "pass";
  }

  /** Whether the finding fails the rule, rather than being excused or only a warning. */
  private tell(concern: string, { constraint, summary, terms }: ConcernRule, finding: Finding): boolean {
    if (this.told.has(finding)) return true;
    this.told.add(finding);
    const { code } = finding;
    const rule = { concern, constraint, code };
    const entryOf = ({ file, target, name }: Occurrence): BaselineEntry => ({ ...rule, file, target, name });
    for (const occurrence of finding.occurrences) this.occurrences.push(entryOf(occurrence));
    const description = finding.describe((occurrence) => !this.options.isExcused?.(entryOf(occurrence)));
    if (!description) {
      this.excused++;
      return false;
    }
    const { location, message, target, chain = [], suggestion } = description;
    const { nextStep } = wording[code];
    // A fault in the concern itself fails whatever the severity: a rule that is mistyped would never even warn.
    const fails = terms?.severity !== "warning" || finding.occurrences.length === 0;
    const violation = { ...rule, ...location, message, target, chain, nextStep, suggestion, rule: summary };
    (fails ? this.violations : this.advisories).push(violation);
    return fails;
  }
}

function expiry({ text, until = "", because, location }: Allowance): Finding {
  return faultInConcern(location, diagnostic("expired-allowance", { text, until, because }));
}
