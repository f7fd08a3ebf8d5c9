import type {
  BaselineEntry,
  BlindSpotReport,
  ConcernResult,
  ConstraintResult,
  Revisit,
  Violation,
} from "../../model/architecture.js";
import type { BlindSpot, CodeIndex, SourceFile } from "../../model/code-index.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { violations as wording } from "../../model/diagnostics/architecture.js";
import type { Comparison, Concern, Selector } from "../../model/intent.js";
import { comparePlaces, compareText } from "../../model/location.js";
import { applicationRule, type ConcernRule, rulesOf, scopeRule } from "../rules/all.js";
import { CodeLookup } from "../selectors/lookup.js";
import { listMatches } from "../selectors/matches.js";
import { select } from "../selectors/select.js";
import { EmptySelectors } from "./empty-selectors.js";
import { type Finding, type Occurrence, RuleContext } from "./rule.js";
import { UnreadSource } from "./unread-source.js";

export interface EvaluateOptions {
  /** Whether the baseline has this occurrence. Its paths are as shown. */
  readonly isExcused?: (occurrence: BaselineEntry) => boolean;
  readonly allowUnresolved?: boolean;
  readonly allowUnread?: boolean;
}

export interface RuleResults {
  readonly concerns: readonly ConcernResult[];
  readonly violations: readonly Violation[];
  readonly blindSpots: readonly BlindSpotReport[];
  /** The source that rules are about, and that no connector reads. */
  readonly unread: readonly BlindSpotReport[];
  readonly revisit: readonly Revisit[];
  /** Every occurrence found, excused or not, with its paths as shown. */
  readonly occurrences: readonly BaselineEntry[];
  /** Each `Concern.constraint` that may have occurrences which were not found. */
  readonly unsure: ReadonlySet<string>;
}

/** Holds the code to the concerns' rules. It reads only the files that those rules need. */
export function evaluateRules(
  index: CodeIndex,
  concerns: readonly Concern[],
  options: EvaluateOptions = {},
): RuleResults {
  const run = new Evaluator(new CodeLookup(index), options);
  const results = concerns.map((concern) => run.check(concern));
  const violations = uniqueBy(run.violations, ({ concern, constraint, file, line, column, message }) =>
    [concern, constraint, file, line, column, message].join("\0"),
  );
  return {
    concerns: results,
    violations: violations.sort((a, b) => comparePlaces(a, b) || compareText(a.concern, b.concern)),
    blindSpots: run.blindSpots.reports(),
    unread: run.unread.reports(),
    revisit: concerns.flatMap((concern) => revisitsDue(run.lookup, concern)),
    occurrences: run.occurrences,
    unsure: run.unsure,
  };
}

type Status = ConstraintResult["status"];

export function worstStatus(statuses: readonly Status[]): Status {
  return (["fail", "incomplete"] as const).find((status) => statuses.includes(status)) ?? "pass";
}

class Evaluator {
  readonly violations: Violation[] = [];
  readonly occurrences: BaselineEntry[] = [];
  readonly unsure = new Set<string>();
  readonly blindSpots: BlindSpots;
  readonly unread: UnreadSource;
  private readonly empty: EmptySelectors;
  /** Of the present concern, so that an empty scope is reported once and not again by each rule that names it. */
  private told = new Set<Finding>();
  private excused = 0;

  constructor(
    readonly lookup: CodeLookup,
    private readonly options: EvaluateOptions,
  ) {
    this.empty = new EmptySelectors(lookup);
    this.blindSpots = new BlindSpots(lookup);
    this.unread = new UnreadSource(lookup);
  }

  check(concern: Concern): ConcernResult {
    const { name, decidedBecause, rejectedAlternatives, location } = concern;
    this.told = new Set();
    this.excused = 0;
    const scopes = concern.scopes.map((scope) => this.run(name, scopeRule(scope)));
    const constraints = [...groupBy(rulesOf(concern), ({ constraint }) => constraint)].map(([constraint, checks]) => ({
      name: constraint,
      status: worstStatus(checks.map((check) => this.run(name, check))),
      rules: checks.map(({ summary }) => summary),
    }));
    const applications = concern.applications.map((application) => ({
      pattern: application.pattern.name,
      target: application.target,
      targetExists: this.run(name, applicationRule(application)) === "pass",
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

  /** An `apply` alone shows only that a name exists. */
  private checksSomething(concern: Concern): boolean {
    return concern.applications.some(({ refines }) => refines) || rulesOf(concern).some((rule) => this.canFail(rule));
  }

  /** Of a rule that passed, in which only an `optional` selector can be empty. */
  private canFail(rule: ConcernRule): boolean {
    const { examines, guards } = rule;
    if (examines && select(this.lookup, examines).matches().length === 0) return false;
    if (guards && this.empty.isOptionalAndEmpty(guards)) return false;
    return rule.canFail?.(new RuleContext(this.lookup, rule)) ?? true;
  }

  private run(concern: string, rule: ConcernRule): Status {
    const emptyIn = (selectors: readonly Selector[] = []): Finding[] =>
      selectors.flatMap((it) => this.empty.in(it)).filter(({ selector }) => !rule.understands?.(this.lookup, selector));
    const misnamed = emptyIn(rule.selectors);
    const faults = misnamed.length === 0 && rule.examines ? this.empty.withoutCode(rule.examines) : misnamed;
    const context = new RuleContext(this.lookup, rule);
    const wouldAccuseAll = emptyIn(rule.permits).length > 0;
    const findings = [...faults, ...(wouldAccuseAll ? [] : rule.check(context))];
    const broken = findings.filter((finding) => this.tell(concern, rule, finding)).length > 0;
    const unfollowed = this.blindSpots.examine(concern, context.examined) && !this.options.allowUnresolved;
    const blind = (this.unread.examine(concern, rule) && !this.options.allowUnread) || unfollowed;
    if (faults.length > 0 || blind) this.unsure.add(`${concern}.${rule.constraint}`);
    if (broken) return "fail";
    return blind ? "incomplete" : "pass";
  }

  /** Whether the finding stands, rather than being excused. */
  private tell(concern: string, { constraint, summary }: ConcernRule, finding: Finding): boolean {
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
    const { location, message, target, suggestion, chain = [] } = description;
    const { nextStep } = wording[code];
    this.violations.push({ ...rule, ...location, message, suggestion, target, chain, nextStep, rule: summary });
    return true;
  }
}

const codes = {
  "syntax-error": "unparsable-source",
  "unresolved-import": "unresolved-import",
  "computed-import": "computed-import",
} as const satisfies Record<BlindSpot["kind"], string>;

/** Gathers the places that rules examined and could not see past, each once. */
export class BlindSpots {
  private readonly concernsByFile = new Map<SourceFile, Set<string>>();

  constructor(private readonly lookup: CodeLookup) {}

  /** Notes that a concern examined the files, and tells whether any has a fault that may hide a violation. */
  examine(concern: string, files: Iterable<SourceFile>): boolean {
    let faulty = false;
    for (const file of files) {
      const spots = this.lookup.index.blindSpotsIn(file);
      if (spots.length === 0) continue;
      this.concernsByFile.set(file, (this.concernsByFile.get(file) ?? new Set()).add(concern));
      faulty ||= spots.some(({ kind }) => kind !== "computed-import");
    }
    return faulty;
  }

  reports(): BlindSpotReport[] {
    const reports = [...this.concernsByFile].flatMap(([file, concerns]) =>
      this.lookup.index.blindSpotsIn(file).map((spot) => ({
        ...diagnostic(codes[spot.kind], { ...spot, through: spot.through && this.lookup.shown(spot.through) }),
        location: this.lookup.locate(file.path, spot),
        concerns: [...concerns],
      })),
    );
    return reports.sort((a, b) => comparePlaces(a.location, b.location));
  }
}

export function asWarning({ code, message, location }: BlindSpotReport): Diagnostic {
  return { code, severity: "warning", message, location };
}

const comparisons: Readonly<Record<Comparison, (count: number, limit: number) => boolean>> = {
  ">": (count, limit) => count > limit,
  ">=": (count, limit) => count >= limit,
  "<": (count, limit) => count < limit,
  "<=": (count, limit) => count <= limit,
  "==": (count, limit) => count === limit,
};

/** The triggers whose condition holds. Here a selector may match nothing: waiting for the first match is the point. */
function revisitsDue(lookup: CodeLookup, { name, revisitWhen }: Concern): Revisit[] {
  return revisitWhen.flatMap(({ reason, condition, location }) => {
    if (!condition) return [];
    const { selector, comparison, count: limit } = condition;
    const count = listMatches(lookup, selector).length;
    if (!comparisons[comparison](count, limit)) return [];
    return [{ concern: name, reason, condition: `count(${selector.text}) ${comparison} ${limit}`, count, location }];
  });
}
