import { runWorker } from "../../host/commands.js";
import { plugAndPlayFlags } from "../../host/plug-and-play.js";
import { type Diagnostic, InputError, inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import { endOfOutput } from "../../output/text.js";
import type { Project } from "../../project/project.js";
import type { Filter, SpecInputs } from "../inputs.js";
import { type ExampleRun, failure, overdue, type Position } from "../report.js";
import type { Outline } from "../suite.js";

/** What the process that runs the steps is started with. */
export interface Job {
  readonly cwd: string;
  readonly root: string;
  readonly inputs: SpecInputs;
  readonly filter: Filter;
  /** The index to begin at, after an example took an earlier process down. */
  readonly from: number;
}

interface RunningStep {
  readonly index: number;
  readonly sentence: string;
  readonly position: Position;
  readonly seconds: number;
}

export type Progress =
  | { readonly kind: "loading"; readonly path: string }
  | { readonly kind: "refused"; readonly diagnostics: readonly Diagnostic[] }
  | { readonly kind: "faulted"; readonly error: unknown }
  | { readonly kind: "outlined"; readonly outline: Outline }
  | { readonly kind: "step"; readonly step: RunningStep }
  | { readonly kind: "ran"; readonly index: number; readonly run: ExampleRun }
  | { readonly kind: "finished" };

/** The user's code shares the channel, and may send messages of its own. */
interface Envelope {
  readonly throughline?: Progress;
}

/** How long past a step's limit its process has to say so itself, before it is taken to be stuck in a loop. */
const graceSeconds = 2;
/** After so many examples have taken their process down, the rest are left unrun. */
const mostRestarts = 5;
/** Just under the longest delay that a timer accepts. Each phase has its own limit. */
const noOverallLimit = 2_000_000;

interface Supervised {
  readonly outline: Outline;
  readonly runs: ReadonlyMap<number, ExampleRun>;
}

/**
 * Runs the examples in a process of their own. Each run so sees the code as it is now, and nothing that a step prints,
 * leaves running or loops in can reach the caller.
 */
export async function supervise(
  project: Project,
  inputs: SpecInputs,
  filter: Filter,
  onOutput?: (chunk: Buffer) => void,
): Promise<Supervised> {
  const plugAndPlay = plugAndPlayFlags(project);
  try {
    return await runAll(project, { inputs, filter }, plugAndPlay ?? [], onOutput);
  } catch (error) {
    if (!plugAndPlay || !(error instanceof InputError) || !error.message.includes('"exports"')) throw error;
    // There jiti finds a package only as `require` would, and so misses one that can only be imported. The condition
    // also changes what `require` gives to other packages, so it is not set unless it is needed.
    return runAll(project, { inputs, filter }, [...plugAndPlay, "--conditions=import"], onOutput);
  }
}

async function runAll(
  project: Project,
  { inputs, filter }: Pick<Job, "inputs" | "filter">,
  nodeFlags: readonly string[],
  onOutput?: (chunk: Buffer) => void,
): Promise<Supervised> {
  const runs = new Map<number, ExampleRun>();
  for (let from = 0, restarts = 0; ; restarts++) {
    const job = { cwd: project.files.cwd, root: project.root, inputs, filter, from };
    const { outline, stoppedAt } = await new StepsProcess(project, runs).work(job, nodeFlags, onOutput);
    if (stoppedAt === undefined || restarts === mostRestarts) return { outline, runs };
    from = stoppedAt + 1;
  }
}

/** The life of one process. */
class StepsProcess {
  private readonly stop: AbortController = new AbortController();
  private watchdog?: NodeJS.Timeout;
  private loading?: string;
  private outline?: Outline;
  private step?: RunningStep;
  private finished = false;
  private error?: unknown;

  constructor(
    private readonly project: Project,
    private readonly runs: Map<number, ExampleRun>,
  ) {}

  async work(
    job: Job,
    nodeFlags: readonly string[],
    onOutput?: (chunk: Buffer) => void,
  ): Promise<{ outline: Outline; stoppedAt?: number }> {
    const { project } = this;
    const loadSeconds = project.configuration.timeouts?.commandSeconds ?? limits.commandSeconds;
    this.allow(loadSeconds);
    const { ending, output } = await runWorker(project, "specs", nodeFlags, {
      timeoutSeconds: noOverallLimit,
      signal: this.stop.signal,
      onOutput,
      channel: { input: job, onMessage: (message) => this.hear((message as Envelope | null)?.throughline) },
    }).finally(() => clearTimeout(this.watchdog));
    const { outline, step, loading } = this;
    const hung = this.stop.signal.aborted;
    if (this.error) throw this.error;
    if (outline && this.finished) return { outline };
    if (outline && step) {
      const cause = hung ? overdue(step.seconds) : `did not finish, because its process ${ending}.`;
      const failures = [failure("step-failed", { sentence: step.sentence, cause }, step.position)];
      this.runs.set(step.index, { status: "fail", durationMs: hung ? step.seconds * 1000 : 0, steps: [], failures });
      return { outline, stoppedAt: step.index };
    }
    const cause = hung ? `they were still loading after ${loadSeconds} s.` : `their process ${ending}.`;
    const place = loading === undefined ? undefined : { file: project.files.shown(loading) };
    throw inputError(
      "unloadable-steps",
      { cause: onOutput ? cause : `${cause}\n${endOfOutput(output)}`.trim() },
      place,
    );
  }

  private hear(progress: Progress | undefined): void {
    switch (progress?.kind) {
      case "loading":
        this.loading = progress.path;
        break;
      case "refused":
        this.error = new InputError(this.project.files.withSourceLines(progress.diagnostics));
        break;
      case "faulted":
        this.error = progress.error;
        break;
      case "outlined":
        this.outline = progress.outline;
        break;
      case "step":
        this.step = progress.step;
        this.allow(progress.step.seconds + graceSeconds);
        break;
      case "ran":
        this.runs.set(progress.index, progress.run);
        break;
      case "finished":
        this.finished = true;
        this.allow(graceSeconds);
    }
  }

  private allow(seconds: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.stop.abort(), seconds * 1000);
  }
}
