import type { Project } from "../project/project.js";
import { ArtifactReader, type Artifacts } from "./artifacts.js";
import type { Claim } from "./claim.js";
import { runGateCommand } from "./gates/command.js";
import { checkCommit } from "./gates/commit.js";
import { checkFile } from "./gates/file.js";
import { type Gate, type GateOutcome, parseGate, validateGate } from "./gates/gate.js";
import type { Baseline } from "./record.js";

/** The gates that other parts of Throughline decide. */
export interface Judges {
  validate(): Promise<GateOutcome>;
  concern(name: string): Promise<GateOutcome>;
  acceptance(pathFromRoot: string): Promise<GateOutcome>;
}

/** What is true of a plan's gates and artifacts right now. */
export interface Observation {
  /** In the order of the plan. */
  readonly gates: ReadonlyMap<string, GateOutcome>;
  readonly artifacts: Artifacts;
}

export interface Circumstances {
  readonly head: string | null;
  /** The model has errors, so a plan may be only partly read. Every plan is then held to `validate_passes`. */
  readonly modelIsBroken: boolean;
}

/** Runs the plans of one capture or replay. A command, concern or validation that several share runs once. */
export class Observer {
  private readonly outcomes = new Map<string, Promise<GateOutcome>>();
  private artifacts: ArtifactReader;
  private commandsRun = 0;

  constructor(
    private readonly project: Project,
    private readonly judges: Judges,
    private readonly circumstances: Circumstances,
  ) {
    this.artifacts = new ArtifactReader(project);
  }

  /** Gates run in order, and artifacts are read last, since a gate may write them. */
  async observe(claim: Claim, baseline?: Baseline): Promise<Observation> {
    const { head, modelIsBroken } = this.circumstances;
    const gates = new Map<string, GateOutcome>();
    for (const text of new Set([...(modelIsBroken ? [validateGate] : []), ...claim.proof_plan])) {
      gates.set(text, await this.outcomeOf(parseGate(text), baseline ? baseline.commit_hash : head));
    }
    return { gates, artifacts: this.artifacts.read(claim.artifact_patterns, baseline?.file_artifacts ?? []) };
  }

  private async outcomeOf(gate: Gate, commit: string | null): Promise<GateOutcome> {
    switch (gate.kind) {
      case "validate":
        return this.once("validate", () => this.judges.validate());
      case "commit":
        return this.once(`commit ${commit}`, () => checkCommit(this.project.root, commit, this.circumstances.head));
      case "command": {
        const outcome = await this.once(`command ${gate.command}`, () => this.run(gate.command));
        return gate.comparesOutput ? outcome : { ...outcome, transcript: undefined };
      }
      case "file":
        return checkFile(this.project, gate.path, gate.hash);
      case "concern":
        return this.once(`concern ${gate.name}`, () => this.judges.concern(gate.name));
      case "acceptance":
        return this.once(`report ${this.commandsRun} ${gate.path}`, () => this.judges.acceptance(gate.path));
      case "unknown":
        return { status: "unknown", reason: gate.reason };
    }
  }

  /** A command may write any file, so what was read before it is read again. */
  private run(command: string): Promise<GateOutcome> {
    this.commandsRun++;
    this.artifacts = new ArtifactReader(this.project);
    return runGateCommand(this.project, command);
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
