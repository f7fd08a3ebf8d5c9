import { runWorker } from "../../host/commands.js";
import { plugAndPlayFlags } from "../../host/plug-and-play.js";
import { limits } from "../../model/limits.js";
import type { DriverVerdict } from "../../model/obligations.js";
import { endOfOutput } from "../../output/text.js";
import type { Project } from "../../project/project.js";
import { outOfTime, type Undecided } from "../engines/engine.js";
import { condensed } from "../engines/external.js";
import { type Obligation, type PortableObligation, packed } from "../obligation.js";

export interface DriverJob {
  readonly root: string;
  /** Absolute. */
  readonly driver: string;
  readonly obligation: PortableObligation;
}

export interface DriverRun {
  readonly outcome: DriverVerdict | Undecided;
  /** The project's modules that were loaded, by their absolute paths. */
  readonly loaded: readonly string[];
  /** The driver's own `inputs`. */
  readonly globs: readonly string[];
}

export type DriverProgress =
  | { readonly kind: "loading" | "exploring" }
  /** Without an action, one run ends and the next starts. */
  | { readonly kind: "calling"; readonly action?: string }
  | ({ readonly kind: "finished" } & DriverRun);

/** Runs a driver in a process of its own, so that nothing that the code prints, leaves running or loops in reaches us. */
export async function runDriver(
  project: Project,
  driver: string,
  obligation: Obligation,
  seconds: number,
): Promise<DriverRun> {
  const { stepSeconds = 5, commandSeconds = limits.commandSeconds } = project.configuration.timeouts ?? {};
  const stop = new AbortController();
  const end = (): void => stop.abort();
  let watchdog = setTimeout(end, seconds * 1000);
  let last = { kind: "exploring" } as DriverProgress;
  let run: string[] = [];
  const hear = (progress: DriverProgress | undefined): void => {
    if (!progress) return;
    last = progress;
    if (progress.kind === "calling" && progress.action === undefined) run = [];
    else if (progress.kind === "calling") run.push(progress.action ?? "");
    clearTimeout(watchdog);
    watchdog = setTimeout(end, (progress.kind === "calling" ? stepSeconds : seconds) * 1000);
  };

  const input: DriverJob = { root: project.root, driver, obligation: packed(obligation) };
  const { ending, output } = await runWorker(project, "driver", plugAndPlayFlags(project) ?? [], {
    timeoutSeconds: commandSeconds,
    signal: stop.signal,
    // The user's code shares the channel, and may send messages of its own.
    channel: { input, onMessage: (message) => hear((message as { throughline?: DriverProgress } | null)?.throughline) },
  }).finally(() => clearTimeout(watchdog));
  if (last.kind === "finished") return last;

  const hung = stop.signal.aborted;
  if (hung && last.kind === "exploring") return { outcome: outOfTime(seconds), loaded: [], globs: [] };
  const where = last.kind === "calling" ? placeIn(run) : "while loading";
  const limit = last.kind === "calling" ? `${stepSeconds} s, which timeouts.stepSeconds raises` : `${seconds} s`;
  const said = condensed(/^\w*Error\b.*/m.exec(output)?.[0] ?? endOfOutput(output, 3));
  const detail = hung
    ? `The driver hung ${where}: it gave no answer within ${limit}.`
    : `The driver's process ${ending} ${where}${said && ` (${said})`}.`;
  return { outcome: { status: "error", detail }, loaded: [], globs: [] };
}

function placeIn(run: readonly string[]): string {
  if (run.length === 0) return "in start, stop or the first observe";
  const shown = run.length > 10 ? ["…", ...run.slice(-10)] : run;
  return `at step ${run.length} of the run ${shown.join(", ")}`;
}
