import { join } from "node:path";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { configurationFileName } from "../model/configuration.js";
import { isNegation } from "../model/glob.js";
import type { Place } from "../model/location.js";
import type { ReportSource } from "../model/results.js";
import { quoted } from "../model/wording.js";
import { defaultDocs, defaultSteps } from "../specs/inputs.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { compareCommand } from "./commands.js";
import { exclusionOf, filesOf, lostFiles } from "./file-sets.js";
import { difference, differs, essenceOf, type Findings, fieldLines } from "./findings.js";

type Judge = (was: unknown, is: unknown, branch: Branch) => boolean;

const enforcement = ["off", "warn", "fail"];

/** By key, whether a change leaves the gate as hard to pass. A key that is not here has no such change. */
const harmless: readonly (readonly [key: RegExp, judge: Judge])[] = [
  [/^(?:\$schema|timeouts\..*|reports)$/, () => true],
  [/^model$/, leavesNothingBehind(({ model }) => model.files)],
  [/^intent$/, leavesNothingBehind(({ concerns }) => concerns.map(({ location }) => location.file))],
  [/^codebase$/, losesNoFile(["src"])],
  [/^docs\.include$/, losesNoFile(defaultDocs)],
  [/^steps$/, losesNoFile(defaultSteps)],
  [/^(?:docs\.)?exclude$/, excludesNoMore],
  [/^docs\.inputs$/, keepsInputs],
  [/^baseline$/, followsItsFile],
  [
    /^proofs\.enforce$/,
    (was, is) => enforcement.indexOf(String(is ?? "off")) >= enforcement.indexOf(String(was ?? "off")),
  ],
  [/^gate\.allow/, (was, is) => was === true || !is],
  [/^(?:includeTests|gate\.(?:strict|require\w+|noRegressions|failOn\w+))$/, (was, is) => is === true || !was],
  [/^gate\.min/, (was, is) => Number(is ?? -1) >= Number(was ?? -1)],
];

function texts(value: unknown, otherwise: readonly string[] = []): readonly string[] {
  return value === undefined ? otherwise : [value].flat().map(String);
}

function losesNoFile(otherwise: readonly string[]): Judge {
  return (was, is, branch) => lostFiles(branch, texts(was, otherwise), texts(is, otherwise)).length === 0;
}

/** What it names is compared for itself. But what it named before must not stay behind, where CI may still read it. */
function leavesNothingBehind(filesIn: (side: Side) => readonly string[]): Judge {
  return (_was, _is, { before, after }) => {
    const read = new Set(filesIn(after));
    return filesIn(before).every((file) => read.has(file) || !after.project.files.kind(file));
  };
}

/** A new glob is harmless only where it follows files that were already left out. */
function excludesNoMore(was: unknown, is: unknown, { before, after, renames }: Branch): boolean {
  const wasExcluded = exclusionOf(before.project, texts(was));
  return texts(is).every((glob) => {
    if (texts(was).includes(glob)) return true;
    const files = filesOf(after.project, [glob]);
    return files.length > 0 && files.every((path) => wasExcluded(renames.earlierPath(path)));
  });
}

function followsItsFile(was: unknown, is: unknown, { before, after, renames }: Branch): boolean {
  const [old = "", now = ""] = [was, is].map((path) => String(path ?? ".verification/baseline.json"));
  const path = before.project.path(old);
  return !before.project.files.kind(path) || renames.laterPath(path) === after.project.path(now);
}

/** Without `inputs`, nearly every file is one, but not all. */
function keepsInputs(was: unknown, is: unknown): boolean {
  if (was === undefined || is === undefined) return was === is;
  const [old, now] = [texts(was), texts(is)];
  return (
    old.every((glob) => isNegation(glob) || now.includes(glob)) &&
    now.every((glob) => !isNegation(glob) || old.includes(glob))
  );
}

export function compareConfiguration(branch: Branch, findings: Findings): void {
  const [was, is] = [settingsOf(branch.before.project.configuration), settingsOf(branch.after.project.configuration)];
  for (const key of relaxedKeys(branch, was, is)) {
    const lines = (value: unknown): string[] => [value ?? []].flat().map((each) => `${key}: ${essenceOf(each)}`);
    const changed = difference(lines(was.get(key)), lines(is.get(key)));
    if (differs(changed))
      findings.weaken("configuration-relaxed", { subject: key, location: placeOf(branch, key.split(".")), ...changed });
  }
  compareReports(branch, findings);
}

type Settings = ReadonlyMap<string, unknown>;

export function relaxedKeys(branch: Branch, was: Settings, is: Settings): string[] {
  const [meant, means] = [withImplied(was), withImplied(is)];
  return [...new Set([...was.keys(), ...is.keys()])].filter((key) => {
    const judge = harmless.find(([pattern]) => pattern.test(key))?.[1];
    return essenceOf(meant.get(key)) !== essenceOf(means.get(key)) && !judge?.(meant.get(key), means.get(key), branch);
  });
}

/** By dotted key. A list is one setting. */
export function settingsOf(value: object, prefix: string = ""): Map<string, unknown> {
  return new Map(
    Object.entries(value).flatMap(([key, each]): [string, unknown][] =>
      typeof each === "object" && each !== null && !Array.isArray(each)
        ? [...settingsOf(each, `${prefix}${key}.`)]
        : [[prefix + key, each]],
    ),
  );
}

/** So that trading a flag for one that includes it is no loss. */
function withImplied(settings: Settings): Map<string, unknown> {
  const all = new Map(settings);
  if (all.get("gate.strict"))
    for (const key of ["gate.requireAll", "gate.requireFresh"]) all.set(key, all.get(key) ?? true);
  return all.get("gate.requireAll") ? all.set("gate.min", 100) : all;
}

function compareReports(branch: Branch, findings: Findings): void {
  const { before, after, follow } = branch;
  const [former = [], all = []] = [before, after].map(({ project }) => project.configuration.reports);
  const successors = new Map<ReportSource, ReportSource>();
  const fresh = new Set(all);
  for (const keyOf of [
    essenceOf,
    (it: ReportSource) => it.reportPath,
    (it: ReportSource) => it.command ?? it.adapter,
  ]) {
    for (const was of former.filter((each) => !successors.has(each))) {
      const is = [...fresh].find((each) => keyOf(each) === keyOf(was));
      if (is && fresh.delete(is)) successors.set(was, is);
    }
  }
  const place = (report?: ReportSource): Place =>
    placeOf(branch, report ? ["reports", all.indexOf(report)] : ["reports"]);
  for (const was of former) {
    const is = successors.get(was);
    const isSameCommand = was.command && is?.command === follow(was.command);
    const rest = is && {
      ...is,
      inputs: keepsInputs(was.inputs, is.inputs) ? was.inputs : is.inputs,
      command: isSameCommand ? was.command : is.command,
    };
    const changed = difference(fieldLines(was), fieldLines(rest ?? {}));
    if (differs(changed))
      findings.weaken("report-changed", { subject: was.reportPath, location: place(is), ...changed });
    if (was.command && isSameCommand) compareCommand(branch, findings, was.command, {});
  }
  for (const report of fresh) {
    findings.add(
      "report",
      `${report.reportPath}${report.command ? ` from ${quoted(report.command)}` : ""}`,
      place(report),
    );
  }
}

/** Of a setting on the branch, or of the nearest thing around it that is still there. */
function placeOf({ after: { project } }: Branch, keys: readonly (string | number)[]): Place {
  const path = join(project.root, configurationFileName);
  const text = textIn(project, path, "configuration");
  const tree = parseTree(text);
  const node = tree && keys.map((_, at) => findNodeAtLocation(tree, keys.slice(0, at + 1))).findLast(Boolean);
  return { file: project.files.shown(path), line: text.slice(0, node?.offset ?? 0).split("\n").length };
}
