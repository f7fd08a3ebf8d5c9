import { isAbsolute } from "node:path";
import { isSourceCode } from "../codebase/languages.js";
import { CacheEntry, KnownHashes } from "../host/cache.js";
import { type Checkout, checkoutOf } from "../host/git.js";
import { unignoredFiles } from "../host/gitignore.js";
import { hashContent } from "../host/hashes.js";
import type { ProjectFolder } from "../host/project-folder.js";
import { reportFiles } from "../host/report-files.js";
import { inputError } from "../model/diagnostic.js";
import { changesBetween, type Fingerprint, fingerprintOf, type InputChange } from "../model/fingerprint.js";
import { globAmong, isNegation } from "../model/glob.js";
import type { ImportedSource } from "../model/requirements.js";
import { stampSuffix } from "../model/results.js";

const neverInput = /(?:^|\/)(?:\.loom|\.verification|node_modules)\//;
/** Specifications have checks of their own, and prose changes no result. */
const notByDefault = /\.(?:ddd|intent|md|markdown)$/i;

/**
 * The files that a run of the project's tests or steps rests on, by their paths from the root. They are those that
 * some globs name or, without globs, all that git does not ignore, less specifications, prose and reports.
 */
export class Inputs {
  private readonly otherReports = new Set<string>();
  private readonly specifications = new Set<string>();
  /** The paths of Doorstop's items without their numbers, by which one that was deleted is known too. */
  private readonly itemSeries = new Set<string>();
  private readonly hashes: KnownHashes;
  private listing?: { readonly commandsRun: number; readonly paths: Promise<string[]> };

  constructor(private readonly project: ProjectFolder) {
    this.hashes = new KnownHashes(project.root, new CacheEntry(project.root, "inputs", project.root));
  }

  /** Names reports that this run was given, besides the configured ones. */
  leaveOut(paths: readonly string[]): void {
    for (const path of paths) this.otherReports.add(this.project.fromRoot(path));
  }

  /**
   * Names the files that the model imports requirements from. A stamp is taken without the model and so lists them,
   * but a change to one is no change of an input, unless a glob asks for it.
   */
  treatAsSpecifications(sources: readonly ImportedSource[]): void {
    for (const { kind, files } of sources) {
      for (const path of files.map((file) => this.project.fromRoot(file).normalize())) {
        this.specifications.add(path);
        if (kind === "doorstop") this.itemSeries.add(seriesOf(path));
      }
    }
  }

  /** Which commit the project is at. What runs write does not make it dirty. */
  checkout(): Promise<Checkout> {
    const reports = [...this.reports()].filter((path) => !path.startsWith("../") && !isAbsolute(path));
    const written = ["**/.loom/**", `**/*${stampSuffix}`, ".verification/report.json", "**/node_modules/**"];
    const literally = (path: string): string => path.replace(/[\\*?[]/g, "\\$&");
    return checkoutOf(this.project.files, this.project.root, [...written, ...reports.map(literally)]);
  }

  /** Every report that is known, from the root. */
  private reports(): Set<string> {
    const { project } = this;
    const configured = (project.configuration.reports ?? []).flatMap((source) =>
      reportFiles(project.files, { ...source, base: project.root }),
    );
    return new Set([...this.otherReports, ...configured.map((path) => project.fromRoot(path))]);
  }

  async paths(globs?: readonly string[]): Promise<string[]> {
    const listed = await this.listed();
    return (globs ? this.matching(globs, listed) : listed).filter(this.mayBeInput(listed, globs));
  }

  async fingerprint(globs?: readonly string[]): Promise<Fingerprint> {
    return fingerprintOf(this.hashed(await this.paths(globs)));
  }

  /** What has changed since a fingerprint was taken. */
  async changesSince(taken: Fingerprint, globs?: readonly string[]): Promise<InputChange[]> {
    const mayBeInput = this.mayBeInput(await this.listed(), globs);
    const now = this.hashed(await this.paths(globs));
    const before = Object.keys(taken).filter(mayBeInput);
    // A file that is not listed may be there all the same: without git, one that is tracked though ignored.
    for (const [path, hash] of this.hashed(before.filter((path) => !now.has(path)))) now.set(path, hash);
    if (now.size === before.length && before.every((path) => now.get(path) === taken[path])) return [];
    return changesBetween(taken, fingerprintOf(now)).filter(
      ({ name }) =>
        mayBeInput(name) && (globs || !(this.specifications.has(name) || this.itemSeries.has(seriesOf(name)))),
    );
  }

  /**
   * The fingerprint for a run that began at `start`. The logs and snapshots that it wrote count as they are now.
   * Source that was edited meanwhile counts as it was, since the run may not have seen the edit.
   */
  async fingerprintAfterRun(start: Fingerprint, globs?: readonly string[]): Promise<Fingerprint> {
    this.listing = undefined;
    const source = Object.entries(start).filter(([path]) => isSourceCode(path) || /\.(?:h|hpp|kts)$/.test(path));
    return fingerprintOf(new Map([...Object.entries(await this.fingerprint(globs)), ...source]));
  }

  private listed(): Promise<string[]> {
    const { files, root, commandsRun } = this.project;
    if (this.listing?.commandsRun !== commandsRun) this.listing = { commandsRun, paths: unignoredFiles(files, root) };
    return this.listing.paths;
  }

  private mayBeInput(listed: readonly string[], globs?: readonly string[]): (path: string) => boolean {
    const { project } = this;
    const outputs = this.reports();
    for (const path of listed) if (path.endsWith(stampSuffix)) outputs.add(path.slice(0, -stampSuffix.length));
    if (project.configuration.baseline) outputs.add(project.fromRoot(project.path(project.configuration.baseline)));
    return (path) =>
      !(
        outputs.has(path) ||
        path.endsWith(stampSuffix) ||
        neverInput.test(path) ||
        (!globs && notByDefault.test(path))
      );
  }

  /** Only a glob that reaches nothing else takes in what git ignores, so that `src/**` is the same in every checkout. */
  private matching(globs: readonly string[], listed: readonly string[]): string[] {
    const { project } = this;
    const among = (pattern: string): string[] => {
      const glob = globAmong(pattern, listed);
      return listed.filter((path) => glob.selects(path));
    };
    const wanted = globs.filter((glob) => !isNegation(glob));
    const found = (wanted.length > 0 ? wanted : ["**"]).flatMap((glob) => {
      const unignored = among(glob);
      const paths =
        unignored.length > 0 ? unignored : project.files.glob([glob], project.root).map((it) => project.fromRoot(it));
      if (paths.length === 0) throw inputError("unmatched-inputs", { glob });
      return paths;
    });
    const unwanted = globs.filter(isNegation).map((glob) => globAmong(glob.slice(1), found));
    const paths = [...new Set(found)].filter((path) => !unwanted.some((glob) => glob.selects(path)));
    if (paths.length === 0) throw inputError("unmatched-inputs", { glob: globs.join(", ") });
    return paths;
  }

  /** A file is read only if its size or times differ from when it was last hashed. What is no file is left out. */
  private hashed(paths: readonly string[]): Map<string, string> {
    const { files, root } = this.project;
    const inputs = new Map<string, string>();
    for (const path of paths) {
      const absolute = `${root}/${path}`;
      const known = this.hashes.of(path);
      if (known === undefined && files.kind(absolute) !== "file") continue;
      inputs.set(path.normalize(), known ?? this.hashes.learn(path, () => hashContent(files, absolute, "input")).hash);
    }
    this.hashes.save();
    return inputs;
  }
}

function seriesOf(path: string): string {
  return path.replace(/\d+(?=\.\w+$)/, "\0");
}
