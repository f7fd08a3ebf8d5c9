import { join } from "node:path";
import { runWorker } from "../../host/commands.js";
import { bundledPath } from "../../host/package.js";
import { removingAfterwards, withScratchFolder } from "../../host/scratch.js";
import { inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import { endOfOutput, plainOutput } from "../../output/text.js";
import type { Project } from "../../project/project.js";
import { type MutationDocument, readMutationDocument } from "../reports/mutation-format.js";
import type { Span } from "../subjects.js";
import { findStryker, type Installation } from "./installation.js";

export interface Job {
  readonly core: string;
  readonly options: object;
}

/** What Stryker means to try, once it has run the tests unchanged. Its paths are absolute. */
export interface Plan {
  readonly kind: "planned";
  readonly tests: readonly { readonly id: string; readonly name: string; readonly path?: string }[];
  readonly mutants: readonly { readonly path: string; readonly lines: Span; readonly coveredBy: readonly string[] }[];
}

export type News = Plan | { readonly kind: "tested" };

/** By file from the project root, the lines to mutate. */
export type LinesToMutate = ReadonlyMap<string, readonly Span[]>;

/** Runs the project's Stryker in a process of its own, on a copy of the project in `.loom/`. */
export class Stryker {
  private readonly installation: Installation;

  constructor(
    private readonly project: Project,
    private readonly concurrency?: number,
  ) {
    this.installation = findStryker(project);
  }

  /** Which tests reach which mutants. It stops before any mutant is tried. */
  async plan(scope: LinesToMutate): Promise<Plan | undefined> {
    this.project.progress("Finding the code that the tests run");
    const stop = new AbortController();
    let plan: Plan | undefined;
    await this.run(scope, { incremental: false, reporters: ["throughline"] }, stop.signal, (news) => {
      if (news.kind === "planned") plan = news;
      stop.abort();
    });
    return plan;
  }

  /** Nothing, if no test imports the code. Stryker takes from `earlier` what its incremental mode finds unchanged. */
  mutate(scope: LinesToMutate, earlier?: MutationDocument): Promise<MutationDocument | undefined> {
    this.project.progress("Running the tests unchanged");
    let [tested, total] = [0, 0];
    return withScratchFolder(async (scratch) => {
      const [incrementalFile, fileName] = [scratch.absolute("earlier.json"), scratch.absolute("report.json")];
      if (earlier) scratch.write(incrementalFile, JSON.stringify(earlier), { durable: false });
      const options = {
        incremental: true,
        incrementalFile,
        reporters: ["throughline", "json"],
        jsonReporter: { fileName },
      };
      await this.run(scope, options, undefined, (news) => {
        if (news.kind === "planned") total = news.mutants.length;
        else tested++;
        this.project.progress(`Tried ${tested} of ${total} mutants`);
      });
      return scratch.kind(fileName) && readMutationDocument(scratch, fileName);
    });
  }

  private async run(
    scope: LinesToMutate,
    own: object,
    stop: AbortSignal | undefined,
    hear: (news: News) => void,
  ): Promise<void> {
    const { project, installation } = this;
    // These overrule the project's Stryker configuration. All else in it holds.
    const options = {
      ...installation.options,
      ...own,
      mutate: patternsOf(scope),
      concurrency: this.concurrency,
      appendPlugins: [...installation.plugins, bundledPath("stryker-reporter.worker.js")],
      disableBail: true,
      coverageAnalysis: "perTest",
      inPlace: false,
      tempDirName: ".loom",
      cleanTempDir: "always",
      allowEmpty: true,
      dryRunOnly: false,
      thresholds: { break: null },
      logLevel: "warn",
      fileLogLevel: "off",
    };
    const others = new Set(this.sandboxes());
    const { ok, ending, output } = await removingAfterwards(
      () => this.sandboxes().filter((path) => !others.has(path)),
      () =>
        runWorker(project, "stryker", [], {
          timeoutSeconds: project.configuration.timeouts?.mutationSeconds ?? limits.mutationSeconds,
          signal: stop,
          channel: {
            input: { core: installation.core, options: JSON.parse(JSON.stringify(options)) } satisfies Job,
            onMessage: (message) => {
              const { throughline: news }: { throughline?: News } = Object(message);
              if (news) hear(news);
            },
          },
        }),
    );
    if (ok || stop?.aborted) return;
    // Stack frames, and the time, process and logger before each message.
    const said = plainOutput(output).replace(/^\s+at .*$|^[\d:]{8} \(\d+\) \w+ \w+ /gm, "");
    throw inputError("stryker-failed", { ending, output: endOfOutput(said) });
  }

  /** Stryker's copies of the project. It removes its own, unless it is ended from outside. */
  private sandboxes(): string[] {
    const { files, root } = this.project;
    const folder = join(root, ".loom");
    const names = files.kind(folder) === "folder" ? files.list(folder, "folder") : [];
    return names.filter((name) => name.startsWith("sandbox-")).map((name) => join(folder, name));
  }
}

/** Stryker takes globs, so a name such as `[id].ts` has its special characters each put in brackets. */
function patternsOf(scope: LinesToMutate): string[] {
  return [...scope].flatMap(([file, spans]) => {
    const glob = file.replace(/[*?[({]/g, "[$&]").replace(/^!/, "./!");
    return spans.map(([first, last]) => (Number.isFinite(last) ? `${glob}:${first}-${last}` : glob));
  });
}
