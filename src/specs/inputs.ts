import { uniqueBy } from "../model/collections.js";
import { diagnostic, InputError, inputError } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import { nearestName } from "../model/suggestion.js";
import type { Project } from "../project/project.js";
import { readBaseline } from "./records.js";
import type { Baseline } from "./report.js";

/** Everything that a run reads, other than code. */
export interface SpecInputs {
  /** `file` is relative to the project root. */
  readonly documents: readonly { readonly file: string; readonly text: string }[];
  /** Absolute. */
  readonly stepFiles: readonly string[];
  readonly baseline?: Baseline;
  readonly stepSeconds: number;
}

export const defaultDocs: readonly string[] = ["docs/**/*.md"];
export const defaultSteps: readonly string[] = ["**/*.steps.{ts,mts,js,mjs}"];

export function readInputs(project: Project): SpecInputs {
  const { steps = defaultSteps, timeouts } = project.configuration;
  const docs = documentGlobs(project);
  const code = expand(project, steps);
  const unmatched = [
    ...docs.unmatched.map((glob) => diagnostic("unmatched-specs-glob", { key: "docs", glob })),
    ...code.unmatched.map((glob) => diagnostic("unmatched-specs-glob", { key: "steps", glob })),
  ];
  if (unmatched.length > 0) throw new InputError(unmatched);
  return {
    documents: docs.paths.map((path) => ({
      file: project.fromRoot(path),
      text: project.files.readText(path, "document"),
    })),
    stepFiles: code.paths,
    baseline: readBaseline(project),
    stepSeconds: timeouts?.stepSeconds ?? 5,
  };
}

interface Expansion {
  /** Absolute and sorted. */
  readonly paths: readonly string[];
  readonly unmatched: readonly string[];
}

/** What a run rests on, if that is configured. The steps always belong to it. */
export function inputGlobs({ configuration: { docs, steps = defaultSteps } }: Project): string[] | undefined {
  return docs?.inputs && [...docs.inputs, ...steps];
}

export function documentGlobs(project: Project): Expansion {
  const { docs } = project.configuration;
  return expand(project, docs?.include ?? defaultDocs, docs?.exclude);
}

function expand({ files, root }: Project, globs: readonly string[], exclude: readonly string[] = []): Expansion {
  const tree = files.tree();
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const unwanted = [...exclude, ...globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1))];
  const found = wanted.map((glob) => tree.glob([glob], root, unwanted));
  return {
    paths: uniqueBy(found.flat().sort(compareText), (path) => files.absolute(path)),
    unmatched: wanted.length === 0 ? ["[]"] : wanted.filter((_, index) => found[index]?.length === 0),
  };
}

export interface Filter {
  /** Relative to the project root. Absent for all of them. */
  readonly files?: ReadonlySet<string>;
  readonly grep?: string;
}

/** The documents at or under the given paths. */
export function documentsUnder(project: Project, paths: readonly string[], { documents }: SpecInputs): Set<string> {
  const { files } = project;
  const all = documents.map(({ file }) => file);
  return new Set(
    paths.flatMap((path) => {
      const wanted = project.fromRoot(path.replaceAll("\\", "/")).normalize();
      const found = all.filter((file) => wanted === "." || `${file.normalize()}/`.startsWith(`${wanted}/`));
      if (found.length > 0) return found;
      const shown = all.map((file) => files.shown(project.path(file)));
      throw inputError("not-a-spec", { path, suggestion: nearestName(path, shown) });
    }),
  );
}
