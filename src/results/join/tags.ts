import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import type { RequirementsModel } from "../../model/requirements.js";
import type { TestResult } from "../../model/results.js";
import { nearestName } from "../../model/suggestion.js";
import { comparable } from "./expected-tests.js";

const id = String.raw`[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*`;
const idToken = new RegExp(String.raw`(?<![\p{L}\p{N}_])@(${id})|\[(${id})\]`, "gu");

/** Every would-be id that a result carries: as `@TC-1` or `[TC-1]` in a title, as a tag, or as a property. */
export function idsCarriedBy(result: TestResult, isKnown: (id: string) => boolean): Set<string> {
  const { name, suite, ancestors = [], tags = [], testCases = [] } = result;
  const ids = new Set([...tags, ...testCases].map(comparable));
  for (const title of [name, suite ?? "", ...ancestors].filter((each) => /[@[]/.test(each)).map(comparable)) {
    const fromGo = goSubtest.test(title);
    for (const [, tagged, bracketed = ""] of (fromGo ? title.replaceAll("_@", " @") : title).matchAll(idToken)) {
      ids.add(fromGo && tagged ? idAtStartOf(tagged, isKnown) : (tagged ?? bracketed));
    }
  }
  return ids;
}

/** Go writes each space of a subtest's name as an underscore. */
const goSubtest = /^(?:Test|Fuzz|Benchmark)[^\s/]*\/\S*$/;

/** `TC-1` of `TC-1_caps_at_ten`. An id may have underscores of its own, so the longest that is known wins. */
function idAtStartOf(text: string, isKnown: (id: string) => boolean): string {
  const words = text.split("_", limits.nesting);
  const starts = words.map((_, last) => words.slice(0, last + 1).join("_"));
  return starts.findLast(isKnown) ?? starts.find((start) => /\d/.test(start)) ?? text;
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
