import { version } from "../../host/package.js";
import type { IntentReport } from "../../model/architecture.js";
import { groupBy } from "../../model/collections.js";
import { catalogue } from "../../model/diagnostics/catalogue.js";
import type { Severity } from "../../model/diagnostics/definition.js";
import { formatPlace, type Location, type Place } from "../../model/location.js";
import { counted } from "../../model/wording.js";
import { annotation } from "../../output/github.js";
import { type JunitCase, renderJunit } from "../../output/junit.js";
import { json, linesOf } from "../../output/text.js";
import { chainLines, summaryLines } from "./text.js";

/** Anything in a report that a CI system should point at, told so that it can be read on its own. */
export interface Problem {
  readonly level: Severity;
  readonly code: string;
  readonly title: string;
  /** What is wrong, and on further lines the next step and the concern's reasons. */
  readonly text: string;
  readonly place?: Place;
  readonly chain?: readonly Location[];
  readonly rule?: Location;
  readonly concern?: string;
  readonly constraint?: string;
}

export function problemsOf(report: IntentReport): Problem[] {
  const reasons = new Map(
    report.concerns.map(({ name, decidedBecause }) => [name, decidedBecause.map((it) => `Decided because: ${it}`)]),
  );
  const violations = report.violations.map((violation): Problem => {
    const { concern, constraint, code, message, nextStep, chain, rule } = violation;
    const lines = [message, ...chainLines(violation), nextStep];
    const text = [...lines, `Rule: ${rule.text} (${formatPlace(rule.location)})`, ...(reasons.get(concern) ?? [])].join(
      "\n",
    );
    const title = `${concern}.${constraint}`;
    return { level: "error", code, title, text, place: violation, chain, rule: rule.location, concern, constraint };
  });
  const obligations = report.obligations
    .filter(({ status }) => status !== "pass")
    .map(
      ({ concern, pattern, target, status, detail, location }): Problem => ({
        level: status === "skipped" && report.ok ? "warning" : "error",
        code: `obligation-${status}`,
        title: `${concern}: ${pattern} on ${target}`,
        text: [detail, ...(reasons.get(concern) ?? [])].join("\n"),
        place: location,
      }),
    );
  const diagnostics = [...report.blindSpots, ...report.warnings].map(
    ({ severity, code, message, location }): Problem => ({
      level: severity,
      code,
      title: code,
      text: message,
      place: location,
    }),
  );
  return [...violations, ...obligations, ...diagnostics];
}

export function renderAnnotations(report: IntentReport): string {
  const annotations = problemsOf(report).map(({ level, title, text, place }) => annotation(level, title, text, place));
  return linesOf([...annotations, ...summaryLines(report)]);
}

const summaries: ReadonlyMap<string, string> = new Map(
  Object.entries(catalogue).map(([code, { summary }]) => [code, summary]),
);

/** SARIF 2.1.0, which code-scanning services and editors read. */
export function renderSarif(report: IntentReport): string {
  const problems = problemsOf(report);
  const codes = [...new Set(problems.map(({ code }) => code))].sort();
  const rules = codes.map((id) => ({
    id,
    shortDescription: { text: summaries.get(id) ?? "The obligation of an `apply … refines` was not proved." },
  }));
  return json({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Throughline", semanticVersion: version, rules } },
        columnKind: "utf16CodeUnits",
        results: problems.map((problem) => resultOf(problem, codes.indexOf(problem.code))),
      },
    ],
  });
}

function resultOf(
  { code, level, text, place, chain = [], rule, concern, constraint }: Problem,
  ruleIndex: number,
): object {
  const steps =
    place && chain.length > 0 ? [place, ...chain].map((step) => ({ location: locationOf(step) })) : undefined;
  return {
    ruleId: code,
    ruleIndex,
    level,
    // A single brace would start a placeholder.
    message: { text: text.replace(/[{}]/g, "$&$&") },
    locations: place && [locationOf(place)],
    relatedLocations: rule && [{ id: 1, ...locationOf(rule), message: { text: "The rule" } }],
    codeFlows: steps && [{ threadFlows: [{ locations: steps }] }],
    properties: concern && { concern, constraint },
  };
}

function locationOf({ file, line, column, endLine, endColumn }: Place): object {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  const region = line === undefined ? undefined : { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** A case for each constraint and each obligation. The file has a failure whenever the gate fails. */
export function renderCheckJunit(report: IntentReport): string {
  const cases = [...constraintCases(report), ...obligationCases(report)];
  const unexplained = !report.ok && !cases.some(({ problem }) => problem?.kind === "failure");
  const problem = { kind: "failure", message: report.gateFailures.join(" ") } as const;
  return renderJunit("intent", unexplained ? [...cases, { className: "intent", name: "gate", problem }] : cases);
}

function constraintCases(report: IntentReport): JunitCase[] {
  const byConcern = groupBy(problemsOf(report), ({ concern }) => concern);
  return report.concerns.flatMap(({ name: className, constraints, location }) => {
    const broken = groupBy(byConcern.get(className) ?? [], ({ constraint = "" }) => constraint);
    const declared = new Map(constraints.map((constraint) => [constraint.name, constraint]));
    // An empty scope and a missing target are violations of no constraint.
    return [...new Set([...declared.keys(), ...broken.keys()])].map((name) => {
      const place = declared.get(name)?.rules[0]?.location ?? location;
      const problems = broken.get(name);
      if (problems)
        return { className, name, place, problem: failure(counted(problems.length, "violation"), problems) };
      const status = declared.get(name)?.status;
      if (status === "pass") return { className, name, place };
      if (status === "fail") return { className, name, place, problem: failure("It names an empty scope.", []) };
      const spots = report.blindSpots.filter(({ concerns }) => concerns.includes(className));
      const unseen = spots.map(({ message, location }) => ({ text: message, place: location }));
      return { className, name, place, problem: failure("Some code could not be followed.", unseen) };
    });
  });
}

function failure(message: string, problems: readonly Pick<Problem, "text" | "place">[]): JunitCase["problem"] {
  const detail = problems.map(({ text, place }) => (place ? `${formatPlace(place)}: ${text}` : text)).join("\n\n");
  return { kind: "failure", message, detail };
}

function obligationCases({ obligations }: IntentReport): JunitCase[] {
  return obligations.map(({ concern, pattern, target, status, detail, location }) => ({
    className: concern,
    name: `${pattern} on ${target}`,
    place: location,
    problem: status === "pass" ? undefined : { kind: status === "skipped" ? "skipped" : "failure", message: detail },
  }));
}
