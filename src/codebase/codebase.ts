import { extname } from "node:path";
import { CacheEntry } from "../host/cache.js";
import { Disk } from "../host/disk.js";
import { relativePath } from "../host/files.js";
import type { ProjectFolder } from "../host/project-folder.js";
import {
  type CodeIndex,
  namesOfPackage,
  type Reach,
  type SourceFile,
  type UnreadFile,
  type Use,
} from "../model/code-index.js";
import { groupBy } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import type { LanguageIndex, SourceTree } from "./connector.js";
import { discover } from "./discovery.js";
import { type Language, languageOf, languages } from "./languages.js";
import { digestOf, Summaries } from "./summaries.js";
import { unreadSource } from "./unread.js";
import type { WorkspacePackage } from "./workspace-packages.js";

/** The source files of a project as they were at one moment. */
export interface Codebase {
  readonly index: CodeIndex;
  readonly includesTests: boolean;
  /** The same codebase with its tests if this one is without, and the other way round. It is saved with this one. */
  counterpart(): Promise<Codebase>;
  /** The packages of the workspace that it lies in, each with its folder as a `path` from the codebase root. */
  workspace(): Promise<(WorkspacePackage & { readonly path: string })[]>;
  /** Stores what has been worked out so far, for the next run, and stops reading ahead. */
  save(): void;
  /** The codebase as it is now, reusing what is still true. */
  refresh(): Promise<Codebase>;
}

export interface CodebaseSettings {
  /** Absolute. */
  readonly folder: string;
  /** The folders under it that hold the code, if not all of it does. Absolute. */
  readonly parts?: readonly string[];
  readonly includeTests: boolean;
  readonly cache: boolean;
}

interface OpenLanguage {
  readonly index: LanguageIndex;
  readonly summaries: Summaries<unknown>;
}

export async function readCodebase(
  project: ProjectFolder,
  settings: CodebaseSettings,
  earlier?: ReadonlyMap<Language, OpenLanguage>,
): Promise<Codebase> {
  const { files } = project;
  const place = { file: files.shown(settings.folder) };
  for (const folder of settings.parts ?? [settings.folder]) {
    const [kind, at] = [files.kind(folder), { file: files.shown(folder) }];
    if (kind === "file") throw inputError("codebase-not-a-folder", {}, at);
    const cause = 'no such file or directory. Set "codebase" in verification.config.json to the folder of source code';
    if (!kind) throw inputError("unreadable-file", { what: "codebase", cause }, at);
  }
  const disk = new Disk(files);
  const tree = await discover(project, disk, settings.folder, settings.parts);

  const open = new Map<Language, OpenLanguage>();
  for (const [language, paths] of groupBy(tree.paths, languageOf)) {
    if (!language) continue;
    open.set(language, await openLanguage(project, settings, { language, tree, disk, paths }, earlier?.get(language)));
  }
  let unread: readonly UnreadFile[] | undefined;
  const index: CodeIndex = {
    ...combine(place.file, open),
    unread: () => (unread ??= unreadSource(files, tree, settings.includeTests)),
  };
  for (const folder of settings.parts ?? [settings.folder]) {
    const prefix = `${relativePath(settings.folder, folder)}/`.replace(/^\.?\//, "").normalize();
    const isInside = (path: string): boolean => path.normalize().startsWith(prefix);
    if (index.files.some(({ path }) => isInside(path))) continue;
    // The rules then say which of those files they cannot vouch for.
    if (index.files.length > 0 && index.unread?.().some(({ path }) => isInside(path))) continue;
    const extensions = languages.flatMap((language) => language.extensions);
    const onlyTests = tree.paths.some((path) => isInside(path) && languageOf(path));
    throw inputError("no-source-files", { onlyTests, extensions }, { file: files.shown(folder) });
  }

  let other: Codebase | undefined;
  const counterpart = async (): Promise<Codebase> => {
    other ??= await readCodebase(project, { ...settings, includeTests: !settings.includeTests });
    return other;
  };
  const workspace: Codebase["workspace"] = async () => {
    const members = await (await import("./workspace-packages.js")).workspacePackages(project, settings.folder);
    return members.map((member) => ({ ...member, path: relativePath(settings.folder, member.folder) }));
  };
  const save = (): void => {
    other?.save();
    for (const { index, summaries } of open.values()) {
      summaries.save();
      if (!summaries.sawAnEdit) index.save?.();
    }
  };
  const refresh = (): Promise<Codebase> => {
    save();
    return readCodebase(project, settings, open);
  };
  return { index, includesTests: settings.includeTests, counterpart, workspace, save, refresh };
}

async function openLanguage(
  project: ProjectFolder,
  { folder: codebase, parts = [codebase], includeTests, cache }: CodebaseSettings,
  found: { language: Language; tree: SourceTree; disk: Disk; paths: readonly string[] },
  earlier: OpenLanguage | undefined,
): Promise<OpenLanguage> {
  const { files, root: projectRoot } = project;
  const { language, tree, disk } = found;
  const { connector } = await language.load();
  const paths = found.paths.filter(
    (path) =>
      !connector.isForeign?.(path, tree) &&
      (includeTests || !(connector.isTest?.(path) || /(?:^|\/)__tests__\//.test(path))),
  );
  const folder = `codebase/${language.name}-${digestOf(`${includeTests} ${parts.map((part) => project.fromRoot(part))}`).slice(0, 10)}`;
  const summaries = new Summaries(
    files,
    {
      language: language.name,
      root: tree.root,
      paths,
      includeTests,
      cache: cache ? { projectRoot, folder } : undefined,
    },
    await connector.summariser(),
    earlier?.summaries,
  );
  const cacheEntry = <Value>(name: string, key: unknown): CacheEntry<Value> | undefined =>
    cache ? new CacheEntry(projectRoot, `${folder}/${name}`, key) : undefined;
  return { summaries, index: await connector.link({ tree, paths, includeTests, summaries, files, disk, cacheEntry }) };
}

/** One index over the files of several languages, which works out each answer once. */
function combine(root: string, open: ReadonlyMap<Language | undefined, OpenLanguage>): CodeIndex {
  const indexOf = ({ path }: SourceFile): LanguageIndex | undefined => open.get(languageOf(path))?.index;
  const usesIn = once((file) => indexOf(file)?.usesIn(file) ?? []);
  return {
    root,
    files: [...open.values()].flatMap(({ index }) => index.files).sort((a, b) => compareText(a.path, b.path)),
    usesIn,
    reachOf: once((file) => indexOf(file)?.reachOf?.(file) ?? reachOfUses(usesIn(file))),
    symbolsIn: once((file) => indexOf(file)?.symbolsIn(file) ?? []),
    blindSpotsIn: once((file) => indexOf(file)?.blindSpotsIn(file) ?? []),
    memberUsesIn: (file, members) => indexOf(file)?.memberUsesIn?.(file, members) ?? [],
    importsIn: once((file) => indexOf(file)?.importsIn?.(file)),
    dependenciesOf: once((file) => indexOf(file)?.dependenciesOf?.(file)),
    constantIn: (path, name) =>
      open.get(languageOf(path))?.index.constantIn?.(path, name) ?? {
        cause: `values cannot be read from ${extname(path) || "such"} files of this codebase. Write the value in the apply`,
      },
  };
}

function once<Answer>(work: (file: SourceFile) => Answer): (file: SourceFile) => Answer {
  const answers = new Map<string, Answer>();
  return (file) => {
    const answer = answers.get(file.path) ?? work(file);
    answers.set(file.path, answer);
    return answer;
  };
}

export function reachOfUses(uses: readonly Use[]): Reach {
  const files = new Set<string>();
  const packages = new Set<string>();
  const globals = new Set<string>();
  for (const { target, via, importedAs } of uses) {
    if (target.kind === "file") files.add(target.path);
    else if (target.kind === "package") for (const name of namesOfPackage(target)) packages.add(name);
    else globals.add(target.name);
    if (importedAs !== undefined) packages.add(importedAs);
    for (const { path } of via) files.add(path);
  }
  return { files: [...files], packages: [...packages], globals: [...globals] };
}
