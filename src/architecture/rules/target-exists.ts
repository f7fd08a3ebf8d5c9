import { diagnostic } from "../../model/diagnostic.js";
import type { PatternApplication } from "../../model/intent.js";
import { nearestName } from "../../model/suggestion.js";
import { symbolNamesLike } from "../checking/empty-selectors.js";
import { faultInConcern, type RuleCheck } from "../checking/rule.js";
import { composed } from "../selectors/elements.js";
import { selectName } from "../selectors/select.js";

export function targetExists({ pattern, target, targetLocation }: PatternApplication): RuleCheck {
  const name = composed(target);
  return {
    inWords: `${target} must exist, and is meant to behave as a ${pattern.name}`,
    governs: (lookup, file) => lookup.fileAt(file.path) === file && selectName(lookup, name).matches([file]).length > 0,
    check({ lookup }) {
      if (selectName(lookup, name).matches().length > 0) return [];
      const suggestion = nearestName(name, symbolNamesLike(lookup, name));
      const problem = diagnostic("missing-target", { target, root: lookup.index.root, suggestion });
      return [faultInConcern(targetLocation, problem)];
    },
  };
}
