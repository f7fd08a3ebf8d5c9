import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { foldersFrom } from "../host/project-folder.js";
import { type Diagnostic, inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import type { Place } from "../model/location.js";
import type { ReportAdapter, RunError, TestReport, TestResult } from "../model/results.js";
import type { Project } from "../project/project.js";
import { detectFormat, readReport } from "./formats/formats.js";

export interface LoadedReport {
  readonly report: TestReport;
  readonly warnings: readonly Diagnostic[];
  /** How the command that wrote it failed, if no test in it explains that. */
  readonly brokenRun?: string;
}

/** Reads one report file. With no format stated, its content decides. `ranIn` is where its runner ran, if known. */
export async function readReportFile(
  project: Project,
  path: string,
  stated?: ReportAdapter,
  ranIn?: string,
): Promise<LoadedReport> {
  const file = project.files.shown(path);
  const text = await textOf(project, path, stated);
  const format = stated ?? (await detectFormat(text));
  if (!format) throw inputError("not-a-report", { cause: "it is cut off, or in no format that can be read" }, { file });
  const { results, runErrors, warnings = [], date } = await readReport(format, text, file);
  const above = foldersFrom(project.files.absolute(path)).slice(1);
  const bases = [...(ranIn ? [ranIn] : []), ...above.slice(0, Math.max(0, above.indexOf(project.root)))];
  // `ddd results --json` prints shown paths, and they must read back the same.
  const cleaner =
    format === "results"
      ? new ReportCleaner(project, project.files.cwd)
      : new ReportCleaner(project, project.root, bases);
  const cleaned = results.map((result) => cleaner.result(result));
  const report: TestReport = {
    format,
    label: file,
    results: cleaned,
    files: [{ path: project.files.absolute(path), results: cleaned, date }],
    runErrors: runErrors.map((error) => cleaner.runError(error)),
  };
  return { report, warnings };
}

/** XML can declare its encoding, and a report of no stated format may be XML. */
async function textOf({ files }: Project, path: string, format: ReportAdapter | undefined): Promise<string> {
  if (format && !["junit", "trx", "coverage"].includes(format))
    return files.readText(path, "test report", limits.reportBytes);
  const { decodeXml } = await import("../host/xml.js");
  return decodeXml(files.readBytes(path, "test report", limits.reportBytes), files.shown(path));
}

/** Frames inside the runner and Node, which say nothing about the failure. */
const foreignFrame = /^\s*(at|❯) .*(node_modules[\\/]|[( ]node:|<anonymous>\)$)/;

/** One report comes from one checkout, or a few. The bound keeps a report of scattered paths from costing more. */
const mostRoots = 8;

/** Makes what a runner wrote the same on every machine: paths as they are shown here, and text without colours. */
export class ReportCleaner {
  private readonly shownFiles = new Map<string, string>();
  /** The project's root as the runner saw it, which for a report from CI is on another machine. */
  private readonly roots = new Set<string>();
  private rootPattern: RegExp | undefined;

  /** A relative path in the report starts at the first of `packages` that has such a file, or else at `base`. */
  constructor(
    private readonly project: Project,
    private readonly base: string,
    private readonly packages: readonly string[] = [],
  ) {
    this.addRoot(project.root);
    this.addRoot(project.files.real(project.root));
  }

  /** The fields come in one order, and empty ones are left out. */
  result(result: TestResult): TestResult {
    const { name, suite, status, ancestors = [], joined, className, tags = [], testCases = [], flaky } = result;
    const local: { -readonly [Field in keyof TestResult]: TestResult[Field] } = suite
      ? { name: plainText(name), suite: plainText(suite), status }
      : { name: plainText(name), status };
    if (ancestors.length > 0) local.ancestors = ancestors.map(plainText);
    if (joined) local.joined = true;
    if (className) local.className = className;
    if (result.project) local.project = result.project;
    if (tags.length > 0) local.tags = tags.map((tag) => tag.replace(/^@/, ""));
    if (testCases.length > 0) local.testCases = testCases;
    if (flaky) local.flaky = true;
    // The place comes first: it may show where the project was, which the message then needs.
    const location = result.location && this.place(result.location);
    const message = result.message && abridgedText(this.message(result.message));
    if (message) local.message = message;
    if (location) local.location = location;
    return local;
  }

  runError(error: RunError): RunError {
    const location = error.location && this.place(error.location);
    return { message: this.message(error.message), ...(location && { location }) };
  }

  message(text: string): string {
    const lines = plainText(text).split(/\r\n?|\n/);
    const kept = lines.filter((line) => !foreignFrame.test(line)).join("\n");
    // Every absolute path is under `/`, and few of them are the project's.
    if (this.project.root === "/") return kept.trim();
    this.rootPattern ??= pathsUnder([...this.roots]);
    const shown = (match: string, inner: string = "."): string =>
      this.project.files.shown(this.project.path(match.startsWith("file:") ? unescapeUrl(inner) : inner));
    return kept.replace(this.rootPattern, shown).trim();
  }

  private place({ file, line, column }: Place): Place {
    const shown = this.shownFiles.get(file) ?? this.locate(file);
    this.shownFiles.set(file, shown);
    return { file: shown, ...(line && { line }), ...(column && { column }) };
  }

  private locate(written: string): string {
    const { files } = this.project;
    const path = posix.normalize(withoutScheme(written).replaceAll("\\", "/"));
    if (!/^(\/|[a-z]:\/)/i.test(path)) {
      const base = this.packages.find((folder) => files.kind(`${folder}/${path}`) === "file") ?? this.base;
      return files.shown(`${base}/${path}`);
    }
    const root = [...this.roots].find((each) => path.startsWith(`${each}/`)) ?? this.learnRoot(path);
    return root === undefined ? path : files.shown(this.project.path(path.slice(root.length + 1)));
  }

  /** Finds the longest end of a path from elsewhere that is a file of this project. */
  private learnRoot(path: string): string | undefined {
    if (this.roots.size >= mostRoots || path.includes("/node_modules/") || this.project.files.kind(path))
      return undefined;
    for (let slash = path.indexOf("/", 1); slash > 0; slash = path.indexOf("/", slash + 1)) {
      if (this.project.files.kind(this.project.path(path.slice(slash + 1))) !== "file") continue;
      this.addRoot(path.slice(0, slash));
      return path.slice(0, slash);
    }
    return undefined;
  }

  private addRoot(root: string): void {
    this.roots.add(root.replaceAll("\\", "/"));
    this.rootPattern = undefined;
  }
}

const longestMessage = 10_000;

/** A failure can hold a whole snapshot or log, which every artifact would then repeat. */
function abridgedText(text: string): string {
  return text.length > longestMessage ? `${text.slice(0, longestMessage)}…` : text;
}

function plainText(text: string): string {
  return text.includes("\x1b") ? stripVTControlCharacters(text) : text;
}

function withoutScheme(path: string): string {
  if (!path.startsWith("file:/")) return path;
  return unescapeUrl(path.replace(/^file:\/+([a-z]:)/i, "$1").replace(/^file:\/+/, "/"));
}

/** Matches a path or file URL under one of the roots, and captures the part below the root. */
function pathsUnder(roots: readonly string[]): RegExp {
  const spellings = roots
    .flatMap((root) => [root, pathToFileURL(root).pathname])
    .sort((a, b) => b.length - a.length)
    .map((root) => root.replace(/[$()*+.?[\]^{|}]/g, "\\$&").replaceAll("/", "[\\\\/]"));
  return new RegExp(`(?<![\\w.-])(?:file:/{2,3})?(?:${spellings.join("|")})(?:[\\\\/]([^\\s:'"()]+)|(?![\\w.-]))`, "g");
}
