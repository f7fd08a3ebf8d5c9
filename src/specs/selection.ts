import { inputError } from "../model/diagnostic.js";
import { nearestName } from "../model/suggestion.js";
import type { Project } from "../project/project.js";
import type { SpecInputs } from "./inputs.js";
import type { Survey } from "./suite.js";

export interface Selection {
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

/** The indices of the examples to run. */
export function selectExamples({ documents }: Survey, { files, grep }: Selection): number[] {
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
