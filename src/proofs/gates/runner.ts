import { homedir, tmpdir } from "node:os";
import { runCommand } from "../../host/commands.js";
import { descendsFrom } from "../../host/git.js";
import { hashBytes, hashContent } from "../../host/hashes.js";
import { spelledOnDisk } from "../../host/project-folder.js";
import { type Diagnostic, InputError } from "../../model/diagnostic.js";
import { formatPlace } from "../../model/location.js";
import { nearestName } from "../../model/suggestion.js";
import { counted, quoted } from "../../model/wording.js";
import type { Project } from "../../project/project.js";
import { ArtifactReader, type Artifacts } from "../artifacts.js";
import type { Claim } from "../claim.js";
import type { MachineFolders } from "../output/normalise.js";
import { StreamRecorder, transcriptOf } from "../output/transcript.js";
import type { CapturedArtifacts } from "../store.js";
import { checkAcceptance, ReportWriters } from "./acceptance.js";
import { type GateOutcome, type PlanGate, parseGate, validateGate } from "./gate.js";

/** What is true of a plan's gates and artifacts right now. */
export interface PlanRun {
  /** In the order of the plan. */
  readonly gates: ReadonlyMap<string, GateOutcome>;
  readonly artifacts: Artifacts;
}

interface GateSettings {
  readonly head: string | null;
  /** The errors that `ddd validate` finds. */
  readonly validate: () => Promise<readonly Diagnostic[]>;
  /** The model has errors, so a plan may be only partly read. Every plan is then held to `validate_passes`. */
  readonly modelIsBroken: boolean;
  /** Those of the whole model, since a command that runs for one may write the report of another. */
  readonly claims: readonly Claim[];
}

/** Runs the plans of one capture or replay. A command, concern or validation that several share runs once. */
export class GateRunner {
  private readonly outcomes = new Map<string, Promise<GateOutcome>>();
  private readonly reports: ReportWriters;
  private artifacts: ArtifactReader;

  constructor(
    private readonly project: Project,
    private readonly settings: GateSettings,
  ) {
    this.artifacts = new ArtifactReader(project);
    this.reports = new ReportWriters(
      project,
      settings.claims.flatMap(({ proof_plan }) => proof_plan.map(parseGate)),
    );
  }

  /** Gates run in order, and artifacts are read last, since a gate may write them. */
  async run(claim: Claim, baseline?: CapturedArtifacts): Promise<PlanRun> {
    const { head, modelIsBroken } = this.settings;
    const gates = new Map<string, GateOutcome>();
    for (const text of new Set([...(modelIsBroken ? [validateGate] : []), ...claim.proof_plan])) {
      gates.set(text, await this.outcomeOf(parseGate(text), baseline ? baseline.commit_hash : head));
    }
    const plan = claim.proof_plan.map(parseGate);
    for (const [at, text] of claim.proof_plan.entries()) {
      const outcome = gates.get(text);
      const captured = baseline?.proof_plan_results.find(({ proof_gate }) => proof_gate === text);
      if (!outcome) continue;
      gates.set(
        text,
        await this.reports.unlessStale(this.reports.unlessLeftOver(outcome, plan, at, captured), plan[at]),
      );
    }
    return { gates, artifacts: this.artifacts.read(claim.artifact_patterns, baseline) };
  }

  private async outcomeOf(gate: PlanGate, commit: string | null): Promise<GateOutcome> {
    switch (gate.kind) {
      case "validate":
        return this.once("validate", () =>
          orUnusable("the model cannot be checked", async () => validation(await this.settings.validate())),
        );
      case "commit":
        return this.once(`commit ${commit}`, () => checkCommit(this.project.root, commit, this.settings.head));
      case "command": {
        const outcome = await this.once(`command ${gate.command}`, () => this.runCommand(gate.command));
        return gate.comparesOutput ? outcome : { ...outcome, transcript: undefined };
      }
      case "file":
        return checkFile(this.project, gate.path, gate.hash);
      case "concern":
        return this.once(`concern ${gate.name}`, () =>
          orUnusable("the concern cannot be checked", () => concern(this.project, gate.name)),
        );
      case "acceptance":
        return this.once(`report ${this.project.commandsRun} ${gate.path}`, () =>
          orUnusable("the report cannot be read", () => checkAcceptance(this.project, gate.path)),
        );
      case "unknown":
        return { status: "unknown", reason: gate.reason };
    }
  }

  /** A command may write any file, so what was read before it is read again. */
  private runCommand(command: string): Promise<GateOutcome> {
    this.artifacts = new ArtifactReader(this.project);
    return this.reports.watch(command, () => runGateCommand(this.project, command));
  }

  private once(key: string, decide: () => Promise<GateOutcome>): Promise<GateOutcome> {
    const outcome = this.outcomes.get(key) ?? decide();
    this.outcomes.set(key, outcome);
    return outcome;
  }
}

/** The paths that a plan names, all of which must be inside the project. */
export function pathsOf({ proof_plan, artifact_patterns }: Claim): string[] {
  return [...proof_plan.map(parseGate).flatMap((gate) => ("path" in gate ? [gate.path] : [])), ...artifact_patterns];
}

function validation(errors: readonly Diagnostic[]): GateOutcome {
  if (errors.length === 0) return { status: "pass", command: "ddd validate" };
  return { ...failure(`validation finds ${counted(errors.length, "error")}`, errors), command: "ddd validate" };
}

async function concern(project: Project, name: string): Promise<GateOutcome> {
  const { concernOutcomes } = await import("../../architecture/index.js");
  const { outcomes, report } = await concernOutcomes(project, [name], { run: true });
  const outcome = outcomes.get(name);
  if (!outcome) return noSuchConcern(project, name);
  if (outcome.status === "pass") return { status: "pass" };
  // The outcome tells only of the first fault, and a waiver for that must not cover the rest.
  const faults = [
    ...report.violations.map(({ message, ...location }) => ({ message, location })),
    ...report.obligations
      .filter(({ status }) => status !== "pass")
      .map(({ pattern, target, detail, location }) => ({ message: `${pattern} on ${target}: ${detail}`, location })),
  ];
  const told = faults.length > 0 ? faults : [{ message: outcome.message ?? name, location: outcome.location }];
  if (outcome.status === "fail") return failure("the concern does not hold", told);
  return { ...failure("the concern was not fully checked", told), status: "unknown" };
}

async function noSuchConcern(project: Project, name: string): Promise<GateOutcome> {
  const { intent } = await project.concerns();
  const meant = nearestName(
    name,
    intent.concerns.map((each) => each.name),
  );
  return { status: "fail", reason: `there is no such concern${meant ? `; did you mean ${quoted(meant)}?` : ""}` };
}

/** Input that one gate cannot use fails that gate, and the other proofs are still replayed. */
async function orUnusable(reason: string, check: () => Promise<GateOutcome>): Promise<GateOutcome> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof InputError) return failure(reason, error.diagnostics);
    throw error;
  }
}

function failure(reason: string, errors: readonly Pick<Diagnostic, "message" | "location">[]): GateOutcome {
  return {
    status: "fail",
    reason,
    details: errors.map(({ location, message }) => (location ? `${formatPlace(location)}: ${message}` : message)),
    // Without the places, which move with every edit above them.
    identity: errors.map(({ message }) => message).join("\n"),
  };
}

/** Vitest prints less when one of these says that a coding agent runs it, and an agent's capture must replay in CI. */
const agentMarkers: readonly string[] = [
  ...["AI_AGENT", "AUGMENT_AGENT", "CLAUDECODE", "CLAUDE_CODE", "CODEX_SANDBOX", "CODEX_THREAD_ID", "COPILOT_AGENT"],
  ...["COPILOT_CLI", "CURSOR_AGENT", "GEMINI_CLI", "GOOSE_PROVIDER", "JUNIE_DATA", "JUNIE_SHIM_PATH", "OPENCODE"],
  "REPL_ID",
];

const linesOfEvidence = 20;

async function runGateCommand(project: Project, command: string): Promise<GateOutcome> {
  const streams = { stdout: new StreamRecorder(), stderr: new StreamRecorder() };
  const { ok, ending } = await runCommand(project, command, {
    env: steadyEnvironment(),
    onOutput: (chunk, stream) => streams[stream].push(chunk),
  });
  const printed = [streams.stdout, streams.stderr].map((stream) => stream.lines(machineOf(project)));
  const transcript = transcriptOf(printed.flat());
  const ran = { command, transcript, outputHash: transcript.hash };
  if (ok) return { status: "pass", ...ran };
  const details = printed.flatMap((lines) => lines.slice(-linesOfEvidence));
  return { status: "fail", ...ran, reason: ending, details, identity: transcript.hash };
}

/** The same conditions whoever starts the command, and from whatever terminal. */
function steadyEnvironment(): Record<string, string> {
  const unmarked = agentMarkers.filter((name) => process.env[name]).map((name) => [name, ""]);
  return { ...Object.fromEntries(unmarked), COLUMNS: "80" };
}

function machineOf({ root, files }: Project): MachineFolders {
  return { roots: [root, files.real(root)], home: homedir(), temporary: tmpdir() };
}

/** `state_commit`. Either commit is null outside git, or before the first commit. */
async function checkCommit(root: string, recorded: string | null, head: string | null): Promise<GateOutcome> {
  if (head === null) return { status: "unknown", reason: "the project is not in a git repository that has a commit" };
  if (recorded === null) return { status: "unknown", reason: "it was captured with no commit to record" };
  const commit = `commit ${recorded.slice(0, 12)}`;
  switch (await descendsFrom(root, recorded)) {
    case "yes":
      return { status: "pass" };
    case "no":
      return { status: "fail", reason: `${commit} is not an ancestor of HEAD` };
    case "shallow":
      return { status: "unknown", reason: `this shallow clone does not reach ${commit}; run git fetch --unshallow` };
  }
}

/** `file_exists`, and with a hash `file_hash`: that of the file's bytes, or of its text with LF line ends. */
function checkFile(project: Project, pathFromRoot: string, expected?: string): GateOutcome {
  const { files } = project;
  const path = project.confinedPath(spelledOnDisk(project, pathFromRoot));
  const kind = files.kind(path);
  if (!kind) return { status: "fail", reason: "missing" };
  if (expected === undefined) return { status: "pass" };
  if (kind === "folder") return { status: "fail", reason: "it is a folder" };
  const { hash } = hashContent(files, path);
  if (hash === expected || hashBytes(files, path).hash === expected) return { status: "pass" };
  return { status: "fail", reason: "hash mismatch", details: [`it is now ${hash}`], identity: hash };
}
