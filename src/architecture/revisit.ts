import type { Revisit } from "../model/architecture.js";
import type { Comparison, Concern } from "../model/intent.js";
import { listMatches } from "./matches.js";
import type { Survey } from "./survey.js";

const comparisons: Readonly<Record<Comparison, (count: number, limit: number) => boolean>> = {
  ">": (count, limit) => count > limit,
  ">=": (count, limit) => count >= limit,
  "<": (count, limit) => count < limit,
  "<=": (count, limit) => count <= limit,
  "==": (count, limit) => count === limit,
};

/** The triggers whose condition holds. Here a selector may match nothing: waiting for the first match is the point. */
export function revisitsDue(survey: Survey, { name, revisitWhen }: Concern): Revisit[] {
  return revisitWhen.flatMap(({ reason, condition, location }) => {
    if (!condition) return [];
    const { selector, comparison, count: limit } = condition;
    const count = listMatches(survey, selector).length;
    if (!comparisons[comparison](count, limit)) return [];
    return [{ concern: name, reason, condition: `count(${selector.text}) ${comparison} ${limit}`, count, location }];
  });
}
