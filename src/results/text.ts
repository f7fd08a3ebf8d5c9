import { formatPlace, type Place } from "../model/location.js";
import { type RunError, type TestResult, type TestStatus, titleSeparator } from "../model/results.js";
import { counted } from "../model/wording.js";
import type { Colour, Paint } from "../output/text.js";
import { linesOf, oneLine } from "../output/text.js";

interface Results {
  readonly results: readonly TestResult[];
  readonly runErrors: readonly RunError[];
}

export const statusColours: Readonly<Record<TestStatus, Colour>> = { pass: "green", fail: "red", skip: "yellow" };

/** What `--results` reads. */
export function resultsDocument({ results, runErrors }: Results): Results & { readonly version: 1 } {
  return { version: 1, results, runErrors };
}

export function renderResults({ results, runErrors }: Results, paint: Paint): string {
  const count = (status: TestStatus): string => `${results.filter((each) => each.status === status).length} ${status}`;
  const broken = runErrors.length > 0 ? `; ${counted(runErrors.length, "run error")}` : "";
  return linesOf([
    ...results.flatMap((result) => resultLines(result, paint)),
    ...runErrors.flatMap((error) => runErrorLines(error, paint)),
    `${counted(results.length, "result")}: ${count("pass")}, ${count("fail")}, ${count("skip")}${broken}.`,
  ]);
}

function resultLines(result: TestResult, paint: Paint): string[] {
  const { name, suite, ancestors = suite ? [suite] : [], className, status, flaky, message, location } = result;
  const notes = [...(className && className !== suite ? [`class ${className}`] : []), ...(flaky ? ["flaky"] : [])];
  const title = oneLine([...ancestors, name].join(titleSeparator));
  const aside = notes.length > 0 ? paint("dim", ` (${oneLine(notes.join(", "))})`) : "";
  const heading = `${paint(statusColours[status], status)}  ${title}${aside}`;
  return status === "fail"
    ? [heading, ...reasonLines(message, location, paint).map((line) => `      ${line}`)]
    : [heading];
}

export function runErrorLines({ message, location }: RunError, paint: Paint): string[] {
  const [first, ...rest] = reasonLines(message, location, paint);
  return [`${paint("red", "run error:")} ${first ?? ""}`, ...rest.map((line) => `      ${line}`)];
}

const shownLines = 12;

/** The start of a runner's message, and where it points. */
export function reasonLines(message: string | undefined, location: Place | undefined, paint: Paint): string[] {
  const lines = (message ?? "")
    .split("\n")
    .map((line) => oneLine(line).trimEnd())
    .filter((line) => line !== "");
  const place = location && oneLine(formatPlace(location));
  const shown = lines.length > shownLines ? [...lines.slice(0, shownLines), "…"] : lines;
  return place && !shown.some((line) => line.includes(place)) ? [...shown, paint("dim", `at ${place}`)] : shown;
}
