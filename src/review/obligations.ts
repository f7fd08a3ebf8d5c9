import { splitLines } from "../host/files.js";
import { groupBy } from "../model/collections.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import type { Binding, PatternApplication } from "../model/intent.js";
import { readArguments } from "../obligations/code-arguments.js";
import { readSpec } from "../obligations/tla/spec.js";
import { SpecProblem } from "../obligations/tla/syntax.js";
import { type Token, tokenize } from "../obligations/tla/tokens.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { type Check, followChecks, namedBy } from "./checks.js";
import { codeDifference } from "./commands.js";
import type { Citations } from "./evidence.js";
import { filesOf } from "./file-sets.js";
import { difference, differs, essenceOf, type Findings, fieldLines } from "./findings.js";
import { byConcern, type Citation } from "./lineage.js";

interface Obligation extends Check {
  readonly application: PatternApplication;
}

/** The lines that only add to what an `apply` asks. */
const addition = /^(?:invariant|step|reachable|observes|refines|driver|traces|reads|pins) /;

export async function compareObligations(branch: Branch, findings: Findings, citations: Citations): Promise<void> {
  const { before, after, lineage, renames, follow } = branch;
  const kind = {
    noun: "obligation",
    before: await obligationsOf(before, lineage.before, follow),
    after: await obligationsOf(after, lineage.after, (path) => path),
  } as const;
  for (const [was, is] of followChecks(branch, findings, citations, kind)) {
    const isSame = (old: string, now: string): boolean =>
      old === now || (/^(?:to|reads) /.test(old) && renames.isSameCode(old, now));
    const lines = difference(was.lines, is.lines, isSame);
    // Bindings mean something only once there is a spec.
    const isAddition = (line: string): boolean => addition.test(line) || !was.application.refines;
    if (lines.before.length > 0 || !lines.after.every(isAddition)) {
      findings.weaken("obligation-changed", {
        subject: was.name,
        location: is.location,
        requirements: was.requirements,
        ...lines,
      });
    }
    compareSpecs(branch, findings, was, is);
    compareRuns(branch, findings, was, is);
  }
}

async function obligationsOf(
  { project, concerns }: Side,
  citations: readonly Citation[],
  follow: (path: string) => string,
): Promise<Obligation[]> {
  const cited = byConcern(citations);
  const obligations: Obligation[] = [];
  for (const { name, applications } of concerns) {
    for (const application of applications) {
      obligations.push({
        name: `${name}: ${application.pattern.name} on ${application.target}`,
        location: application.location,
        lines: linesOf(await withValues(project, application), follow),
        application,
        ...namedBy(cited.get(name) ?? []),
      });
    }
  }
  return obligations;
}

/** A parameter that is read from the code changes when the code does. One that cannot be read has no value. */
async function withValues(project: Side["project"], application: PatternApplication): Promise<PatternApplication> {
  try {
    return (await readArguments(project, application, {})).application;
  } catch (error) {
    if (!(error instanceof SpecProblem)) diagnosticsOf(error);
    return application;
  }
}

/** The driver and the recorded traces are what hold the code to the spec. Traces may be recorded afresh. */
function compareRuns(
  branch: Branch,
  findings: Findings,
  { application, requirements, name }: Obligation,
  is: Obligation,
): void {
  const { before, after, renames } = branch;
  const { driver, traces } = application;
  const lines = driver && is.application.driver ? codeDifference(branch, before.project.path(driver.path)) : {};
  if (driver && differs(lines)) {
    const location = { file: after.project.files.shown(renames.laterPath(before.project.path(driver.path))) };
    findings.weaken("obligation-changed", { subject: `the driver ${driver.path}`, location, requirements, ...lines });
  }
  const recorded = traces && is.application.traces ? filesOf(before.project, [traces.path]) : [];
  const gone = recorded.filter((path) => !after.project.files.kind(renames.laterPath(path)));
  if (gone.length === 0) return;
  const lost = gone.map((path) => `the trace ${before.project.fromRoot(path)}`);
  findings.weaken("obligation-changed", { subject: name, location: is.location, requirements, before: lost });
}

function linesOf(application: PatternApplication, follow: (path: string) => string): string[] {
  const { pattern, arguments: values, codeArguments, target, refines, driver, traces, bindings, ...rest } = application;
  const { name, parameters, observes, properties, ...restOfPattern } = pattern;
  const bound = ({ value }: Binding): string => {
    if (value.kind === "formula") return formulaText(value.formula);
    return value.kind === "name" ? value.name : essenceOf(value.literal);
  };
  return [
    `to ${target}`,
    ...[...values].map(([name, value]) => `${name}: ${essenceOf(value)}`),
    ...parameters.flatMap(({ name, constant }) => (constant === undefined ? [] : `${name} as ${constant}`)),
    ...observes.map((name) => `observes ${name}`),
    ...properties.map(({ kind, formula }) => `${kind} ${formulaText(formula)}`),
    ...bindings.map((binding) => `with ${binding.name}: ${bound(binding)}`),
    ...Object.entries({ refines, driver, traces }).flatMap(([word, file]) =>
      file ? `${word} ${follow(file.path)}` : [],
    ),
    ...codeArguments.flatMap(({ parameter, path, name, pinned, ...more }) => [
      [`reads ${parameter.name} from ${follow(path)} # ${name}`, ...fieldLines(more)].join(", "),
      ...(pinned === undefined ? [] : [`pins ${parameter.name}`]),
    ]),
    ...fieldLines({ ...rest, ...restOfPattern }),
  ].sort();
}

/** Without comments or layout, but for how deep the items of `/\` and `\/` lists stand, which is their meaning. */
function formulaText(formula: string): string {
  try {
    const tokens = tokenize(formula, { file: "", line: 1, column: 1 }).filter(({ kind }) => kind !== "end");
    const opens = (token: Token, at: number): boolean =>
      at > 0 && tokens[at - 1]?.line !== token.line && ["/\\", "\\/"].includes(token.text);
    const depths = [...new Set(tokens.filter(opens).map(({ indent }) => indent))].sort((a, b) => a - b);
    return tokens
      .map((token, at) => (opens(token, at) ? "  ".repeat(depths.indexOf(token.indent)) : "") + token.text)
      .join(" ");
  } catch (error) {
    if (error instanceof SpecProblem) return formula;
    throw error;
  }
}

function compareSpecs({ before, after, changes }: Branch, findings: Findings, was: Obligation, is: Obligation): void {
  const [old, now] = [was.application.refines, is.application.refines];
  if (!old || !now || ![...changes.earlier.keys()].some((path) => /\.tla$/i.test(path))) return;
  const [had, has] = [specOf(before, old.path), specOf(after, now.path)];
  if (had.meaning === has.meaning) return;
  const texts = (spec: SpecText, isIndented: boolean): string[] =>
    spec.lines.map(({ text }) => (isIndented ? text : text.trim()));
  const reworded = difference(texts(had, false), texts(has, false));
  const lines = differs(reworded) ? reworded : difference(texts(had, true), texts(has, true));
  const first = has.lines.find(({ text }) => text.trim() === lines.after[0]?.trim())?.start;
  const location = first ?? { file: after.project.files.shown(after.project.path(now.path)) };
  findings.weaken("obligation-changed", {
    subject: `the spec ${old.path}`,
    location,
    requirements: was.requirements,
    ...lines,
  });
}

interface SpecText {
  readonly meaning: string;
  readonly lines: readonly { readonly text: string; readonly start?: Token }[];
}

/** A spec with the modules beside it that it uses. One that does not parse is compared as text. */
function specOf({ project }: Side, pathFromRoot: string): SpecText {
  const path = project.path(pathFromRoot);
  try {
    const modules = [...readSpec(project.files, path).modules.values()];
    // Each begins with `---- MODULE Name ----`, which changes with its file's name.
    const tokens = modules.flatMap((module) => module.tokens.slice(4).filter(({ text }) => text !== "----"));
    const unplaced = (key: string, value?: Partial<Token>): unknown =>
      key === "problem" ? undefined : (value?.text ?? value);
    const shape = JSON.stringify(
      modules.map(({ units }) => units),
      unplaced,
    );
    const lines = [...groupBy(tokens, ({ file, line }) => `${file}:${line}`).values()].map((line) => ({
      start: line[0],
      text: " ".repeat(line[0]?.indent ?? 0) + line.map(({ written }) => written).join(" "),
    }));
    return { meaning: `${shape} ${tokens.map(({ text }) => text)}`, lines };
  } catch (error) {
    if (!(error instanceof SpecProblem)) throw error;
    const lines = splitLines(textIn(project, path, "TLA+ spec"));
    return { meaning: lines.join("\n"), lines: lines.map((text) => ({ text })) };
  }
}
