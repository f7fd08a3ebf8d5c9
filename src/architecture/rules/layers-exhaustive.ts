import { diagnostic } from "../../model/diagnostic.js";
import type { Scope } from "../../model/intent.js";
import { offenceAt, type RuleCheck } from "../rule.js";

export function layersExhaustive(layers: readonly Scope[]): RuleCheck {
  return {
    inWords: "every file must be in one of the layers",
    permits: layers.map(({ selector }) => selector),
    governs: () => true,
    inspect(inspection) {
      const { survey } = inspection;
      const layered = new Set(layers.flatMap(({ selector }) => inspection.files(selector)));
      const problem = diagnostic("unlayered-file", { layers: layers.map(({ name }) => name) });
      return survey.index.files
        .filter((file) => !layered.has(file))
        .map(({ path }) => offenceAt(survey.locate(path), problem));
    },
  };
}
