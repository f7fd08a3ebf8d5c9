import { posix } from "node:path";
import { foldersFrom } from "../host/project-folder.js";
import { groupBy } from "../model/collections.js";
import type { Origin, ReportAdapter, TestReport, TestResult } from "../model/results.js";
import type { Project } from "../project/project.js";

const manifest =
  /^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|(?:pytest|tox)\.ini|requirements.*\.txt|Pipfile|go\.mod|pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|Cargo\.toml|composer\.json|Gemfile|.*\.[cf]sproj)$/;

/** These place a failure where it was thrown, which may be a helper that many tests share. */
const placedAtThrow: ReadonlySet<ReportAdapter> = new Set(["playwright", "tap", "trx", "results"]);
const namedLikeTest = /[._](?:test|spec)\.\w+$/;

/** Says where the test behind a result is. Few results are asked about, so nothing is looked up before then. */
export class Origins {
  private readonly packages = new Map<string, string>();
  private sources?: Map<TestResult, { readonly format: ReportAdapter; readonly path: string }>;
  private filesByName?: Map<string, string[]>;

  constructor(
    private readonly project: Project,
    private readonly reports: readonly TestReport[],
  ) {}

  of(result: TestResult): Origin {
    const { project } = this;
    const { format = "results", path = project.root } = this.sourceOf(result) ?? {};
    const origin = { report: project.fromRoot(path), package: this.packageAround(path) };
    const file = result.location && project.fromRoot(result.location.file);
    const mayBeHelper = result.status === "fail" && placedAtThrow.has(format) && !namedLikeTest.test(file ?? "");
    if (file === undefined || mayBeHelper) return { ...origin, files: [] };
    return { ...origin, given: file, files: project.files.kind(project.path(file)) ? [file] : this.endingIn(file) };
  }

  private sourceOf(result: TestResult): { readonly format: ReportAdapter; readonly path: string } | undefined {
    this.sources ??= new Map(
      this.reports.flatMap(({ format, files }) =>
        files.flatMap(({ path, results }) => results.map((each) => [each, { format, path }] as const)),
      ),
    );
    return this.sources.get(result);
  }

  private packageAround(report: string): string {
    const { project } = this;
    const known = this.packages.get(report);
    if (known !== undefined) return known;
    const above = foldersFrom(report).slice(1);
    const folder = above
      .slice(0, Math.max(0, above.indexOf(project.root)))
      .find((each) => project.files.list(each, "folder").some((name) => manifest.test(name)));
    const found = project.fromRoot(folder ?? project.root);
    this.packages.set(report, found);
    return found;
  }

  /** A runner writes paths from its own package, which a report that was put elsewhere does not name. */
  private endingIn(path: string): string[] {
    const { project } = this;
    this.filesByName ??= groupBy(
      project.files.search(["**"], project.root, ["**/.*/**"]).map((file) => project.fromRoot(file).normalize()),
      (file) => posix.basename(file),
    );
    const end = `/${path.normalize()}`;
    return this.filesByName.get(posix.basename(end))?.filter((file) => `/${file}`.endsWith(end)) ?? [];
  }
}
