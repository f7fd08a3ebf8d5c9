import type { Diagnostic } from "../model/diagnostic.js";
import type { Traceability } from "../model/traceability.js";
import { json } from "../output/text.js";
import { openProject } from "../project/project.js";
import { type ArtifactOptions, writeArtifacts } from "./artifacts.js";
import { loadConsistentModel } from "./consistency.js";
import { traceabilityMermaid } from "./output/mermaid.js";
import { traceabilityMarkdown } from "./output/trace.js";
import { trace } from "./traceability.js";

export interface TraceReport {
  readonly traceability: Traceability;
  readonly warnings: readonly Diagnostic[];
  /** The files that were written. */
  readonly artifacts: readonly string[];
}

/** Works out coverage, the matrix and the gaps from the model alone, and writes `.loom/traceability.*`. */
export async function traceRequirements(options: ArtifactOptions = {}): Promise<TraceReport> {
  const project = await openProject(options, options.model);
  const modelPath = project.modelPath(options.model);
  const { model, namedFiles, diagnostics } = await loadConsistentModel(project, modelPath);
  const traceability = trace(model, namedFiles);
  const artifacts = writeArtifacts(project.files, modelPath, options, {
    "traceability.json": json(traceability),
    "traceability.md": traceabilityMarkdown(traceability),
    "traceability.mmd": traceabilityMermaid(traceability),
  });
  return { traceability, warnings: diagnostics, artifacts };
}
