import { readCacheSections, writeCacheSections } from "../host/cache-file.js";
import { Disk } from "../host/disk.js";
import { relativePath } from "../host/files.js";
import { buildId } from "../host/package.js";
import type { ProjectFolder } from "../host/project-folder.js";
import type { CodeIndex } from "../model/code-index.js";
import { inputError } from "../model/diagnostic.js";
import { decodeSnapshot, encodeSnapshot, type Snapshot } from "./cache-format.js";
import { combineIndexes, type Language } from "./combined-index.js";
import type { Connector } from "./connector.js";
import { connectors } from "./connectors.js";
import { discover } from "./discovery.js";
import { digestOf, SourceCache } from "./source-cache.js";

/** The source files of a project as they were at one moment. */
export interface Codebase {
  readonly index: CodeIndex;
  /** Stores what has been worked out so far, for the next run. */
  save(): void;
  /** The codebase as it is now, reusing what is still true. Edits are found even if they are not named. */
  refresh(changedPaths: readonly string[]): Promise<Codebase>;
}

export interface CodebaseSettings {
  /** Absolute. */
  readonly folder: string;
  readonly includeTests: boolean;
  readonly cache: boolean;
}

export async function readCodebase(
  project: ProjectFolder,
  settings: CodebaseSettings,
  earlier: ReadonlyMap<Connector, SourceCache> = new Map(),
  changedPaths: readonly string[] = [],
): Promise<Codebase> {
  const { files } = project;
  const { folder, includeTests } = settings;
  const place = { file: files.shown(folder) };
  if (files.kind(folder) === "file") throw inputError("codebase-not-a-folder", {}, place);
  const disk = new Disk(files);
  const tree = await discover(project, disk, folder);
  const suspects = new Set(changedPaths.map((path) => relativePath(folder, files.absolute(path))));

  const caches = new Map<Connector, SourceCache>();
  const languages: Language[] = [];
  for (const connector of connectors) {
    const paths = tree.paths.filter((path) => connector.extensions.includes(path.slice(path.lastIndexOf("."))));
    if (paths.length === 0) continue;
    const before = earlier.get(connector);
    const snapshot = before?.isReusable ? before : storedSnapshot(project, settings, connector);
    const cache = new SourceCache(files, tree.root, snapshot, suspects);
    caches.set(connector, cache);
    const index = await connector.open({ tree, paths, includeTests, cache, files, disk });
    languages.push({ extensions: connector.extensions, index });
  }

  const [first, ...others] = languages.filter(({ index }) => index.files.length > 0);
  if (!first) {
    const extensions = connectors.flatMap((connector) => connector.extensions);
    throw inputError("no-source-files", { onlyTests: languages.length > 0, extensions }, place);
  }
  return {
    index: combineIndexes(place.file, [first, ...others]),
    save: () => {
      for (const [connector, cache] of settings.cache ? caches : []) {
        if (cache.worthSaving) {
          writeCacheSections(cachePath(project, settings, connector), buildId, encodeSnapshot(cache));
        }
      }
    },
    refresh: (changed) => readCodebase(project, settings, caches, changed),
  };
}

function storedSnapshot(
  project: ProjectFolder,
  settings: CodebaseSettings,
  connector: Connector,
): Snapshot | undefined {
  return settings.cache
    ? decodeSnapshot(readCacheSections(cachePath(project, settings, connector), buildId))
    : undefined;
}

function cachePath(project: ProjectFolder, { folder, includeTests }: CodebaseSettings, { name }: Connector): string {
  const view = digestOf(`${includeTests} ${project.fromRoot(folder)}`).slice(0, 10);
  return project.path(`.loom/codebase/${name}-${view}.cache`);
}
