import { posix } from "node:path";
import type { FileTree } from "../host/file-tree.js";
import { splitLines } from "../host/files.js";
import type { CodeIndex } from "../model/code-index.js";
import { appendTo } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { CodeReference, RequirementsModel } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import type { Project } from "./project.js";

type SourceReference = Extract<CodeReference, { kind: "source" }>;

/** A file that a `code "…"` names, or one declaration in it. */
export interface NamedCode {
  /** From the project root. */
  readonly file: string;
  /** `Symbol` or `Symbol.member`. */
  readonly symbol?: string;
  /** The first and last line of each of the symbol's declarations. */
  readonly lines?: readonly (readonly [first: number, last: number])[];
}

export type CodeByReference = ReadonlyMap<CodeReference, readonly NamedCode[]>;

export interface ResolvedCode {
  readonly named: CodeByReference;
  /** An error for each reference that names nothing. */
  readonly diagnostics: readonly Diagnostic[];
}

/** What the model's solutions entitle and its test cases cover. */
export function codeReferencesOf({ solutions, testCases }: RequirementsModel): CodeReference[] {
  return [...solutions.flatMap(({ entitles }) => entitles), ...testCases.flatMap(({ covers }) => covers)];
}

/** Finds what each `code "…"` names. The codebase is indexed only if one of them names a symbol. */
export async function resolveCode(project: Project, given: readonly CodeReference[]): Promise<ResolvedCode> {
  const references = given.filter((reference) => reference.kind === "source");
  const codebase = references.some(({ symbol }) => symbol !== undefined) ? await project.codebase() : undefined;
  const namesIn = codebase && declaredNames(project, codebase.index);
  const tree = project.files.tree();
  const codeByPath = new Map<string, NamedCode[]>();
  const named = new Map<CodeReference, NamedCode[]>();
  const diagnostics: Diagnostic[] = [];
  for (const reference of references) {
    const { path, member, location } = reference;
    const files = codeByPath.get(path) ?? filesAt(project, path, tree).map((file) => ({ file }));
    codeByPath.set(path, files);
    const symbol = [reference.symbol, member].filter(Boolean).join(".");
    const declaring = ({ file }: NamedCode): NamedCode[] => {
      const lines = namesIn?.(file)?.get(symbol);
      return lines ? [{ file, symbol, lines }] : [];
    };
    const found = symbol === "" ? files : files.flatMap(declaring);
    named.set(reference, found);
    if (found.length > 0) continue;
    if (files.length === 0) diagnostics.push(noSuchFile(project, reference));
    else if (files.every(({ file }) => !namesIn?.(file))) {
      const folders = project.codebaseFolders().map((folder) => project.fromRoot(folder));
      diagnostics.push(diagnostic("code-outside-codebase", { path, codebase: folders.join(", ") }, location));
    } else {
      const known = files.flatMap(({ file }) => [...(namesIn?.(file)?.keys() ?? [])]);
      const facts = { path, name: symbol, suggestion: nearestName(symbol, known) };
      diagnostics.push(diagnostic("unknown-code-symbol", facts, location));
    }
  }
  codebase?.save();
  return { named, diagnostics };
}

/** The source of a named symbol, with `\n` between its lines. */
export function textOf(project: Project, { file, lines = [] }: NamedCode): string {
  const all = splitLines(project.files.readText(project.path(file), "source file"));
  return lines.flatMap(([first, last]) => all.slice(first - 1, last)).join("\n");
}

/** A path is a file or a folder if there is one, since real names such as `[id].ts` look like globs. */
export function filesAt(project: Project, path: string, tree: FileTree = project.files.tree()): string[] {
  const absolute = project.path(path);
  const kind = project.files.kind(absolute);
  if (kind === "file") return [project.fromRoot(absolute)];
  const matches = kind ? tree.glob(["**"], absolute) : tree.glob([path], project.root);
  return matches.map((match) => project.fromRoot(match));
}

function noSuchFile(project: Project, { path, location }: SourceReference): Diagnostic {
  const segments = posix.normalize(path.replaceAll("\\", "/")).split("/");
  const lost = segments.findIndex((_, at) => !project.files.kind(project.path(segments.slice(0, at + 1).join("/"))));
  const folder = project.path(segments.slice(0, lost).join("/"));
  const siblings = project.files.kind(folder) === "folder" ? project.files.list(folder, "folder") : [];
  const nearest = nearestName(segments[lost] ?? "", siblings);
  const suggestion = nearest === undefined ? undefined : segments.with(lost, nearest).join("/");
  return diagnostic("unknown-code-file", { path, suggestion }, location);
}

type Declared = ReadonlyMap<string, NamedCode["lines"]>;

/** For a path from the project root, the lines of each `Symbol` and `Symbol.member`; nothing if it is not indexed. */
function declaredNames(project: Project, index: CodeIndex): (path: string) => Declared | undefined {
  const root = project.fromRoot(index.root);
  const sources = new Map(index.files.map((file) => [posix.join(root, file.path).normalize(), file]));
  const known = new Map<string, Declared>();
  return (path) => {
    const source = sources.get(path.normalize());
    if (source && !known.has(path)) {
      const names = new Map<string, [number, number][]>();
      for (const { name, line, endLine, members } of index.symbolsIn(source)) {
        appendTo(names, name, [line, endLine]);
        for (const member of members) {
          appendTo(names, `${name}.${member.name}`, [member.line, member.endLine]);
          // A Rust method stands in an `impl` block, apart from its type.
          if (member.line > endLine || member.endLine < line) appendTo(names, name, [member.line, member.endLine]);
        }
      }
      known.set(path, names);
    }
    return known.get(path);
  };
}
