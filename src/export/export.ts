import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import { type SourceSummary, summariesOf } from "../model/requirements.js";
import { listed } from "../model/wording.js";
import { type ModelOptions, openProject } from "../project/project.js";
import { readVerdicts } from "../verify/comparison.js";
import type { Exported, Writer } from "./exported.js";

const writers = {
  json: async () => (await import("./json.js")).writeJson,
  csv: async () => (await import("./csv.js")).writeCsv,
  reqif: async () => (await import("./reqif.js")).writeReqif,
  ddd: async () => (await import("./ddd.js")).writeDdd,
} satisfies Record<string, () => Promise<Writer>>;

export type ExportFormat = keyof typeof writers;

export interface ExportOptions extends ModelOptions {
  /** Default: `json`. */
  readonly format?: ExportFormat;
  /** A file to write it to. */
  readonly out?: string;
  /** A `verification.json`, whose verdicts go with the requirements. */
  readonly verdicts?: string;
}

export interface ExportReport {
  /** The whole document. */
  readonly text: string;
  readonly requirements: number;
  /** Where it was written. */
  readonly file?: string;
  readonly sources?: readonly SourceSummary[];
  readonly warnings: readonly Diagnostic[];
}

/** Writes out all requirements of a model, its own and the imported ones. */
export async function exportRequirements(options: ExportOptions = {}): Promise<ExportReport> {
  const { format = "json", out } = options;
  if (!Object.hasOwn(writers, format))
    throw inputError("invalid-usage", { cause: `The format must be ${listed(Object.keys(writers), "or")}.` });
  const project = await openProject(options, options.model);
  const { files } = project;
  const { model, warnings: found } = await project.model(options.model);
  const [entry = ""] = model.files;
  if (model.requirements.length === 0)
    throw new InputError([diagnostic("no-requirements", undefined, { file: entry })]);
  const inputs = [...model.files, ...model.sources.flatMap((source) => source.files), options.verdicts ?? entry];
  if (out !== undefined && inputs.some((path) => files.real(path) === files.real(out)))
    throw inputError("invalid-usage", {
      cause: `The export is made from ${files.shown(out)}. Give --out another file.`,
    });

  const verdicts = options.verdicts === undefined ? undefined : readVerdicts(files, options.verdicts);
  const requirements = model.requirements.map(
    (requirement): Exported => ({
      ...requirement,
      location: { ...requirement.location, file: project.fromRoot(requirement.location.file) },
      verdict: verdicts?.get(requirement.id),
    }),
  );
  const warnings = [...found];
  const ids = verdicts ? requirements.filter(({ verdict }) => !verdict).map(({ id }) => id) : [];
  if (ids.length > 0) warnings.push(diagnostic("verdicts-lacking", { ids }));

  const context = { title: project.fromRoot(entry), now: project.now(), warn: (it: Diagnostic) => warnings.push(it) };
  const text = (await writers[format]())(requirements, context);
  if (out !== undefined) files.write(out, text);
  const file = out === undefined ? undefined : files.shown(out);
  return { text, requirements: requirements.length, file, sources: summariesOf(model), warnings };
}
