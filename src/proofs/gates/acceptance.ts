import * as z from "zod/mini";
import { fileState } from "../../host/files.js";
import { spelledOnDisk } from "../../host/project-folder.js";
import { describeIssue } from "../../host/settings.js";
import { describeChanges } from "../../model/fingerprint.js";
import { parseJson } from "../../model/json.js";
import { limits } from "../../model/limits.js";
import type { TestReport } from "../../model/results.js";
import { counted, listed } from "../../model/wording.js";
import type { Project } from "../../project/project.js";
import { changesSinceStamp, readReportFile } from "../../results/index.js";
import type { CapturedGate } from "../store.js";
import type { GateOutcome, PlanGate } from "./gate.js";

/** `acceptance`: a mutation report, or a test report of any format. */
export async function checkAcceptance(project: Project, pathFromRoot: string): Promise<GateOutcome> {
  const { files } = project;
  const path = project.confinedPath(spelledOnDisk(project, pathFromRoot));
  const mutation = mutationOutcome(files.readText(path, "acceptance report", limits.reportBytes), files.shown(path));
  return mutation ?? testReportOutcome((await readReportFile(project, path)).report);
}

/** Which commands wrote which acceptance reports, so that one left from an earlier run cannot pass for this run's. */
export class ReportWriters {
  private readonly paths: readonly string[];
  private readonly written = new Map<string, ReadonlySet<string>>();

  constructor(
    private readonly project: Project,
    gates: readonly PlanGate[],
  ) {
    this.paths = [...new Set(gates.flatMap((gate) => (gate.kind === "acceptance" ? [gate.path] : [])))];
  }

  async watch(command: string, run: () => Promise<GateOutcome>): Promise<GateOutcome> {
    const before = this.paths.map((path) => this.stateOf(path));
    const outcome = await run();
    this.written.set(command, new Set(this.paths.filter((path, at) => this.stateOf(path) !== before[at])));
    return outcome;
  }

  /** The outcome of the gate `at` in a plan that has run, or a failure if its report is from before that run. */
  unlessLeftOver(outcome: GateOutcome, plan: readonly PlanGate[], at: number, captured?: CapturedGate): GateOutcome {
    const gate = plan[at];
    if (gate?.kind !== "acceptance" || !plan.some(({ kind }) => kind === "command")) return outcome;
    const writes = (other: PlanGate): boolean =>
      other.kind === "command" && Boolean(this.written.get(other.command)?.has(gate.path));
    const earlier = plan.slice(0, at);
    if (earlier.some(writes)) return { ...outcome, reportWritten: true };
    // A capture that does not say who wrote its report may rest on one that is committed.
    const unrecorded = captured?.status === "pass" && captured.report_written === undefined;
    const fails = (reason: string): GateOutcome => ({
      ...outcome,
      reportWritten: false,
      ...(outcome.status === "pass" && { status: "fail", reason, details: undefined }),
    });
    if (unrecorded) return outcome;
    if (plan.some(writes))
      return fails("the report is from an earlier run; put this gate after the one that writes it");
    if (!earlier.some(({ kind }) => kind === "command")) return { ...outcome, reportWritten: false };
    return fails("no command before this gate wrote the report; if none is meant to, put this gate before them");
  }

  /** A report that the plan did not write may have a stamp, which says whether it is about this code. */
  async unlessStale(outcome: GateOutcome, gate: PlanGate | undefined): Promise<GateOutcome> {
    if (gate?.kind !== "acceptance" || outcome.status !== "pass" || outcome.reportWritten) return outcome;
    const { project } = this;
    const changes = await changesSinceStamp(project, project.path(spelledOnDisk(project, gate.path)));
    if (changes.length === 0) return outcome;
    const reason = `the report is stale: ${describeChanges(changes)}; run its tests again`;
    return { ...outcome, status: "fail", reason, details: undefined };
  }

  private stateOf(pathFromRoot: string): string | undefined {
    const path = this.project.path(spelledOnDisk(this.project, pathFromRoot));
    return this.project.files.kind(path) && fileState(path);
  }
}

/** An acceptance report holds when it has results, all of them passed and nothing broke around them. */
export function testReportOutcome({ results, runErrors }: Pick<TestReport, "results" | "runErrors">): GateOutcome {
  const named = (wanted: "fail" | "skip"): string[] =>
    results.filter(({ status }) => status === wanted).map(({ suite, name }) => (suite ? `${suite} > ${name}` : name));
  const [failed, skipped] = [named("fail"), named("skip")];
  const faults = [
    ...(failed.length > 0 ? [`${counted(failed.length, "test")} failed`] : []),
    ...(skipped.length > 0 ? [`${counted(skipped.length, "test")} skipped`] : []),
    ...(runErrors.length > 0 ? [`${counted(runErrors.length, "error")} outside any test`] : []),
  ];
  if (faults.length === 0) {
    return results.length > 0 ? { status: "pass" } : { status: "fail", reason: "the report has no results" };
  }
  const details = [
    ...failed.map((name) => `failed: ${name}`),
    ...skipped.map((name) => `skipped: ${name}`),
    ...runErrors.map(({ message }) => `error: ${message.split("\n", 1)}`),
  ].sort();
  return { status: "fail", reason: listed(faults), details, identity: details.join("\n") };
}

/** The part of the mutation-testing-elements format that a summary needs. */
const mutant = z.object({
  status: z.enum(["Killed", "Timeout", "Survived", "NoCoverage", "CompileError", "RuntimeError", "Ignored", "Pending"]),
  mutatorName: z.optional(z.string()),
  location: z.optional(z.object({ start: z.object({ line: z.number(), column: z.number() }) })),
});
const report = z.object({ files: z.record(z.string(), z.object({ mutants: z.array(mutant) })) });

type Mutant = z.output<typeof mutant> & { readonly file: string };

/** How a mutation report came out on its own. Nothing if the text is some other kind of report. */
export function mutationOutcome(text: string, file: string): GateOutcome | undefined {
  if (!/"files"\s*:\s*\{\s*\}|"mutants"\s*:\s*\[/.test(text)) return undefined;
  const value = parseJson(text, "mutation report", file);
  if (!z.safeParse(z.object({ files: z.object({}) }), value).success) return undefined;
  const parsed = z.safeParse(report, value, { reportInput: true });
  if (!parsed.success) {
    return { status: "fail", reason: `in the mutation report, ${parsed.error.issues.slice(0, 1).map(describeIssue)}` };
  }
  return summarise(
    Object.entries(parsed.data.files).flatMap(([file, { mutants }]) => mutants.map((each) => ({ ...each, file }))),
  );
}

function summarise(mutants: readonly Mutant[]): GateOutcome {
  const having = (...statuses: Mutant["status"][]): Mutant[] =>
    mutants.filter(({ status }) => statuses.includes(status));
  // A mutant that no test reaches has survived; otherwise deleting tests would improve the figure.
  const survivors = having("Survived", "NoCoverage");
  const mutation = {
    total: mutants.length,
    killed: having("Killed", "Timeout").length,
    survived: survivors.length,
    errors: having("CompileError", "RuntimeError").length,
  };
  const pending = having("Pending").length;
  if (pending > 0) return { status: "fail", mutation, reason: `${counted(pending, "mutant")} not yet tested` };
  if (mutation.killed + mutation.survived === 0) return { status: "fail", mutation, reason: "no mutant was tested" };
  const details = survivors.map(describeSurvivor).sort();
  return { status: "pass", mutation, details, identity: details.join("\n") };
}

function describeSurvivor({ file, location, mutatorName = "a mutant" }: Mutant): string {
  return `${file}${location ? `:${location.start.line}:${location.start.column}` : ""}: ${mutatorName} survived`;
}
