import type { Diagnostic } from "../model/diagnostic.js";
import { formatPlace } from "../model/location.js";
import type { Project } from "../project/project.js";
import { baselineOf, findDrift } from "./drift.js";
import type { SpecInputs } from "./inputs.js";
import { StepLibrary } from "./library.js";
import { type Importer, loadSteps } from "./load-steps.js";
import { Proofreader } from "./near-miss.js";
import { type Example, planDocument } from "./plan.js";
import type { Baseline, DocumentResult, Drift, ExampleHeading } from "./report.js";
import { Source } from "./source.js";

/** All that is known before any example runs, as plain data. Its files are relative to the project root. */
export interface Survey {
  readonly documents: readonly (Omit<DocumentResult, "examples"> & { readonly examples: readonly ExampleHeading[] })[];
  readonly drift: readonly Drift[];
  /** What the baseline becomes if it moves. */
  readonly baseline: Baseline;
  readonly warnings: readonly Diagnostic[];
}

export interface Suite {
  readonly survey: Survey;
  /** Those of every document, in the survey's order. A run knows each by its index here. */
  readonly examples: readonly Example[];
}

/** Loads the steps into this process, and matches every document against them. */
export async function openSuite(project: Project, inputs: SpecInputs, load: Importer): Promise<Suite> {
  const library = new StepLibrary(await loadSteps(project, inputs.stepFiles, load));
  const proofreader = new Proofreader(library);
  const shown = (file: string): string => project.files.shown(project.path(file));
  const documents = inputs.documents.map(({ file, text }) => ({
    ...planDocument(new Source(shown(file), text), library, proofreader),
    file,
  }));
  const present = { steps: library.steps.map(({ expression }) => expression), documents };
  const drift = inputs.baseline ? findDrift(inputs.baseline, present) : [];
  // A sentence that drifted is not also warned about as a near miss.
  const drifted = new Set(drift.map(({ file = "", position }) => formatPlace({ file: shown(file), ...position })));
  const isNews = ({ code, location }: Diagnostic): boolean =>
    code !== "near-miss" || !location || !drifted.has(formatPlace(location));
  return {
    examples: documents.flatMap(({ examples }) => examples),
    survey: {
      documents: documents.map(({ file, source, sections, examples }) => ({
        file,
        digest: source.digest,
        sections,
        examples: examples.map(({ heading }) => heading),
      })),
      drift,
      baseline: baselineOf(present),
      warnings: documents.flatMap(({ warnings }) => warnings).filter(isNews),
    },
  };
}
