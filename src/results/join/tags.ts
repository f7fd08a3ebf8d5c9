import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import type { RequirementsModel } from "../../model/requirements.js";
import type { TestResult } from "../../model/results.js";
import { nearestName } from "../../model/suggestion.js";
import { comparable } from "./expected-tests.js";

const id = String.raw`[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*`;
const idToken = new RegExp(String.raw`(?<![\p{L}\p{N}_])@(${id})|\[(${id})\]`, "gu");

/** Every would-be id that a result carries: as `@TC-1` or `[TC-1]` in a title, as a tag, or as a property. */
export function idsCarriedBy({ name, suite, ancestors = [], tags = [], testCases = [] }: TestResult): Set<string> {
  const ids = new Set([...tags, ...testCases].map(comparable));
  for (const title of [name, suite ?? "", ...ancestors]) {
    if (!/[@[]/.test(title)) continue;
    for (const [, tagged, bracketed] of comparable(title).matchAll(idToken)) ids.add(tagged ?? bracketed ?? "");
  }
  return ids;
}

const mostWarnings = 20;

/** Warns of each carried id that names no test case, if it looks like one of the model's and so was meant to. */
export function strayTagWarnings(strays: ReadonlyMap<string, TestResult>, model: RequirementsModel): Diagnostic[] {
  if (strays.size === 0) return [];
  const testCases = model.testCases.map(({ id }) => id);
  const requirements = new Set(model.requirements.map(({ id }) => id));
  const shapes = new Set([...testCases, ...requirements].map(shapeOf));
  return [...strays]
    .filter(([tag, result]) => shapes.has(shapeOf(tag)) || result.testCases?.includes(tag))
    .slice(0, mostWarnings)
    .map(([tag, { name, location }]) => {
      const isRequirement = requirements.has(tag);
      const suggestion = isRequirement ? undefined : nearestName(tag, testCases);
      return diagnostic("unknown-test-case-tag", { tag, test: name, isRequirement, suggestion }, location);
    });
}

/** `TC-010` and `tc-7` have one shape, and so do `T1` and `T22`. */
function shapeOf(id: string): string {
  return id.toLowerCase().replace(/-.*/, "-").replace(/\d+/g, "0");
}
