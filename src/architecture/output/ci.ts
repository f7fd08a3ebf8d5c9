import { hashText } from "../../host/hashes.js";
import { version } from "../../host/package.js";
import type { IntentReport } from "../../model/architecture.js";
import { groupBy } from "../../model/collections.js";
import { catalogue } from "../../model/diagnostics/catalogue.js";
import { formatPlace, type Location, type Place } from "../../model/location.js";
import { type ObligationResult, whatWasChecked } from "../../model/obligations.js";
import { counted } from "../../model/wording.js";
import { explanation } from "../../obligations/index.js";
import { type Annotation, annotation, type InRepository, summaryTable } from "../../output/github.js";
import { type JunitCase, renderJunit } from "../../output/junit.js";
import { markdownText } from "../../output/markup.js";
import { json, linesOf, oneLine, type Paint } from "../../output/text.js";
import { chainLines, summaryLines } from "./text.js";

/** Anything in a report that a CI system should point at, told so that it can be read on its own. */
interface Problem extends Annotation {
  readonly code: string;
  /** What is wrong, and on further lines the next step and the concern's reasons. */
  readonly text: string;
  readonly chain?: readonly Location[];
  readonly rule?: Location;
  readonly concern?: string;
  readonly constraint?: string;
}

function problemsOf(report: IntentReport): Problem[] {
  const reasons = new Map(
    report.concerns.map(({ name, decidedBecause }) => [name, decidedBecause.map((it) => `Decided because: ${it}`)]),
  );
  const violations = report.violations.map((violation): Problem => {
    const { concern, constraint, code, message, nextStep, chain, rule } = violation;
    const lines = [message, ...chainLines(violation), nextStep, ...(rule.because ?? []).map((it) => `Because: ${it}`)];
    const text = [...lines, `Rule: ${rule.text} (${formatPlace(rule.location)})`, ...(reasons.get(concern) ?? [])].join(
      "\n",
    );
    const title = `${concern}.${constraint}`;
    return { level: "error", code, title, text, place: violation, chain, rule: rule.location, concern, constraint };
  });
  const obligations = report.obligations
    .filter(({ status }) => status !== "pass")
    .map(
      (result): Problem => ({
        level: result.status === "skipped" && report.ok ? "warning" : "error",
        code: `obligation-${result.status}`,
        title: `${result.concern}: ${result.pattern} on ${result.target}`,
        text: [explanation(result), ...(reasons.get(result.concern) ?? [])].join("\n"),
        place: result.location,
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

export function renderAnnotations(report: IntentReport, _paint: Paint, inRepository: InRepository): string {
  const annotations = problemsOf(report).map((problem) => annotation(problem, inRepository));
  return linesOf([...annotations, ...obligationLines(report), ...summaryLines(report)]);
}

/** GitHub shows only ten annotations of a level for each step, so the summary has every place. */
export function renderJobSummary(report: IntentReport, inRepository: InRepository): string {
  const rows = problemsOf(report).map(({ level, title, text, place }) =>
    [level, place ? formatPlace({ ...place, file: inRepository(place.file) }) : "", title, firstLine(text)].map(
      markdownText,
    ),
  );
  const reasons = report.concerns
    .filter(({ status, decidedBecause }) => status === "fail" && decidedBecause.length > 0)
    .map(({ name, decidedBecause }) => `${name} was decided because: ${decidedBecause.join(" ")}`);
  const sentences = [
    ...summaryLines(report),
    ...obligationLines(report),
    ...report.gateFailures,
    ...report.optOuts,
    ...reasons,
  ];
  return linesOf([
    `## Architecture ${report.ok ? "passed" : "failed"}`,
    "",
    ...sentences.flatMap((sentence) => [markdownText(sentence), ""]),
    ...summaryTable(["Level", "Place", "Rule", "Problem"], rows, "in the step's log"),
  ]);
}

function firstLine(text: string): string {
  return text.split("\n", 1).join();
}

/** GitLab's code-quality report. It shows one entry for each fingerprint, and compares branches by them. */
export function renderCodeQuality(report: IntentReport, _paint: Paint, inRepository: InRepository): string {
  const seen = new Map<string, number>();
  return json(
    problemsOf(report).map(({ level, code, title, text, place = report.concerns[0]?.location }) => {
      const path = inRepository(place?.file ?? ".");
      // It holds no line, so that code which only moves is not reported as new.
      const identity = [code, title, path, firstLine(text)].join("\0");
      seen.set(identity, (seen.get(identity) ?? 0) + 1);
      return {
        description: title === code ? text : `${title}: ${text}`,
        check_name: code,
        fingerprint: hashText(`${identity}\0${seen.get(identity)}`),
        severity: level === "error" ? "major" : "minor",
        location: { path, lines: { begin: place?.line ?? 1 } },
      };
    }),
  );
}

const explanations: ReadonlyMap<string, { readonly summary: string; readonly nextStep?: string }> = new Map(
  Object.entries(catalogue),
);

const unproved = {
  summary: "The obligation of an `apply … refines` was not proved.",
  nextStep: "Correct the code, the spec or the apply, run its driver with --run, or use another --engine.",
};

/** Code scanning requires all three texts. */
function sarifRule(id: string): object {
  const { summary, nextStep = "Each result's message gives its cause." } = explanations.get(id) ?? unproved;
  return {
    id,
    shortDescription: sarifText(summary),
    fullDescription: sarifText(`${summary} ${nextStep}`),
    help: sarifText(nextStep),
  };
}

/** A single brace would start a placeholder. */
function sarifText(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&") };
}

/** SARIF 2.1.0, which code-scanning services and editors read. */
export function renderSarif(report: IntentReport, _paint: Paint, inRepository: InRepository): string {
  const problems = problemsOf(report);
  const codes = [...new Set(problems.map(({ code }) => code))].sort();
  return json({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Throughline", semanticVersion: version, rules: codes.map(sarifRule) } },
        columnKind: "utf16CodeUnits",
        results: problems.map((problem) => resultOf(problem, codes.indexOf(problem.code), inRepository)),
        // One that passes is no result, which a service would show as an alert.
        properties: { obligations: report.obligations.map(sarifObligation) },
      },
    ],
  });
}

function sarifObligation(result: ObligationResult): object {
  const { concern, pattern, target, status, checked } = result;
  return { concern, pattern, target, status, checked, message: whatWasChecked(result) };
}

function resultOf(
  { code, level, text, place, chain = [], rule, concern, constraint }: Problem,
  ruleIndex: number,
  inRepository: InRepository,
): object {
  const at = (place: Place): object => locationOf({ ...place, file: inRepository(place.file) });
  const steps = place && chain.length > 0 ? [place, ...chain].map((step) => ({ location: at(step) })) : undefined;
  return {
    ruleId: code,
    ruleIndex,
    level,
    message: sarifText(text),
    locations: place && [at(place)],
    relatedLocations: rule && [{ id: 1, ...at(rule), message: { text: "The rule" } }],
    codeFlows: steps && [{ threadFlows: [{ locations: steps }] }],
    properties: concern && { concern, constraint },
  };
}

/** Code scanning requires a line, even of a problem with a whole file. */
function locationOf({ file, line = 1, column, endLine, endColumn }: Place): object {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: column, endLine, endColumn };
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
  return obligations.map((result) => {
    const { concern, pattern, target, status, detail, location } = result;
    const kind = status === "skipped" ? "skipped" : "failure";
    return {
      className: concern,
      name: `${pattern} on ${target}`,
      place: location,
      problem: status === "pass" ? undefined : { kind, message: detail, detail: explanation(result) },
      note: whatWasChecked(result),
    };
  });
}

/** For each obligation, whether the code was held to its spec. */
function obligationLines({ obligations }: IntentReport): string[] {
  return obligations.map((it) => oneLine(`Obligation ${it.pattern} on ${it.target}: ${whatWasChecked(it)}`));
}
