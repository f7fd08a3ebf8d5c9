import { runProgram } from "../host/commands.js";
import { bundledPath } from "../host/package.js";
import { InputError, inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import { endOfOutput } from "../output/text.js";
import type { Project } from "../project/project.js";
import { failure, overdue } from "./failure.js";
import type { SpecInputs } from "./inputs.js";
import type { Envelope, Job, Progress, RunningStep } from "./protocol.js";
import type { ExampleRun } from "./report.js";
import type { Selection } from "./selection.js";
import type { Survey } from "./suite.js";

/** How long past a step's limit its process has to say so itself, before it is taken to be stuck in a loop. */
const graceSeconds = 2;
/** After so many examples have taken their process down, the rest are left unrun. */
const mostRestarts = 5;
/** Just under the longest delay that a timer accepts. Each phase has its own limit. */
const noOverallLimit = 2_000_000;

export interface Supervised {
  readonly survey: Survey;
  readonly runs: ReadonlyMap<number, ExampleRun>;
}

/**
 * Runs the examples in a process of their own. Each run so sees the code as it is now, and nothing that a step prints,
 * leaves running or loops in can reach the caller.
 */
export async function supervise(
  project: Project,
  inputs: SpecInputs,
  selection: Selection,
  onOutput?: (chunk: Buffer) => void,
): Promise<Supervised> {
  const runs = new Map<number, ExampleRun>();
  for (let from = 0, restarts = 0; ; restarts++) {
    const job = { cwd: project.files.cwd, root: project.root, inputs, selection, from };
    const { survey, stoppedAt } = await new Shift(project, runs).work(job, onOutput);
    if (stoppedAt === undefined || restarts === mostRestarts) return { survey, runs };
    from = stoppedAt + 1;
  }
}

/** The life of one process. */
class Shift {
  private readonly stop: AbortController = new AbortController();
  private watchdog?: NodeJS.Timeout;
  private loading?: string;
  private survey?: Survey;
  private step?: RunningStep;
  private finished = false;
  private error?: unknown;

  constructor(
    private readonly project: Project,
    private readonly runs: Map<number, ExampleRun>,
  ) {}

  async work(job: Job, onOutput?: (chunk: Buffer) => void): Promise<{ survey: Survey; stoppedAt?: number }> {
    const { project } = this;
    const loadSeconds = project.configuration.timeouts?.commandSeconds ?? limits.commandSeconds;
    this.allow(loadSeconds);
    const { ending, output } = await runProgram(process.execPath, [bundledPath("specs.worker.js")], {
      cwd: project.root,
      timeoutSeconds: noOverallLimit,
      signal: this.stop.signal,
      onOutput,
      channel: { input: job, onMessage: (message) => this.hear((message as Envelope | null)?.throughline) },
    });
    clearTimeout(this.watchdog);
    const { survey, step, loading } = this;
    const hung = this.stop.signal.aborted;
    if (this.error) throw this.error;
    if (survey && this.finished) return { survey };
    if (survey && step) {
      const cause = hung ? overdue(step.seconds) : `did not finish, because its process ${ending}.`;
      const failures = [failure("step-failed", { sentence: step.sentence, cause }, step.position)];
      this.runs.set(step.index, { status: "fail", durationMs: hung ? step.seconds * 1000 : 0, steps: [], failures });
      return { survey, stoppedAt: step.index };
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
      case "surveyed":
        this.survey = progress.survey;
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
