import type { Diagnostic } from "../model/diagnostic.js";
import type { SpecInputs } from "./inputs.js";
import type { ExampleRun, Position } from "./report.js";
import type { Selection } from "./selection.js";
import type { Survey } from "./suite.js";

/** What the process that runs the steps is started with. */
export interface Job {
  readonly cwd: string;
  readonly root: string;
  readonly inputs: SpecInputs;
  readonly selection: Selection;
  /** The index to begin at, after an example took an earlier process down. */
  readonly from: number;
}

export interface RunningStep {
  readonly index: number;
  readonly sentence: string;
  readonly position: Position;
  readonly seconds: number;
}

export type Progress =
  | { readonly kind: "loading"; readonly path: string }
  | { readonly kind: "refused"; readonly diagnostics: readonly Diagnostic[] }
  | { readonly kind: "faulted"; readonly error: unknown }
  | { readonly kind: "surveyed"; readonly survey: Survey }
  | { readonly kind: "step"; readonly step: RunningStep }
  | { readonly kind: "ran"; readonly index: number; readonly run: ExampleRun }
  | { readonly kind: "finished" };

/** The user's code shares the channel, and may send messages of its own. */
export interface Envelope {
  readonly throughline?: Progress;
}
