import { parseXml, type XmlElement } from "../../host/xml.js";
import { inputError } from "../../model/diagnostic.js";
import type { Place } from "../../model/location.js";
import { type RunError, type TestResult, type TestStatus, titleSeparator } from "../../model/results.js";
import type { Clues } from "./format.js";
import {
  failurePlace,
  isMadeUpRow,
  isTestFile,
  isXml,
  type ParsedReport,
  placeIn,
  runErrorOf,
  splitChevrons,
  splitTitle,
  type Title,
  titleIn,
} from "./format.js";

interface Suite {
  readonly groups: readonly string[];
  readonly file?: string;
  /** It is named after a JavaScript test file, and so is no group. */
  readonly isFile: boolean;
  /** Playwright's project, which it can also put before each name: `[chromium] pays`. */
  readonly host?: string;
}

export const rowMark = /<testcase\b/g;

export const timeMark = /<testsuites?\s[^<>]*\btimestamp=["'](\d{4}-\d\d-\d\d)/;

export function recognises({ rootTag }: Clues): boolean {
  return rootTag === "testsuites" || rootTag === "testsuite";
}

/** JUnit XML. Only rows count: the totals in its headers are often wrong. */
export function read(text: string, file: string): ParsedReport {
  const root = isXml(text) ? parseXml(text, file) : undefined;
  if (!root || !recognises({ text, rootTag: root.tag })) {
    const cause = root ? `its root is <${root.tag}>, not <testsuites> or <testsuite>` : "it does not begin as XML";
    throw inputError("not-a-report", { format: "junit", cause }, { file });
  }
  const results: TestResult[] = [];
  const runErrors: RunError[] = [];

  const walk = (element: XmlElement, outer: Suite): void => {
    const suite = suiteOf(element, outer);
    const groupsSeen = new Set<string>();
    for (const child of element.children()) {
      if (child.tag === "testcase") {
        const result = resultOf(child, suite);
        results.push(result);
        if (isBrokenRun(result, suite.file, groupsSeen)) runErrors.push(runErrorOf(result));
        if (suite.isFile) for (const group of result.ancestors ?? []) groupsSeen.add(group);
      } else if (child.tag === "error" || child.tag === "failure") {
        const message = messageOf(child) || "A suite failed outside its tests.";
        runErrors.push({ message, location: suite.file ? { file: suite.file } : undefined });
      } else if (child.tag === "testsuite" || child.tag === "testsuites") walk(child, suite);
    }
  };
  walk(root, { groups: [], isFile: false });
  return { results, runErrors };
}

function suiteOf(element: XmlElement, outer: Suite): Suite {
  const name = element.tag === "testsuite" ? element.attribute("name") : undefined;
  const isFile = name !== undefined && isTestFile(name);
  return {
    groups: name && !isFile && !isRunnerName(name) ? [...outer.groups, name] : outer.groups,
    file: isFile ? name : element.attribute("file") || outer.file,
    isFile,
    host: isFile ? element.attribute("hostname") : undefined,
  };
}

function resultOf(row: XmlElement, { groups, file, isFile, host }: Suite): TestResult {
  const written = row.attribute("name") ?? "";
  const project = host && written.startsWith(`[${host}] `) ? host : undefined;
  const name = project ? written.slice(`[${project}] `.length) : written;
  const stated = row.attribute("classname") || undefined;
  const [classFile, className] = stated && isTestFile(stated) ? [stated] : [undefined, stated];
  const flattened = classFile || (isFile && (!className || name.includes(titleSeparator)));
  const source = row.attribute("file") || classFile || file;
  const status = statusOf(row);
  const reasons = status === "fail" ? row.children("failure", "error") : row.children("skipped");
  const message = [...new Set(reasons.map(messageOf))].join("\n");
  return {
    status,
    ...(flattened ? titleInFile(name, groups) : titleInClass(name, className, groups)),
    className,
    project,
    tags: propertyValues(row, "tag", "tags"),
    testCases: propertyValues(row, "testCase"),
    flaky: row.children("flakyFailure", "flakyError", "rerunFailure", "rerunError").length > 0,
    message,
    location: source ? locationOf(row, source, message) : undefined,
  };
}

function statusOf(row: XmlElement): TestStatus {
  // node:test writes a todo test that fails with both children, and does not count it as a failure.
  if (row.children("skipped").some((skipped) => skipped.attribute("type") === "todo")) return "skip";
  const stated = [row.attribute("status"), row.attribute("result")].join(" ").toLowerCase();
  if (row.children("failure", "error").length > 0 || /\b(fail|error)/.test(stated)) return "fail";
  const notRun = /\b(skip|disabled|not.?run|ignored|pending|suppressed|untested|undefined)/;
  if (row.children("skipped").length > 0 || notRun.test(stated)) return "skip";
  return row.children("rerunFailure", "rerunError").length > 0 ? "fail" : "pass";
}

/** The `message` attribute is a summary, which most runners repeat in the element's text. */
function messageOf(reason: XmlElement): string {
  const [summary, detail] = [reason.attribute("message")?.trim() ?? "", reason.text().trim()];
  return detail.includes(summary) ? detail : `${summary}\n${detail}`.trim();
}

function propertyValues(row: XmlElement, ...names: string[]): string[] {
  return row
    .select("properties", "property")
    .filter((property) => names.includes(property.attribute("name") ?? ""))
    .flatMap((property) => (property.attribute("value") ?? property.text()).split(/[\s,]+/))
    .filter((value) => value !== "");
}

function locationOf(row: XmlElement, source: string, message: string): Place {
  return failurePlace(source, message) ?? placeIn(source, row.attribute("line"));
}

/** vitest and Playwright name a suite after its file, and join a test's groups and title into its name. */
function titleInFile(name: string, groups: readonly string[]): Title {
  return name.includes(titleSeparator) ? splitTitle(groups, name) : splitChevrons(groups, name);
}

/** JUnit XML has one `name` and one `classname`, and each runner fits a test's groups and title into them its own way. */
function titleInClass(name: string, className: string | undefined, groups: readonly string[]): Title {
  const group = groups.at(-1);
  if (group === undefined) return { name, suite: className };
  // mocha-junit-reporter has the title in `classname`, and in `name` after its groups.
  if (className && ` ${name}`.endsWith(` ${group} ${className}`)) return titleIn(groups, className);
  // jest-junit has the groups and the title in both.
  if (name === className && name.startsWith(`${group} `)) return titleIn(groups, name.slice(group.length + 1));
  return titleIn(groups, name);
}

/** mocha's xunit reporter and pytest put a whole run in one suite that is named after themselves. */
function isRunnerName(suite: string): boolean {
  return suite === "Mocha Tests" || suite === "pytest";
}

/** vitest names the row for a failure outside any test after the file or the group, below that group's own rows. */
function isBrokenRun(row: TestResult, file: string | undefined, groupsAbove: ReadonlySet<string>): boolean {
  if (row.status !== "fail") return false;
  if (row.name === "" || isMadeUpRow(row) || row.message?.startsWith("collection failure")) return true;
  return row.suite === undefined && (groupsAbove.has(row.name) || row.name === file);
}
