import { splitLines } from "../../host/files.js";
import { parseXml, type XmlElement } from "../../host/xml.js";
import { type InputError, inputError } from "../../model/diagnostic.js";

/** What a report says of one file, for one test or for all. */
export interface FileCoverage {
  readonly path: string;
  readonly test?: string;
  /** Each line that can run. It may be listed several times, and ran if any of them says so. */
  readonly lines: [line: number, ran: boolean][];
}

export interface CoverageDocument {
  readonly files: readonly FileCoverage[];
  /** The folders in which its paths start, if it says. */
  readonly folders?: readonly string[];
}

/** LCOV, Cobertura, JaCoCo or a Go cover profile, whichever the text is. */
export function parseCoverage(text: string, file: string): CoverageDocument {
  if (/^\s*mode:/.test(text)) return { files: goProfile(text, file) };
  if (!/^\s*</.test(text)) return { files: lcov(text, file) };
  const root = parseXml(text, file);
  if (root.tag === "report") return { files: jacoco(root, file) };
  return { files: cobertura(root, file), folders: root.select("sources", "source").map((each) => each.text().trim()) };
}

function malformed(cause: string, file: string, line?: number): InputError {
  return inputError("not-a-report", { format: "coverage", cause }, { file, line });
}

function lcov(text: string, file: string): FileCoverage[] {
  const files: FileCoverage[] = [];
  let test: string | undefined;
  let open: FileCoverage | undefined;
  for (const [index, line] of splitLines(text).entries()) {
    const [, key, value = ""] = /^(TN|SF|DA|end_of_record):?(.*)$/.exec(line.trim()) ?? [];
    if (key === "TN") test = value || undefined;
    else if (key === "SF" && !open) open = { path: value, test, lines: [] };
    else if (key === "end_of_record" && open) {
      files.push(open);
      open = undefined;
    } else if (key !== undefined) {
      const [, number, count] = /^(\d+),(-?[\d.e+]+)(?:,|$)/.exec(key === "DA" ? value : "") ?? [];
      if (!open || !number) throw malformed("this line is out of place or cut off", file, index + 1);
      open.lines.push([Number(number), Number(count) > 0]);
    }
  }
  if (open) throw malformed("its last record has no end_of_record, as when a run is killed while writing", file);
  return files;
}

/** Far above any function, and low enough that a damaged number costs nothing. */
const longestBlock = 100_000;

function goProfile(text: string, file: string): FileCoverage[] {
  return splitLines(text).flatMap((line, index): FileCoverage[] => {
    // Profiles that were put end to end each have a heading.
    if (/^\s*(?:mode:|$)/.test(line)) return [];
    const [, path, first, last, statements, count] = /^(.+):(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)\s*$/.exec(line) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!path || length < 1 || length > longestBlock) throw malformed("this line is no block of code", file, index + 1);
    if (statements === "0") return [];
    return [{ path, lines: Array.from({ length }, (_, offset) => [Number(first) + offset, count !== "0"]) }];
  });
}

function cobertura(root: XmlElement, file: string): FileCoverage[] {
  return root.select("packages", "package", "classes", "class").map((each) => ({
    path: each.attribute("filename") ?? "",
    lines: each.select("lines", "line").map((line) => lineOf(line, "number", "hits", file)),
  }));
}

function jacoco(group: XmlElement, file: string): FileCoverage[] {
  const own = group.children("package").flatMap((folder) =>
    folder.children("sourcefile").map((source) => ({
      path: [folder.attribute("name"), source.attribute("name")].filter(Boolean).join("/"),
      // `ci` counts the line's instructions that ran.
      lines: source.children("line").map((line) => lineOf(line, "nr", "ci", file)),
    })),
  );
  return [...own, ...group.children("group").flatMap((inner) => jacoco(inner, file))];
}

function lineOf(line: XmlElement, numberKey: string, countKey: string, file: string): [line: number, ran: boolean] {
  const [number, count] = [Number(line.attribute(numberKey)), Number(line.attribute(countKey))];
  if (Number.isNaN(number + count)) throw malformed(`a <line> lacks its ${numberKey} or ${countKey}`, file);
  return [number, count > 0];
}
