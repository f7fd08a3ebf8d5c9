import { posix } from "node:path";
import type { FileTree } from "../host/file-tree.js";
import type { CodeIndex } from "../model/code-index.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { CodeReference, RequirementsModel } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import type { Project } from "../project/project.js";

type SourceReference = Extract<CodeReference, { kind: "source" }>;

/** For each `code "…"`, the files that it names, relative to the project root. */
export type NamedFiles = ReadonlyMap<CodeReference, readonly string[]>;

export interface ResolvedCode {
  readonly namedFiles: NamedFiles;
  readonly diagnostics: readonly Diagnostic[];
}

/** Finds the files that each `code "…"` names. The codebase is indexed only if one of them names a symbol. */
export async function resolveCodeReferences(project: Project, model: RequirementsModel): Promise<ResolvedCode> {
  const references = [
    ...model.solutions.flatMap(({ entitles }) => entitles),
    ...model.testCases.flatMap(({ covers }) => covers),
  ].filter((reference) => reference.kind === "source");
  const codebase = references.some(({ symbol }) => symbol !== undefined) ? await project.codebase() : undefined;
  const namesIn = codebase && declaredNames(project, codebase.index);
  const tree = project.files.tree();
  const filesByPath = new Map<string, string[]>();
  const namedFiles = new Map<CodeReference, string[]>();
  const diagnostics: Diagnostic[] = [];
  for (const reference of references) {
    const { path, symbol, member, location } = reference;
    const files = filesByPath.get(path) ?? filesAt(project, path, tree);
    filesByPath.set(path, files);
    const name = [symbol, member].filter(Boolean).join(".");
    const named = name === "" ? files : files.filter((file) => namesIn?.(file)?.has(name));
    namedFiles.set(reference, named);
    if (named.length > 0) continue;
    if (files.length === 0) diagnostics.push(noSuchFile(project, reference));
    else if (files.every((file) => !namesIn?.(file))) {
      diagnostics.push(
        diagnostic(
          "code-outside-codebase",
          {
            path,
            codebase: project
              .codebaseFolders()
              .map((it) => project.fromRoot(it))
              .join(", "),
          },
          location,
        ),
      );
    } else {
      const suggestion = nearestName(
        name,
        files.flatMap((file) => [...(namesIn?.(file) ?? [])]),
      );
      diagnostics.push(diagnostic("unknown-code-symbol", { path, name, suggestion }, location));
    }
  }
  codebase?.save();
  return { namedFiles, diagnostics };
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

/** For a path from the project root, its `Symbol` and `Symbol.member` names; nothing if it is not indexed. */
function declaredNames(project: Project, index: CodeIndex): (path: string) => ReadonlySet<string> | undefined {
  const root = project.fromRoot(index.root);
  const sources = new Map(index.files.map((file) => [posix.join(root, file.path).normalize(), file]));
  const known = new Map<string, ReadonlySet<string>>();
  return (path) => {
    const source = sources.get(path.normalize());
    if (source && !known.has(path)) {
      const names = index
        .symbolsIn(source)
        .flatMap(({ name, members }) => [name, ...members.map((member) => `${name}.${member.name}`)]);
      known.set(path, new Set(names));
    }
    return known.get(path);
  };
}
