import { stripVTControlCharacters } from "node:util";
import { type FinalResults, lineTypes, Parser, type Result } from "tap-parser";
import { inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import type { Place } from "../../model/location.js";
import type { RunError, TestResult, TestStatus } from "../../model/results.js";
import { counted, quoted } from "../../model/wording.js";
import type { Clues } from "./format.js";
import {
  anyFailed,
  isMadeUpRow,
  isTestFile,
  isXml,
  type ParsedReport,
  parsePlace,
  placeIn,
  runErrorOf,
  splitChevrons,
  splitTitle,
} from "./format.js";

interface Scope {
  readonly groups: readonly string[];
  readonly file?: string;
  /** A point around it has `SKIP` or `TODO`. */
  readonly excused?: boolean;
}

export const rowMark = /^[ \t]*(not )?ok\b/gm;

export function recognises({ text, json }: Clues): boolean {
  return json === undefined && isTap(text);
}

/** The Test Anything Protocol. A point with subtests counts as its leaves. */
export function read(text: string, file: string): ParsedReport {
  if (!isTap(text)) throw inputError("not-a-report", { format: "tap", cause: "it has no plan and no test" }, { file });
  const runs = parseTap(text, file).map(readRun);
  return { results: runs.flatMap(({ results }) => results), runErrors: runs.flatMap(({ runErrors }) => runErrors) };
}

function isTap(text: string): boolean {
  return !isXml(text) && /^(TAP version \d+\s*$|\d+\.\.\d+(\s|$)|(not )?ok( |\r?$)|Bail out!)/m.test(text);
}

function readRun(run: TapRun): ParsedReport {
  const { bailout, plan } = run.summary ?? {};
  const runErrors: RunError[] = [];
  if (bailout) runErrors.push({ message: `The run bailed out. ${bailout === true ? "" : bailout}` });
  // For a stream with neither plan nor point, tap-parser makes up a plan with this comment.
  else if (plan?.comment === "no tests found") runErrors.push({ message: "The run stopped before its first test." });
  for (const line of run.strayPoints.slice(0, 1)) {
    runErrors.push({ message: `${quoted(line)} stands outside the plan or is wrongly indented, and was not counted.` });
  }
  const crashes = new Set(run.points.filter(({ result }) => result && isAvaCrash(result)));
  for (const { name, result } of crashes) runErrors.push({ message: name, location: placeOf(result) });

  const leavesOf = (stream: TapStream, scope: Scope, subject: string): TestResult[] => {
    const fault = bailout || crashes.size > 0 ? undefined : planFault(stream);
    if (fault) runErrors.push({ message: `${subject} ${fault}.` });
    return stream.points.flatMap((point) => {
      if (crashes.has(point)) return [];
      const own = resultOf(point, scope);
      if (!isGroup(point, scope)) return [own];
      const [inner, errorsBefore] = [scopeIn(point, scope), runErrors.length];
      const leaves = point.subtests ? leavesOf(point.subtests, inner, quoted(point.name)) : [];
      // node:test says when a group failed for more than its subtests.
      const failedItself = ["hookFailed", "testCodeFailure"].includes(point.result?.diag?.failureType);
      const explained = (anyFailed(leaves) && !failedItself) || runErrors.length > errorsBefore;
      if (own.status === "fail" && !explained) {
        const message = `${quoted(point.name)} failed outside its tests. ${own.message ?? ""}`;
        runErrors.push({ message, location: own.location ?? (inner.file ? { file: inner.file } : undefined) });
      }
      return leaves;
    });
  };
  const results = leavesOf(run, { groups: [] }, "The run");
  return { results, runErrors: [...runErrors, ...results.filter(isMadeUpRow).map(runErrorOf)] };
}

function isFile(name: string, scope: Scope): boolean {
  return scope.groups.length === 0 && scope.file === undefined && isTestFile(name);
}

/** An empty suite, or a file that failed before it had any tests, is still not a test. */
function isGroup({ name, result, subtests }: TapPoint, scope: Scope): boolean {
  if (!result || (subtests?.points.length ?? 0) > 0 || subtests?.summary?.ok === false) return true;
  return result.diag?.type === "suite" || (!result.ok && isFile(name, scope) && !name.includes(" > "));
}

function scopeIn({ name, result }: TapPoint, scope: Scope): Scope {
  const excused = scope.excused || Boolean(result?.skip || result?.todo);
  if (isFile(name, scope)) return { ...scope, file: name, excused };
  return { ...scope, groups: name ? [...scope.groups, name] : scope.groups, excused };
}

function planFault({ points, summary }: TapStream): string | undefined {
  const { start, end } = summary?.plan ?? {};
  if (typeof start !== "number" || typeof end !== "number") return "has no plan, so it may have stopped midway";
  const [planned, ran] = [end - start + 1, points.filter(({ result }) => result).length];
  if (planned !== ran) return `planned ${counted(planned, "test")} and reported ${ran}`;
  const misnumbered = points.find(({ result }) => result?.tapError)?.result?.tapError;
  return misnumbered ? `numbers its tests wrongly: ${misnumbered}` : undefined;
}

function resultOf({ name, result }: TapPoint, scope: Scope): TestResult {
  // vitest's flat reporter joins the file, the groups and the title.
  const [first = "", ...rest] = name.split(" > ");
  const flat = rest.length > 0 && isFile(first, scope);
  const file = flat ? first : scope.file;
  const status = statusOf(result, scope);
  const reason = [result?.skip, result?.todo].find((directive) => typeof directive === "string");
  return {
    status,
    ...(flat ? splitTitle([], rest.join(" > ")) : splitChevrons(scope.groups, name)),
    message: status === "fail" ? messageOf(result) : reason,
    location: placeOf(result) ?? (file ? { file } : undefined),
  };
}

function statusOf(result: Result | undefined, scope: Scope): TestStatus {
  if (result?.skip || result?.todo || scope.excused) return "skip";
  return result?.ok ? "pass" : "fail";
}

/** Each producer has its own keys in the YAML block under a point. */
function messageOf(result: Result | undefined): string | undefined {
  const { message, error, diff, stack } = result?.diag ?? {};
  const summary = [message, error?.message, error, diff, stack].find((value) => value && typeof value === "string");
  return [...(summary ? [summary] : []), ...(result ? avaDetails(result) : [])].join("\n");
}

function placeOf(result: Result | undefined): Place | undefined {
  const at = result?.diag?.at ?? result?.diag?.location;
  if (typeof at === "string") {
    return /node_modules[\\/]/.test(at) ? undefined : parsePlace(/\(([^()]*)\)$/.exec(at)?.[1] ?? at);
  }
  const file = at?.file ?? at?.fileName;
  return typeof file === "string" ? placeIn(file, at.line ?? at.lineNumber, at.column ?? at.columnNumber) : undefined;
}

/** A whole TAP stream, or the subtests of one point. */
interface TapStream {
  readonly points: TapPoint[];
  /** The plan and any fault in it. */
  summary?: FinalResults;
}

interface TapPoint {
  readonly name: string;
  /** Absent for subtests whose own point never came. */
  readonly result?: Result;
  readonly subtests?: TapStream;
}

interface TapRun extends TapStream {
  /** Lines that read as test points, where TAP allows none. */
  readonly strayPoints: readonly string[];
}

/** One run for each `TAP version` line: a loop over test files writes several into one report. */
function parseTap(text: string, file: string): TapRun[] {
  // tap-parser stops reading at a character that a regular expression takes for the end of a line.
  const plain = stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[\u2028\u2029]/g, " ");
  return plain
    .split(/^(?=TAP version \d+$)/m)
    .filter(isTap)
    .map((run) => parseRun(run, file));
}

function parseRun(text: string, file: string): TapRun {
  const parser = new Parser();
  const strayPoints: string[] = [];
  parser.on("extra", (extra: string) => {
    if (/^(ok \d| *not ok\b)/.test(extra)) strayPoints.push(extra.trim());
  });
  const stream = follow(parser, file);
  for (const line of withVitestBlocksMended(text.split("\n"))) parser.write(`${line}\n`);
  parser.end();
  return { ...stream, strayPoints };
}

function follow(parser: Parser, file: string): TapStream {
  if (parser.level > limits.nesting) throw inputError("nested-too-deep", { limit: limits.nesting }, { file });
  const stream: TapStream = { points: [] };
  let line = "";
  let open: TapPoint | undefined;
  parser.on("line", (each: string) => {
    if (/^(not )?ok\b/.test(each)) line = each;
  });
  parser.on("child", (child: Parser) => {
    if (open) stream.points.push(open);
    open = { name: child.name, subtests: follow(child, file) };
  });
  parser.on("assert", (result: Result) => {
    stream.points.push({ name: nameAsWritten(result.name, line), result, subtests: open?.subtests });
    open = undefined;
  });
  parser.on("complete", (summary: FinalResults) => {
    if (open) stream.points.push(open);
    stream.summary = summary;
  });
  return stream;
}

/** tap-parser drops a name's padding and final brace; the run's other reporters keep them. One space a side is TAP's. */
function nameAsWritten(name: string, line: string): string {
  const description = lineTypes.testPoint?.exec(line.replace(/ \{\n$/, "\n"))?.[3]?.slice(1) ?? "";
  const directive = description.search(/ # *(time=|skip|todo)/i);
  const written = (directive < 0 ? description : description.slice(0, directive)).replace(/\\([\\#])/g, "$1");
  // Spaces only after a name align a directive or end the line, except before vitest's `# time=`.
  if (!written.startsWith(" ") && !description.startsWith(" # time=", directive)) return name;
  return (directive < 0 ? written : written.replace(/\{$/, "")).trim() === name ? written : name;
}

const crashTitle =
  /^(No tests found in |Couldn.t find any (files|matching tests)|Exited because no new tests completed)| exited (with a non-zero exit code: \d+|due to SIG\w+)$/;

/** AVA reports a file that crashed, and an error that nothing caught, as failed points beyond its plan. */
function isAvaCrash({ ok, name, diag }: Result): boolean {
  return !ok && (crashTitle.test(name) || name === `${diag?.name}: ${diag?.message}`);
}

/** AVA says why an assertion failed as texts under labels. */
function avaDetails({ diag }: Result): string[] {
  const entries = typeof diag?.details === "object" ? Object.entries(diag.details ?? {}) : [];
  const said = (label: string): string[] => (label === `${diag.message}:` ? [] : [label]);
  return entries.flatMap(([label, text]) => (typeof text === "string" ? [...said(label), text] : []));
}

/**
 * vitest's diagnostics are not YAML: it escapes only quotes, leaves the later lines of a message unindented, where they
 * would be read as TAP, and repeats its keys for each error. Each such block is replaced by one that says the same.
 */
function* withVitestBlocksMended(lines: readonly string[]): Generator<string> {
  let block: { indent: string; lines: string[] } | undefined;
  for (const [index, line] of lines.entries()) {
    if (block && line === `${block.indent}...`) {
      yield* mended(block.lines.join("\n"), block.indent);
      block = undefined;
    } else if (block) block.lines.push(line);
    else {
      const indent = line.slice(0, -"---".length);
      const opens = line.trimStart() === "---" && lines[index + 2]?.startsWith(`${indent}    name: "`);
      if (opens && lines[index + 1] === `${indent}error:`) block = { indent, lines: [] };
      else yield line;
    }
  }
  // A block that never closes may hide test points, so they are left for the parser to find.
  yield* block?.lines ?? [];
}

function mended(block: string, indent: string): string[] {
  const valuesOf = (key: string): string[] =>
    block
      .split(`\n${indent}${key}: "`)
      .slice(1)
      .map((rest) => (rest.split(/(?<!\\)"$/m, 1)[0] ?? "").replaceAll('\\"', '"'));
  const diagnostics = { message: valuesOf("    message").join("\n"), at: valuesOf("at")[0] };
  return ["---", JSON.stringify(diagnostics), "..."].map((line) => indent + line);
}
