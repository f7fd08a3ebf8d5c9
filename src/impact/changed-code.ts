import { posix } from "node:path";
import { languageOf } from "../codebase/languages.js";
import type { Files } from "../host/files.js";
import type { CodeIndex, SourceFile } from "../model/code-index.js";
import { globAmong } from "../model/glob.js";
import { compareText } from "../model/location.js";
import type { CodeReference } from "../model/requirements.js";
import { filesAt } from "../project/named-code.js";
import type { Project } from "../project/project.js";
import { editOf, type FileEdit, rewritten, wholeFile } from "./changed-symbols.js";
import { type Affected, Dependents, onLoad } from "./dependents.js";

export type SourceReference = Extract<CodeReference, { kind: "source" }>;

/** What some changes mean for the code that a model names. Paths are from the project root. */
export interface ChangedCode {
  readonly symbols: readonly string[];
  /** Each way from the named code to a change, as its steps. One step alone is itself what changed. */
  chainsFrom(reference: SourceReference): string[][];
}

/** `pattern` is a file, a folder or a glob. */
export function filesMatching(pattern: string, files: readonly string[]): string[] {
  const path = pattern.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "");
  const glob = globAmong(path || "**", files);
  return files.filter((file) => file === path || file.startsWith(`${path}/`) || glob.lists(file));
}

export async function changedCode(
  project: Project,
  references: readonly SourceReference[],
  changed: readonly string[],
  before: Files,
): Promise<ChangedCode> {
  const tree = project.files.tree();
  const paths = new Set(references.map(({ path }) => path));
  const named = new Map([...paths].map((path) => [path, changed.length > 0 ? filesAt(project, path, tree) : []]));
  const all = [...new Set([...named.values()].flat())];
  const hasCode = all.some(languageOf) && project.codebaseFolders().every((folder) => project.files.kind(folder));
  const codebase = hasCode ? await project.codebase() : undefined;
  const graph = codebase && new CodeGraph(project, codebase.index, { named: all, changed: new Set(changed), before });
  codebase?.save();
  const changedAt = new Map([...paths].map((path) => [path, filesMatching(path, changed)]));
  return {
    symbols: graph?.changedSymbols() ?? [],
    chainsFrom({ path, symbol, member }) {
      const name = [symbol, member].filter(Boolean).join(".");
      const edited = changedAt.get(path) ?? [];
      const direct = edited.filter((file) => name === wholeFile || !graph?.declares(file, name));
      if (direct.length > 0) return direct.map((file) => [file]);
      const chains = (named.get(path) ?? []).flatMap((file) => graph?.chainFrom(file, name) ?? []);
      return chains.sort((a, b) => a.length - b.length);
    },
  };
}

/** The dependents of the changes, by paths from the project root. */
class CodeGraph {
  private readonly root: string;
  private readonly files: ReadonlyMap<string, SourceFile>;
  private readonly dependents: Dependents;

  constructor(
    project: Project,
    private readonly index: CodeIndex,
    { named, changed, before }: { named: readonly string[]; changed: ReadonlySet<string>; before: Files },
  ) {
    this.root = project.fromRoot(index.root);
    this.files = new Map(index.files.map((file) => [this.fromRoot(file.path), file]));
    const textIn = (files: Files, path: string): string =>
      files.readText(project.path(this.fromRoot(path)), "source file");
    const edit = (file: SourceFile): FileEdit =>
      before.kind(project.path(this.fromRoot(file.path))) === "file"
        ? editOf(file.path, textIn(before, file.path), textIn(project.files, file.path), index.symbolsIn(file))
        : rewritten;
    this.dependents = new Dependents(
      {
        index,
        edit,
        text: (path) => textIn(project.files, path),
        hasChanged: (path) => changed.has(this.fromRoot(path)),
      },
      named.flatMap((file) => this.files.get(file)?.path ?? []),
    );
  }

  changedSymbols(): string[] {
    return [...this.dependents.affected.values()]
      .flatMap((names) => [...names.values()])
      .filter(({ through, name }) => !through && name !== wholeFile)
      .map((code) => this.label(code))
      .sort(compareText);
  }

  declares(file: string, name: string): boolean {
    const source = this.files.get(file);
    return (source ? this.index.symbolsIn(source) : []).some(
      (symbol) => symbol.name === name || symbol.members.some((member) => `${symbol.name}.${member.name}` === name),
    );
  }

  /** None or one. A symbol is affected with any of its members, and a member with the rest of its symbol. */
  chainFrom(file: string, name: string): string[][] {
    const inFile = this.dependents.affected.get(this.files.get(file)?.path ?? "");
    if (!inFile || (name !== wholeFile && !this.declares(file, name))) return [];
    const overlaps = (other: string): boolean =>
      [name, other].includes(wholeFile) || `${other}.`.startsWith(`${name}.`) || name.startsWith(`${other}.`);
    const chain: string[] = [];
    let code = [...inFile.values()].find((each) => overlaps(each.name));
    for (; code; code = code.through) chain.push(this.label(code));
    return chain.length > 0 ? [chain] : [];
  }

  private label({ path, name }: Affected): string {
    return name === wholeFile || name === onLoad ? this.fromRoot(path) : `${this.fromRoot(path)}#${name}`;
  }

  private fromRoot(path: string): string {
    return posix.join(this.root, path);
  }
}
