import { posix } from "node:path";
import type { FileTree } from "../host/file-tree.js";
import { splitLines } from "../host/files.js";
import type { CodeIndex } from "../model/code-index.js";
import { appendTo, groupBy, uniqueBy } from "../model/collections.js";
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
  const declared = codebase && new Declarations(project, codebase.index);
  const tree = project.files.tree();
  const codeByPath = new Map<string, NamedCode[]>();
  const named = new Map<CodeReference, NamedCode[]>();
  const diagnostics: Diagnostic[] = [];
  for (const reference of references) {
    const { path, member, location } = reference;
    const files = codeByPath.get(path) ?? filesAt(project, path, tree).map((file) => ({ file }));
    codeByPath.set(path, files);
    const symbol = [reference.symbol, member].filter(Boolean).join(".");
    const declaring = ({ file }: NamedCode): NamedCode[] => declared?.find(file, symbol) ?? [];
    const found = symbol === "" ? files : uniqueBy(files.flatMap(declaring), ({ file }) => file);
    named.set(reference, found);
    if (found.length > 0) continue;
    if (files.length === 0) diagnostics.push(noSuchFile(project, reference));
    else if (files.every(({ file }) => !declared?.in(file))) {
      const folders = project.codebaseFolders().map((folder) => project.fromRoot(folder));
      diagnostics.push(diagnostic("code-outside-codebase", { path, codebase: folders.join(", ") }, location));
    } else {
      const known = files.flatMap(({ file }) => [...(declared?.in(file)?.keys() ?? [])]);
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

type Declared = ReadonlyMap<string, readonly Part[]>;
type Part = { readonly file: string; readonly line: number; readonly endLine: number };

/** What the codebase declares, by paths from the project root. */
class Declarations {
  private readonly root: string;
  private readonly sources: ReadonlyMap<string, CodeIndex["files"][number]>;
  private readonly known = new Map<string, Declared>();

  constructor(
    project: Project,
    private readonly index: CodeIndex,
  ) {
    this.root = project.fromRoot(index.root);
    this.sources = new Map(index.files.map((file) => [posix.join(this.root, file.path).normalize(), file]));
  }

  /** A method may be written in another file than its type, and either file names it. */
  find(path: string, symbol: string): NamedCode[] {
    const parts = this.in(path)?.get(symbol) ?? this.continuing(path, symbol);
    return [...groupBy(parts, ({ file }) => file)].map(([file, inFile]) => ({
      file,
      symbol,
      lines: inFile.map(({ line, endLine }) => [line, endLine]),
    }));
  }

  /** The parts of each `Symbol` and `Symbol.member`. Nothing if the file is not indexed. */
  in(path: string): Declared | undefined {
    const source = this.sources.get(path.normalize());
    if (source && !this.known.has(path)) {
      const names = new Map<string, Part[]>();
      for (const { name, line, endLine, members } of this.index.symbolsIn(source)) {
        appendTo(names, name, { file: path, line, endLine });
        for (const { writtenAt, ...member } of members) {
          const part = writtenAt
            ? { ...writtenAt, file: posix.join(this.root, writtenAt.path) }
            : { ...member, file: path };
          appendTo(names, `${name}.${member.name}`, part);
          // A method of Rust or Go stands apart from its type.
          if (writtenAt || member.line > endLine || member.endLine < line) appendTo(names, name, part);
        }
      }
      this.known.set(path, names);
    }
    return this.known.get(path);
  }

  /** What a file adds to a type that another declares, as only Go and Rust allow. */
  private continuing(path: string, symbol: string): Part[] {
    const extension = /\.(?:go|rs)$/.exec(path)?.[0];
    if (!extension || !symbol.includes(".")) return [];
    return [...this.sources.keys()]
      .filter((other) => other.endsWith(extension))
      .flatMap((other) => this.in(other)?.get(symbol) ?? [])
      .filter(({ file }) => file.normalize() === path.normalize());
  }
}
