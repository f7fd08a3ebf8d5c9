import { stripVTControlCharacters } from "node:util";
import { type FinalResults, lineTypes, Parser, type Result } from "tap-parser";
import { inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import { isTap } from "./detect.js";
import { withVitestBlocksMended } from "./tap-vitest.js";

/** A whole TAP stream, or the subtests of one point. */
export interface TapStream {
  readonly points: TapPoint[];
  /** The plan and any fault in it. */
  summary?: FinalResults;
}

export interface TapPoint {
  readonly name: string;
  /** Absent for subtests whose own point never came. */
  readonly result?: Result;
  readonly subtests?: TapStream;
}

export interface TapRun extends TapStream {
  /** Lines that read as test points, where TAP allows none. */
  readonly strayPoints: readonly string[];
}

/** One run for each `TAP version` line: a loop over test files writes several into one report. */
export function parseTap(text: string, file: string): TapRun[] {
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
