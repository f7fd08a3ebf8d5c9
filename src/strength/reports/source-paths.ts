import { isAbsolute, posix } from "node:path";
import { foldersFrom } from "../../host/project-folder.js";
import { groupBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic, inputError } from "../../model/diagnostic.js";
import type { Project } from "../../project/project.js";

/** Finds the project's files behind the paths in one report, which may come from another machine. */
export class SourcePaths {
  private readonly byName: ReadonlyMap<string, readonly string[]>;
  /** Where a relative path may start, nearest to the report first. */
  private readonly bases: readonly string[];
  private goModules?: (readonly [module: string, folder: string])[];

  static async of(project: Project, report: string, stated: readonly string[] = []): Promise<SourcePaths> {
    return new SourcePaths(project, report, stated, await project.inputs.paths());
  }

  /** `stated` are the folders in which the report says that its paths start. */
  private constructor(
    private readonly project: Project,
    private readonly report: string,
    private readonly stated: readonly string[],
    paths: readonly string[],
  ) {
    this.byName = groupBy(paths, (path) => posix.basename(path).normalize());
    const above = foldersFrom(report).slice(1);
    this.bases = [...above.slice(0, Math.max(0, above.indexOf(project.root))), project.root];
  }

  /** From the project root. Nothing if no file fits, or several do. */
  find(written: string): string | undefined {
    const path = portable(written);
    const namesakes = this.byName.get(posix.basename(path)) ?? [];
    if (namesakes.length === 0 || `/${path}`.includes("/node_modules/")) return undefined;
    const whole = isAbsoluteSomewhere(path) ? [path] : this.stated.map((folder) => posix.join(portable(folder), path));
    const local = isAbsoluteSomewhere(path) ? [] : this.bases.map((base) => `${base}/${path}`);
    const readings = [...whole, ...this.inGoModules(path), ...local].map((each) =>
      this.project.fromRoot(this.project.path(each)),
    );
    for (const reading of readings) {
      const exact = namesakes.find((file) => file.normalize() === reading.normalize());
      if (exact) return exact;
    }
    if (isAbsolute(path) && this.project.contains(path)) return undefined;

    // A path from elsewhere ends in the file's, the longest of them. One from a source folder is the end of the file's.
    const ends = namesakes.filter((file) => whole.some((each) => each.endsWith(`/${file.normalize()}`)));
    if (ends.length > 0) return ends.reduce((longest, file) => (file.length > longest.length ? file : longest));
    const longer = namesakes.filter((file) => file.normalize().endsWith(`/${path.replace(/^(?:\.\.\/)+/, "")}`));
    return longer.length === 1 ? longer[0] : undefined;
  }

  /** The entries that are about a file of the project, by its path. With none, the report is refused. */
  match<Entry>(entries: readonly (readonly [written: string, entry: Entry])[]): {
    matched: [file: string, entry: Entry][];
    warnings: Diagnostic[];
  } {
    const place = { file: this.project.files.shown(this.report) };
    const found = new Map([...new Set(entries.map(([written]) => written))].map((each) => [each, this.find(each)]));
    const paths = [...found].flatMap(([written, file]) => (file === undefined ? [written] : []));
    if (paths.length === found.size) throw inputError("report-matches-no-source", { paths }, place);
    const matched = entries.flatMap(([written, entry]): [string, Entry][] => {
      const file = found.get(written);
      return file === undefined ? [] : [[file, entry]];
    });
    return { matched, warnings: paths.length > 0 ? [diagnostic("report-paths-unmatched", { paths }, place)] : [] };
  }

  /** Go names a file by its module's path. */
  private inGoModules(path: string): string[] {
    if (!path.endsWith(".go")) return [];
    this.goModules ??= (this.byName.get("go.mod") ?? []).map((manifest) => {
      const text = this.project.files.readText(this.project.path(manifest), "go.mod file");
      return [`${/^module\s+"?([^\s"]+)/m.exec(text)?.[1]}/`, posix.dirname(manifest)];
    });
    return this.goModules
      .filter(([module]) => path.startsWith(module))
      .map(([module, folder]) => posix.join(folder, path.slice(module.length)));
  }
}

function portable(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/")).normalize();
}

function isAbsoluteSomewhere(path: string): boolean {
  return /^(?:\/|[a-z]:\/)/i.test(path);
}
