import type {
  BaselineEntry,
  BlindSpotReport,
  ConcernResult,
  ConstraintResult,
  Revisit,
  Violation,
} from "../model/architecture.js";
import type { CodeIndex } from "../model/code-index.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { nextSteps } from "../model/diagnostics/architecture.js";
import type { Concern, Scope, Selector } from "../model/intent.js";
import { comparePlaces, compareText } from "../model/location.js";
import { BlindSpots } from "./blind-spots.js";
import { applicationCheck, type Check, checksOf } from "./checks.js";
import { EmptySelectors } from "./empty-selectors.js";
import { Inspection } from "./inspection.js";
import { revisitsDue } from "./revisit.js";
import type { Finding, Offence } from "./rule.js";
import { Survey } from "./survey.js";

export interface StructureOptions {
  /** Whether the baseline has this offence. Its paths are as shown. */
  readonly isExcused?: (offence: BaselineEntry) => boolean;
  readonly allowUnresolved?: boolean;
}

export interface StructureResult {
  readonly concerns: readonly ConcernResult[];
  readonly violations: readonly Violation[];
  readonly blindSpots: readonly BlindSpotReport[];
  readonly revisit: readonly Revisit[];
  /** Every offence found, excused or not, with its paths as shown. */
  readonly offences: readonly BaselineEntry[];
  /** Each `Concern.constraint` that may have offences which were not found. */
  readonly unsure: ReadonlySet<string>;
}

/** Holds the code to the concerns' rules. It reads only the files that those rules need. */
export function checkStructure(
  index: CodeIndex,
  concerns: readonly Concern[],
  options: StructureOptions = {},
): StructureResult {
  const run = new Run(new Survey(index), options);
  const results = concerns.map((concern) => run.check(concern));
  const violations = uniqueBy(run.violations, ({ concern, constraint, file, line, column, message }) =>
    [concern, constraint, file, line, column, message].join("\0"),
  );
  return {
    concerns: results,
    violations: violations.sort((a, b) => comparePlaces(a, b) || compareText(a.concern, b.concern)),
    blindSpots: run.blindSpots.reports(),
    revisit: concerns.flatMap((concern) => revisitsDue(run.survey, concern)),
    offences: run.offences,
    unsure: run.unsure,
  };
}

type Status = ConstraintResult["status"];

export function worstStatus(statuses: readonly Status[]): Status {
  return (["fail", "incomplete"] as const).find((status) => statuses.includes(status)) ?? "pass";
}

class Run {
  readonly violations: Violation[] = [];
  readonly offences: BaselineEntry[] = [];
  readonly unsure = new Set<string>();
  readonly blindSpots: BlindSpots;
  private readonly empty: EmptySelectors;
  /** Of the present concern, so that an empty scope is reported once and not again by each rule that names it. */
  private told = new Set<Finding>();
  private excused = 0;

  constructor(
    readonly survey: Survey,
    private readonly options: StructureOptions,
  ) {
    this.empty = new EmptySelectors(survey);
    this.blindSpots = new BlindSpots(survey);
  }

  check(concern: Concern): ConcernResult {
    const { name, decidedBecause, rejectedAlternatives, location } = concern;
    this.told = new Set();
    this.excused = 0;
    const scopes = concern.scopes.map((scope) => this.run(name, scopeCheck(scope)));
    const constraints = [...groupBy(checksOf(concern), ({ constraint }) => constraint)].map(([constraint, checks]) => ({
      name: constraint,
      status: worstStatus(checks.map((check) => this.run(name, check))),
      rules: checks.map(({ summary }) => summary),
    }));
    const applications = concern.applications.map((application) => ({
      pattern: application.pattern.name,
      target: application.target,
      targetExists: this.run(name, applicationCheck(application)) === "pass",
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
      location,
    };
  }

  private run(concern: string, check: Check): Status {
    const emptyIn = (selectors: readonly Selector[] = []): Finding[] =>
      selectors
        .flatMap((it) => this.empty.in(it))
        .filter(({ selector }) => !check.understands?.(this.survey, selector));
    const misnamed = emptyIn(check.selectors);
    const faults = misnamed.length === 0 && check.examines ? this.empty.withoutCode(check.examines) : misnamed;
    const inspection = new Inspection(this.survey, check);
    const wouldAccuseAll = emptyIn(check.permits).length > 0;
    const findings = [...faults, ...(wouldAccuseAll ? [] : check.inspect(inspection))];
    const broken = findings.filter((finding) => this.tell(concern, check, finding)).length > 0;
    const blind = this.blindSpots.examine(concern, inspection.examined) && !this.options.allowUnresolved;
    if (faults.length > 0 || blind) this.unsure.add(`${concern}.${check.constraint}`);
    if (broken) return "fail";
    return blind ? "incomplete" : "pass";
  }

  /** Whether the finding stands, rather than being excused. */
  private tell(concern: string, { constraint, summary }: Check, finding: Finding): boolean {
    if (this.told.has(finding)) return true;
    this.told.add(finding);
    const { code } = finding;
    const entryOf = ({ file, target, name }: Offence): BaselineEntry => ({
      concern,
      constraint,
      code,
      file,
      target,
      name,
    });
    for (const offence of finding.offences) this.offences.push(entryOf(offence));
    const description = finding.describe((offence) => !this.options.isExcused?.(entryOf(offence)));
    if (!description) {
      this.excused++;
      return false;
    }
    const { location, message, target, chain = [] } = description;
    const nextStep = nextSteps[code];
    this.violations.push({ concern, constraint, code, ...location, message, target, chain, nextStep, rule: summary });
    return true;
  }
}

/** A scope states no rule, but it must match something even while no rule names it. */
function scopeCheck({ name, selector, location }: Scope): Check {
  const inWords = `${name} stands for ${selector.text}`;
  const summary = { text: `scope ${name} { ${selector.text} }`, inWords, location };
  return { constraint: name, inWords, summary, selectors: [selector], inspect: () => [] };
}
