import { attributesFile, logFile } from "../host/audit-log.js";
import { FileTree } from "../host/file-tree.js";
import { type FileDigest, hashContent } from "../host/hashes.js";
import { spelledOnDisk } from "../host/project-folder.js";
import { type Fingerprint, fingerprintOf } from "../model/fingerprint.js";
import { compareText } from "../model/location.js";
import { stampSuffix } from "../model/results.js";
import type { Project } from "../project/project.js";
import type { CapturedFile } from "./store.js";
import { proofKind } from "./store.js";

export interface Artifacts {
  /** Sorted by path. */
  readonly files: readonly CapturedFile[];
  /** The patterns that name no file. */
  readonly unmatched: readonly string[];
}

/** What editors and tools leave beside a project's files. No glob or folder takes these in. */
const litter: readonly string[] = [
  "**/{.loom,__pycache__,.pytest_cache}/**",
  "**/{.DS_Store,Thumbs.db,*~,.*.swp}",
  ".verification/report.json",
  `**/*${stampSuffix}`,
];

/** Finds and hashes artifacts. What it has hashed it remembers, so it serves only until the next command runs. */
export class ArtifactReader {
  private readonly digests = new Map<string, FileDigest>();

  constructor(private readonly project: Project) {}

  /** The files that the patterns name now, and those of `captured` that are still there. */
  read(patterns: readonly string[], captured: readonly CapturedFile[]): Artifacts {
    const { project } = this;
    const excluded = patterns.filter(isExclusion).map((pattern) => this.fromRoot(pattern.slice(1)));
    // Against a capture, what can no longer be read shows as missing.
    const tree = captured.length > 0 ? new FileTree() : project.files.tree();
    const paths = new Map<string, string>();
    // Exclusions alone take files out of nothing.
    const unmatched = patterns.every(isExclusion) ? [...patterns] : [];
    for (const pattern of patterns.filter((each) => !isExclusion(each))) {
      const matches = this.expand(tree, pattern, excluded).filter((path) => !isLedger(path));
      if (matches.length === 0) unmatched.push(this.fromRoot(pattern));
      for (const path of matches) paths.set(path.normalize("NFC"), path);
    }
    for (const { path } of captured) {
      if (paths.has(path)) continue;
      const onDisk = spelledOnDisk(project, path);
      if (project.files.kind(project.path(onDisk)) === "file") paths.set(path, onDisk);
    }
    const files = [...paths].map(([path, onDisk]) => ({ path, ...this.digestOf(onDisk) }));
    return { files: files.sort((a, b) => compareText(a.path, b.path)), unmatched };
  }

  /** Paths from the root. A name that exists is taken as it is, even if it looks like a glob: `app/[id]/page.tsx`. */
  private expand(tree: FileTree, pattern: string, excluded: readonly string[]): string[] {
    const { project } = this;
    const named = this.fromRoot(spelledOnDisk(project, pattern));
    if (project.files.kind(project.path(named)) === "file") return [named];
    return tree.glob([named], project.root, [...litter, ...excluded]).map((path) => project.fromRoot(path));
  }

  private fromRoot(pattern: string): string {
    return this.project.fromRoot(this.project.path(pattern));
  }

  private digestOf(path: string): FileDigest {
    const digest = this.digests.get(path) ?? hashContent(this.project.files, this.project.confinedPath(path));
    this.digests.set(path, digest);
    return digest;
  }
}

export function hashesOf(files: readonly CapturedFile[]): Fingerprint {
  return fingerprintOf(files.map(({ path, hash }) => [path, hash]));
}

function isExclusion(pattern: string): boolean {
  return pattern.startsWith("!");
}

/** Every replay rewrites the ledger, so a proof that held it would always drift. */
function isLedger(path: string): boolean {
  return path.startsWith(`${proofKind.folder}/`) || path === logFile || path === attributesFile;
}
