import { appendTo, groupBy } from "../model/collections.js";
import { worstOf } from "../model/evidence.js";
import { compareText, type Location } from "../model/location.js";
import type { RunError, TestResult, TestStatus } from "../model/results.js";

/** A result that offers itself for a scenario. */
export interface Candidate {
  readonly result: TestResult;
  /** The keys that it can stand for, the best first. The last is its plain title. */
  readonly keys: readonly string[];
  /** It is one row of an outline, and this tells of the other rows that did not run. */
  readonly rowsLeftOut?: RunError;
}

export interface BoundScenario extends ScenarioBinding {
  readonly results: readonly TestResult[];
}

export interface Binding {
  readonly scenarios: readonly BoundScenario[];
  readonly extras: readonly string[];
}

interface Match extends Candidate {
  readonly key: string;
}

/** Exact keys bind first. A scenario that has none may then take the one title that differs only in punctuation. */
export function bindScenarios(scenarios: readonly Scenario[], candidates: readonly Candidate[]): Binding {
  const keys = new Set(scenarios.map(({ key }) => key.normalize()));
  const scenariosByFold = groupBy(scenarios, ({ key }) => foldPunctuation(key));
  const exact = new Map<string, Match[]>();
  const straysByFold = new Map<string, Match[]>();
  for (const candidate of candidates) {
    const offered = candidate.keys;
    const key = offered.find((each) => keys.has(each.normalize()));
    if (key !== undefined) appendTo(exact, key.normalize(), { ...candidate, key });
    else {
      const stray = offered.find((each) => scenariosByFold.has(foldPunctuation(each))) ?? offered.at(-1) ?? "";
      appendTo(straysByFold, foldPunctuation(stray), { ...candidate, key: stray });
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
  const leftOut = matches.every(({ rowsLeftOut }) => rowsLeftOut) ? matches[0]?.rowsLeftOut : undefined;
  const worst = worstOf([...results, ...(leftOut ? [{ ...leftOut, status: "fail" } as const] : [])]);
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

export interface Scenario {
  readonly name: string;
  /** The slug of its `@id:` tag, else its name. An outline is one key. */
  readonly key: string;
  /** The title that binds a test to it: `@id:<slug>`, or its name. */
  readonly title: string;
  readonly location: Location;
}

export type ScenarioState = TestStatus | "unbound";

export interface ScenarioBinding extends Scenario {
  readonly state: ScenarioState;
  readonly resultCount: number;
  /** The key of the tests that it is bound to, when that differs from its own in punctuation. */
  readonly matchedKey?: string;
  /** What its worst result said, and where. */
  readonly reason?: Partial<RunError>;
}

export interface ScenarioCounts {
  readonly total: number;
  readonly bound: number;
  readonly pass: number;
  readonly fail: number;
  readonly skip: number;
  readonly unbound: number;
}

/** A feature's scenarios against the tests of one node. */
export interface FeatureBinding extends ScenarioCounts {
  readonly file: string;
  readonly node: string;
  /** In the order of the feature file. */
  readonly scenarios: readonly ScenarioBinding[];
  /** The keys of the node's tests that no scenario has, sorted. */
  readonly extras: readonly string[];
  readonly mismatches: readonly { readonly key: string; readonly matchedKey: string }[];
}

/** The one feature of a check, with the errors of the run. */
export interface ScenarioBridge extends Omit<FeatureBinding, "file"> {
  readonly runErrors: readonly RunError[];
}

/** The slug of the first `id:<slug>` among tags that have no `@`. */
export function idIn(tags: readonly string[]): string | undefined {
  return tags.find((tag) => /^id:./.test(tag))?.slice("id:".length);
}

/** A test's key is the slug of an `@id:<slug>` in its title, else the title. */
export function keyOfTitle(title: string): string {
  return /(?:^|\s)@id:(\S+)/.exec(title)?.[1] ?? title;
}

/** Undoes what a word processor does to punctuation. Case is kept. */
function foldPunctuation(key: string): string {
  return key
    .normalize()
    .replace(/[‘’‚‛ʼ′]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replaceAll("…", "...")
    .replace(/\s+/g, " ")
    .trim();
}
