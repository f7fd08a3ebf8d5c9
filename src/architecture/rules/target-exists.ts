import { diagnostic } from "../../model/diagnostic.js";
import type { PatternApplication } from "../../model/intent.js";
import { nearestName } from "../../model/suggestion.js";
import { symbolNamesLike } from "../hints.js";
import { faultInConcern, type RuleCheck } from "../rule.js";
import { selectName } from "../selectors.js";
import { composed } from "../things.js";

export function targetExists({ pattern, target, targetLocation }: PatternApplication): RuleCheck {
  const name = composed(target);
  return {
    inWords: `${target} must exist, and is meant to behave as a ${pattern.name}`,
    governs: (survey, file) => survey.fileAt(file.path) === file && selectName(survey, name).matches([file]).length > 0,
    inspect({ survey }) {
      if (selectName(survey, name).matches().length > 0) return [];
      const suggestion = nearestName(name, symbolNamesLike(survey, name));
      const problem = diagnostic("missing-target", { target, root: survey.index.root, suggestion });
      return [faultInConcern(targetLocation, problem)];
    },
  };
}
