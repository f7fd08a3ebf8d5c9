import type { Codebase } from "../codebase/codebase.js";
import type { Files } from "../host/files.js";
import type {
  BaselineEntry,
  BaselineSummary,
  ConcernResult,
  IntentReport,
  ModuleGraph,
  Violation,
} from "../model/architecture.js";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, isError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import type { Concern } from "../model/intent.js";
import type { ObligationOptions, ObligationStatus } from "../model/obligations.js";
import { abridged, counted, quoted } from "../model/wording.js";
import { decideObligations } from "../obligations/index.js";
import type { CodebaseOptions, Project } from "../project/project.js";
import { type BaselineOptions, checkAgainstBaseline } from "./baseline.js";
import { asWarning } from "./checking/blind-spots.js";
import { evaluateRules, type RuleResults, worstStatus } from "./checking/evaluate.js";
import { examineCode } from "./checking/examined-code.js";
import { type ChosenConcerns, chooseConcerns, type IntentOptions } from "./concerns.js";
import { moduleGraph } from "./graph.js";

export interface CheckIntentOptions extends IntentOptions, CodebaseOptions, GatePolicy, ObligationOptions {
  /** Record today's violations, so that later runs fail only on new ones. Default: false. */
  readonly updateBaseline?: boolean;
  /** Whether to decide the obligations of `apply … refines` too. Default: true. */
  readonly obligations?: boolean;
  /** Whether the report should hold the module graph, which takes reading every file. Default: false. */
  readonly graph?: boolean;
}

/** Holds the code to its concerns: their rules, their obligations and their revisit triggers. */
export async function checkIntent(options: CheckIntentOptions = {}): Promise<IntentReport> {
  return checkConcerns(await chooseConcerns(options), options);
}

export async function checkConcerns(
  { project, concerns, warnings, everyConcern }: ChosenConcerns,
  given: CheckIntentOptions,
): Promise<IntentReport> {
  const options = project.withGateDefaults(given);
  project.progress("Checking the architecture");
  const codebase = await project.codebase(options);
  const rules = await checkRules(project, codebase, concerns, { ...options, everyConcern });
  const graph = options.graph ? await graphOf(project, codebase, concerns, rules) : undefined;
  codebase.save();
  const report = { ...rules, warnings: [...warnings, ...rules.warnings], graph };
  return options.obligations === false ? report : withObligations(project, concerns, report, options);
}

/** What the baseline excuses is drawn as tolerated, never as lawful. */
async function graphOf(
  project: Project,
  codebase: Codebase,
  concerns: readonly Concern[],
  rules: IntentReport,
): Promise<ModuleGraph> {
  const code = await examineCode(codebase, concerns);
  if (!rules.baseline?.excused) return moduleGraph(code, concerns, rules);
  const keyOf = ({ concern, constraint, file, target }: Violation): string =>
    [concern, constraint, file, target].join("\0");
  const failing = new Set(rules.violations.map(keyOf));
  const { violations, advisories } = evaluateRules(code, concerns, { now: project.now() });
  const excused = violations.filter((violation) => !failing.has(keyOf(violation)));
  return moduleGraph(code, concerns, { ...rules, advisories: [...advisories, ...excused] });
}

const bearing: Readonly<Record<ObligationStatus, ConcernResult["status"]>> = {
  pass: "pass",
  fail: "fail",
  error: "fail",
  skipped: "incomplete",
};

/** The report of the concerns' rules, with their obligations decided too. */
async function withObligations(
  project: Project,
  concerns: readonly Concern[],
  report: IntentReport,
  options: CheckIntentOptions,
): Promise<IntentReport> {
  if (!concerns.some(({ applications }) => applications.some(({ refines }) => refines))) return report;
  const decided = await decideObligations(project, concerns, options);
  const byConcern = groupBy(decided.obligations, ({ concern }) => concern);
  return {
    ...report,
    ok: report.ok && decided.ok,
    obligations: decided.obligations,
    concerns: report.concerns.map((concern) => {
      const statuses = byConcern.get(concern.name)?.map(({ status }) => bearing[status]) ?? [];
      return { ...concern, status: worstStatus([concern.status, ...statuses]) };
    }),
    gateFailures: [...report.gateFailures, ...decided.gateFailures],
    optOuts: [...report.optOuts, ...decided.optOuts],
    warnings: [...report.warnings, ...decided.warnings],
  };
}

/** Holds an open codebase to the concerns' rules. It decides no obligation, and does not save the cache. */
export async function checkRules(
  project: Project,
  codebase: Codebase,
  concerns: readonly Concern[],
  options: GatePolicy & BaselineOptions = {},
): Promise<IntentReport> {
  const code = await examineCode(codebase, concerns);
  const { result, baseline } = await checkAgainstBaseline(project, code, concerns, options);
  const { ok, gateFailures, optOuts, warnings } = decideGate(result, options, baseline);
  const constraints = result.concerns.flatMap((concern) => concern.constraints);
  return {
    version: 1,
    ok,
    summary: {
      files: code(true).index.files.length,
      concerns: concerns.length,
      constraints: constraints.length,
      rules: constraints.reduce((sum, { rules }) => sum + rules.length, 0),
      violations: result.violations.length,
      computedImports: result.blindSpots.filter(({ code }) => code === "computed-import").length,
    },
    violations: withSource(project.files, result.violations),
    advisories: withSource(project.files, result.advisories),
    allowed: result.allowed,
    blindSpots: [
      ...(options.allowUnresolved ? [] : project.files.withSourceLines(result.blindSpots.filter(isError))),
      ...(options.allowUnread ? [] : result.unread),
    ],
    obligations: [],
    revisit: result.revisit,
    concerns: result.concerns,
    baseline,
    gateFailures,
    optOuts,
    warnings: project.files.withSourceLines(warnings),
  };
}

/** Adds each violation's line of source and, as the index knows only where a use starts, the end of its word. */
function withSource(files: Files, violations: readonly Violation[]): Violation[] {
  const located = violations.map((violation) => ({ location: violation, sourceLine: violation.sourceLine }));
  return files.withSourceLines(located).map(({ location: violation, sourceLine = "" }) => {
    const { line, column } = violation;
    const word = /^(?:(["'`]).*?\1|[\p{ID_Continue}$]+)/u.exec(sourceLine.slice(column - 1, column + 200));
    return {
      ...violation,
      endLine: violation.endLine ?? line,
      endColumn: violation.endColumn ?? column + (word?.[0].length ?? 1),
      sourceLine,
    };
  });
}

export interface GatePolicy {
  /** Let a syntax error or an unresolved import in examined code pass, with a warning. Default: false. */
  readonly allowUnresolved?: boolean;
  /** Let source in a language that has no connector pass, with a warning. Default: false. */
  readonly allowUnread?: boolean;
  /** Fail when the condition of a `revisit when` holds. Default: a warning. */
  readonly failOnRevisit?: boolean;
}

function decideGate(result: RuleResults, policy: GatePolicy, baseline?: BaselineSummary): Gated {
  const { violations, advisories, allowed, blindSpots, revisit } = result;
  const faults = blindSpots.filter(isError);
  const gateFailures: string[] = [];
  const optOuts: string[] = [];
  const warnings: Diagnostic[] = blindSpots.filter((spot) => policy.allowUnresolved || !isError(spot)).map(asWarning);

  if (violations.length > 0) {
    const concerns = abridged([...new Set(violations.map(({ concern }) => concern))]);
    const count = counted(violations.length, baseline ? "new violation" : "violation");
    gateFailures.push(`${count} of ${concerns}. Mend the code or, if the decision has changed, the concern.`);
  }
  for (const warning of [...result.warnings, ...advisories.map(advisoryWarning)]) warnings.push(warning);
  if (advisories.length > 0) {
    const constraints = abridged([...new Set(advisories.map(({ concern, constraint }) => `${concern}.${constraint}`))]);
    optOuts.push(`${counted(advisories.length, "violation")} of ${constraints}, which \`severity warning\` lets pass.`);
  }
  for (const { concern, constraint, text, until } of allowed) {
    optOuts.push(`${concern}.${constraint} makes an exception${until ? ` until ${until}` : ""}: ${text}.`);
  }
  if (faults.length > 0) {
    const unseen = `${counted(faults.length, "place")} in the examined code could not be followed`;
    if (policy.allowUnresolved) optOuts.push(`${unseen}, which --allow-unresolved lets pass.`);
    else gateFailures.push(`${unseen}, so a violation may be hidden. Mend that, or pass --allow-unresolved.`);
  }
  const unread = new Set(result.unread.flatMap(({ files = [] }) => files)).size;
  if (unread > 0) {
    const unseen = `${counted(unread, "source file")} in the rules' folders could not be read`;
    if (policy.allowUnread) optOuts.push(`${unseen}, which --allow-unread lets pass.`);
    else gateFailures.push(`${unseen}, so a violation may be hidden. Narrow the rules, or pass --allow-unread.`);
    if (policy.allowUnread) warnings.push(...result.unread.map(asWarning));
  }
  for (const due of revisit) {
    warnings.push(diagnostic("revisit-due", due, due.location));
    if (policy.failOnRevisit) {
      gateFailures.push(
        `${due.concern} is due for review: ${quoted(due.reason)}. Decide again, then change its trigger.`,
      );
    }
  }
  if (baseline?.excused) {
    optOuts.push(
      `${counted(baseline.excused, "known violation is", "known violations are")} excused by ${baseline.file}.`,
    );
  }
  if (baseline?.fixed.length && !baseline.updated) {
    warnings.push(
      diagnostic("baseline-outdated", { fixed: baseline.fixed.map(describeEntry) }, { file: baseline.file }),
    );
  }
  return { ok: gateFailures.length === 0, gateFailures, optOuts, warnings };
}

function advisoryWarning({ code, message, concern, constraint, rule, file, line, column }: Violation): Diagnostic {
  const because = rule.because ? ` Because: ${rule.because.join(" ")}` : "";
  return {
    code,
    severity: "warning",
    message: `${concern}.${constraint}: ${message}${because}`,
    location: { file, line, column },
  };
}

function describeEntry({ concern, constraint, file, target, name }: BaselineEntry): string {
  const what = [name, target].filter(Boolean).join(" in ");
  return `${file}${what && ` → ${what}`} (${concern}.${constraint})`;
}
