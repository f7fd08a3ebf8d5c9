import { attributesFile, logFile } from "../host/audit-log.js";
import { FileTree } from "../host/file-tree.js";
import { type FileDigest, hashContent } from "../host/hashes.js";
import { spelledOnDisk } from "../host/project-folder.js";
import { type Fingerprint, fingerprintOf } from "../model/fingerprint.js";
import { compareText } from "../model/location.js";
import { stampSuffix } from "../model/results.js";
import type { Project } from "../project/project.js";
import type { CapturedArtifacts, CapturedFile } from "./store.js";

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
];

/** Finds and hashes artifacts. What it has hashed it remembers, so it serves only until the next command runs. */
export class ArtifactReader {
  private readonly digests = new Map<string, FileDigest>();

  constructor(private readonly project: Project) {}

  /** The files that the patterns name now, and those that were captured and are still there. */
  read(patterns: readonly string[], baseline?: CapturedArtifacts | null): Artifacts {
    const { project } = this;
    const captured = baseline?.file_artifacts ?? [];
    // In version 1 of globs, the `**/` that opens an alternative stands for one folder or more.
    const asCaptured = (pattern: string): string =>
      baseline && baseline.glob_version === undefined ? pattern.replace(/(?<=[{,(|])\*\*\//g, "*/**/") : pattern;
    const excluded = patterns.filter(isExclusion).map((pattern) => asCaptured(this.fromRoot(pattern.slice(1))));
    // Against a capture, what can no longer be read shows as missing.
    const tree = captured.length > 0 ? new FileTree() : project.files.tree();
    const paths = new Map<string, string>();
    // Exclusions alone take files out of nothing.
    const unmatched = patterns.every(isExclusion) ? [...patterns] : [];
    for (const pattern of patterns.filter((each) => !isExclusion(each))) {
      const matches = this.expand(tree, asCaptured(pattern), excluded).filter((path) => !isLedger(path));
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
    return tree
      .glob([named], project.root, [...litter, ...excluded])
      .filter((path) => !this.isStamp(path))
      .map((path) => project.fromRoot(path));
  }

  /** A stamp lies beside its report. Any other file of such a name is the project's own. */
  private isStamp(path: string): boolean {
    return path.endsWith(stampSuffix) && this.project.files.kind(path.slice(0, -stampSuffix.length)) === "file";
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

/** Every replay, approval and attestation rewrites the ledger, so a proof that held it would always drift. */
function isLedger(path: string): boolean {
  return (
    /^\.verification\/(?:proofs|approvals|attestations)\//.test(path) || path === logFile || path === attributesFile
  );
}
