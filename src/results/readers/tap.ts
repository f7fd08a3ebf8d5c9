import type { Result } from "tap-parser";
import { inputError } from "../../model/diagnostic.js";
import type { Place } from "../../model/location.js";
import type { RunError, TestResult, TestStatus } from "../../model/results.js";
import { counted, quoted } from "../../model/wording.js";
import { isTap } from "./detect.js";
import { anyFailed, type Reading } from "./reading.js";
import { parsePlace, placeIn } from "./stack.js";
import { avaDetails, isAvaCrash } from "./tap-ava.js";
import { parseTap, type TapPoint, type TapRun, type TapStream } from "./tap-tree.js";
import { isTestFile, splitChevrons, splitTitle } from "./titles.js";

interface Scope {
  readonly groups: readonly string[];
  readonly file?: string;
  /** A point around it has `SKIP` or `TODO`. */
  readonly excused?: boolean;
}

/** The Test Anything Protocol. A point with subtests counts as its leaves. */
export function readTap(text: string, file: string): Reading {
  if (!isTap(text)) throw inputError("not-a-report", { format: "tap", cause: "it has no plan and no test" }, { file });
  const runs = parseTap(text, file).map(readRun);
  return { results: runs.flatMap(({ results }) => results), runErrors: runs.flatMap(({ runErrors }) => runErrors) };
}

function readRun(run: TapRun): Reading {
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
      const explained = anyFailed(leaves) || runErrors.length > errorsBefore;
      if (own.status === "fail" && !explained) {
        const message = `${quoted(point.name)} failed outside its tests. ${own.message ?? ""}`;
        runErrors.push({ message, location: own.location ?? (inner.file ? { file: inner.file } : undefined) });
      }
      return leaves;
    });
  };
  return { results: leavesOf(run, { groups: [] }, "The run"), runErrors };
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
