import { splitLines } from "../../host/files.js";
import { framesOf, loadingCause } from "../../host/user-errors.js";
import { groupBy } from "../../model/collections.js";
import { inputError } from "../../model/diagnostic.js";
import type { Place } from "../../model/location.js";
import type { Project } from "../../project/project.js";
import { described } from "../report.js";
import { pendingSteps, type StepDefinition } from "./define.js";
import type { PlacedStep } from "./library.js";

/** Evaluates a module of the user's, given its absolute path. */
export type Importer = (path: string) => Promise<unknown>;

/** A module that was imported before defines nothing the second time. */
const definedBy: Map<string, readonly StepDefinition[]> = new Map();

export async function loadSteps(project: Project, paths: readonly string[], load: Importer): Promise<PlacedStep[]> {
  for (const path of paths) {
    try {
      await load(path);
    } catch (error) {
      const cause = loadingCause(described(error), project.files.real(project.root));
      throw inputError("unloadable-steps", { cause }, { file: project.files.shown(path) });
    }
    const defined = pendingSteps().splice(0);
    if (defined.length > 0) definedBy.set(path, defined);
  }
  const steps = paths.flatMap((path) =>
    // The first frame is Throughline's own, and the second is where the step was defined.
    (definedBy.get(path) ?? []).map((step) => ({ step, path: framesOf(step.stack)[1]?.file ?? path })),
  );
  return [...groupBy(steps, ({ path }) => path)].flatMap(([path, inFile]) => {
    const placeOf = placer(project, path);
    return inFile.map(({ step }) => ({ ...step, place: placeOf(step.expression) }));
  });
}

/** A stack's line numbers are those of the compiled module, so each expression is looked up in the source. */
function placer({ files }: Project, path: string): (expression: string) => Place {
  const lines = files.kind(path) === "file" ? splitLines(files.readText(path, "steps file")) : [];
  const literals = lines.flatMap((text, index) =>
    Array.from(text.matchAll(/(["'`])((?:\\.|(?!\1)[^\\])*)\1/g), (literal) => ({
      value: (literal[2] ?? "").replace(/\\(.)/g, "$1"),
      place: { line: index + 1, column: literal.index + 1, endColumn: literal.index + 1 + literal[0].length },
    })),
  );
  const byValue = groupBy(literals, ({ value }) => value);
  return (expression) => ({ file: files.shown(path), ...byValue.get(expression)?.shift()?.place });
}
