import { appendTo, groupBy } from "../model/collections.js";
import { worstOf } from "../model/evidence.js";
import { compareText } from "../model/location.js";
import type { TestResult } from "../model/results.js";
import type { Scenario, ScenarioBinding } from "./binding.js";
import { foldPunctuation } from "./keys.js";

/** A result that offers itself for a scenario. */
export interface Claim {
  readonly result: TestResult;
  /** The keys that it can stand for, the best first. The last is its plain title. */
  readonly keys: readonly string[];
}

export interface BoundScenario extends ScenarioBinding {
  readonly results: readonly TestResult[];
}

export interface Binding {
  readonly scenarios: readonly BoundScenario[];
  readonly extras: readonly string[];
}

interface Match {
  readonly key: string;
  readonly result: TestResult;
}

/** Exact keys bind first. A scenario that has none may then take the one title that differs only in punctuation. */
export function bindScenarios(scenarios: readonly Scenario[], claims: readonly Claim[]): Binding {
  const keys = new Set(scenarios.map(({ key }) => key.normalize()));
  const scenariosByFold = groupBy(scenarios, ({ key }) => foldPunctuation(key));
  const exact = new Map<string, Match[]>();
  const straysByFold = new Map<string, Match[]>();
  for (const { result, keys: offered } of claims) {
    const key = offered.find((each) => keys.has(each.normalize()));
    if (key !== undefined) appendTo(exact, key.normalize(), { key, result });
    else {
      const stray = offered.find((each) => scenariosByFold.has(foldPunctuation(each))) ?? offered.at(-1) ?? "";
      appendTo(straysByFold, foldPunctuation(stray), { key: stray, result });
    }
  }

  const bound = scenarios.map((scenario) => {
    const own = exact.get(scenario.key.normalize());
    if (own) return boundTo(scenario, own);
    const fold = foldPunctuation(scenario.key);
    const near = straysByFold.get(fold) ?? [];
    const [matchedKey, rival] = new Set(near.map(({ key }) => key.normalize()));
    if (matchedKey === undefined || rival !== undefined || scenariosByFold.get(fold)?.length !== 1) {
      return boundTo(scenario, []);
    }
    straysByFold.delete(fold);
    return { ...boundTo(scenario, near), matchedKey };
  });
  const extras = new Set([...straysByFold.values()].flat().map(({ key }) => key));
  return { scenarios: bound, extras: [...extras].sort(compareText) };
}

function boundTo({ name, key, title, location }: Scenario, matches: readonly Match[]): BoundScenario {
  const results = matches.map(({ result }) => result);
  const worst = worstOf(results);
  return {
    name,
    key,
    title,
    location,
    state: worst?.status ?? "unbound",
    resultCount: results.length,
    results,
    ...(worst && worst.status !== "pass" && { reason: { message: worst.message, location: worst.location } }),
  };
}
