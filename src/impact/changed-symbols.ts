import { diffArrays } from "diff";
import { splitLines } from "../host/files.js";
import type { CodeSymbol } from "../model/code-index.js";
import { isName, isPython, significantTokens, tokensOf, withoutComments } from "../model/code-text.js";

/** Stands for all of a file, in place of a symbol's name. */
export const wholeFile = "";

/** What an edit did to one source file. A name is `Symbol` or `Symbol.member`. */
export interface FileEdit {
  /** Those whose code changed. */
  readonly changed: ReadonlySet<string>;
  /** Those in which only comments or layout did. Nothing that uses them is affected. */
  readonly reworded: ReadonlySet<string>;
  /** The names that it imports or passes on from another place than before. */
  readonly redirected: ReadonlySet<string>;
}

export const rewritten: FileEdit = { changed: new Set([wholeFile]), reworded: new Set(), redirected: new Set() };

/** Past this many changed lines a file counts as rewritten, since the cost of a diff grows with their square. */
const mostChangedLines = 2000;

const importStatement =
  /^[ \t]*(?:(?:import|export)\s([\p{L}\p{N}_$*\s,{}]{1,5000}?)from\s*["']([^"'\n]+)["'];?|(?:pub(?:\(\w+\))? )?use ((?:\w+::)+)([^;]+);)/gmu;
const declarationStart =
  /^(?:[\s)\]}@#]|$|(?:export|pub|declare|abstract|async|function|class|interface|type|enum|const|let|var|def|func|fn|struct|trait|static)\b)/;

/** Maps the lines that differ to the symbols that the file has now. */
export function editOf(path: string, before: string, after: string, symbols: readonly CodeSymbol[]): FileEdit {
  const [old, now] = [new SourceLines(path, before), new SourceLines(path, after)];
  const parts = diffArrays(old.written, now.written, { maxEditLength: mostChangedLines });
  if (!parts) return rewritten;
  const [changed, reworded] = [new Set<string>(), new Set<string>()];
  let [oldLine, newLine] = [0, 0];
  let removed: string[] = [];
  for (const [at, part] of parts.entries()) {
    if (part.removed) removed = old.code.slice(oldLine, oldLine + part.count);
    if (part.added || (part.removed && !parts[at + 1]?.added)) {
      const added = part.added ? now.code.slice(newLine, newLine + part.count) : [];
      const meaning = (lines: string[]): string =>
        (isPython(path) ? lines.flatMap((line) => line.trimEnd() || []) : significantTokens(lines.join("\n"))).join(
          " ",
        );
      const isCode = meaning(removed) !== meaning(added);
      const lines = added.flatMap((code, index) => (code.trim() !== "" || !isCode ? [newLine + index + 1] : []));
      // What was only deleted lay between two lines.
      for (const line of lines.length > 0 ? lines : [newLine + 0.5]) {
        const name = nameAt(symbols, line, now);
        if (name !== undefined) (isCode ? changed : reworded).add(name);
        else if (isCode && lines.length > 0) changed.add(wholeFile);
      }
      if (isCode && !removed.every((line) => declarationStart.test(line))) changed.add(wholeFile);
      removed = [];
    }
    if (!part.added) oldLine += part.count;
    if (!part.removed) newLine += part.count;
  }
  const redirected = [...old.imports].filter((binding) => !now.imports.has(binding));
  return { changed, reworded, redirected: new Set(redirected.map((binding) => binding.split(" ", 1).join())) };
}

/** The innermost declaration at a line. The comments and decorators directly above one belong to it. */
function nameAt(symbols: readonly CodeSymbol[], at: number, { written, code }: SourceLines): string | undefined {
  const isLeading = (line: number): boolean =>
    Boolean(written[line - 1]?.trim()) && /^\s*(?:$|@|#\[)/.test(code[line - 1] ?? "");
  let line = at;
  while (isLeading(line)) line++;
  const holds = (extent: { line: number; endLine: number }): boolean => extent.line <= line && line <= extent.endLine;
  for (const symbol of symbols) {
    const member = symbol.members.find((each) => each.line !== symbol.line && holds(each));
    if (member) return `${symbol.name}.${member.name}`;
  }
  return symbols.find(holds)?.name;
}

/** A file's lines with its imports left blank, since those are compared by what they bring in. */
class SourceLines {
  readonly written: string[];
  /** Without comments. */
  readonly code: string[];
  /** Each as a name, a space, and where it comes from. */
  readonly imports = new Set<string>();

  constructor(path: string, text: string) {
    const lines = splitLines(text);
    const code = withoutComments(lines.join("\n"), path);
    const rest = code.replace(importStatement, (statement, names?: string, from?: string, prefix = "", used = "") => {
      for (const item of (names ?? used).split(/[,{}]/)) {
        const words = tokensOf(item).filter((word) => word !== "type" && (word === "*" || isName(word)));
        if (words.length > 0) this.imports.add(`${words.at(-1)} ${from ?? prefix} ${words}`);
      }
      return statement.replace(/[^\n]/g, "");
    });
    const withImports = code.split("\n");
    this.code = rest.split("\n");
    this.written = lines.map((line, at) => (this.code[at] === withImports[at] ? line : (this.code[at] ?? "")));
  }
}
