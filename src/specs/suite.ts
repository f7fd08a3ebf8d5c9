import type { Diagnostic } from "../model/diagnostic.js";
import { inputError } from "../model/diagnostic.js";
import { formatPlace } from "../model/location.js";
import type { Project } from "../project/project.js";
import { baselineOf, findDrift } from "./drift/drift.js";
import type { Filter, SpecInputs } from "./inputs.js";
import { Source } from "./markdown/prose.js";
import { type Example, planDocument } from "./plan.js";
import type { Baseline, DocumentResult, Drift, ExampleHeading } from "./report.js";
import { StepLibrary } from "./steps/library.js";
import { type Importer, loadSteps } from "./steps/load.js";
import { NearMissFinder } from "./steps/near-miss.js";

/** All that is known before any example runs, as plain data. Its files are relative to the project root. */
export interface Outline {
  readonly documents: readonly (Omit<DocumentResult, "examples"> & { readonly examples: readonly ExampleHeading[] })[];
  readonly drift: readonly Drift[];
  /** What the baseline becomes if it moves. */
  readonly baseline: Baseline;
  readonly warnings: readonly Diagnostic[];
}

interface Suite {
  readonly outline: Outline;
  /** Those of every document, in the outline's order. A run knows each by its index here. */
  readonly examples: readonly Example[];
}

/** Loads the steps into this process, and matches every document against them. */
export async function openSuite(project: Project, inputs: SpecInputs, load: Importer): Promise<Suite> {
  const library = new StepLibrary(await loadSteps(project, inputs.stepFiles, load));
  const finder = new NearMissFinder(library);
  const shown = (file: string): string => project.files.shown(project.path(file));
  const documents = inputs.documents.map(({ file, text }) => ({
    ...planDocument(new Source(shown(file), text), library, finder),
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
    outline: {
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

/** The indices of the examples to run. */
export function selectExamples({ documents }: Outline, { files, grep }: Filter): number[] {
  const wanted = grep?.normalize().toLowerCase() ?? "";
  const chosen = documents.flatMap(({ file, examples }) =>
    examples.map(
      ({ headings, name }) =>
        (files?.has(file) ?? true) && [...headings, name].join(" > ").toLowerCase().includes(wanted),
    ),
  );
  if ((files || grep !== undefined) && !chosen.includes(true)) throw inputError("no-example-selected", {});
  return chosen.flatMap((isChosen, index) => (isChosen ? [index] : []));
}
