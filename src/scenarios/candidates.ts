import { appendTo, groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import type { RunError } from "../model/results.js";
import { joinedSpellings, type TestResult, titleSeparator } from "../model/results.js";
import { editDistance } from "../model/suggestion.js";
import { type Candidate, idIn, keyOfTitle } from "./bind.js";
import type { Feature, FeatureScenario } from "./feature.js";

/** Looser than `spec:<node>`, so that a wrapper with a slip in it can be pointed out. */
const wrapperStart = /^\s*spec\s*:\s*/i;

/** Each search for a misspelt wrapper reads them all, so only the first few nodes get one. */
const mostSpellingSearches = 20;

/** The results that stand under each `spec:<node>` wrapper, at any depth. */
export class NodeIndex {
  private readonly candidates = new Map<string, Candidate[]>();
  private readonly wrappersByStem: ReadonlyMap<string, readonly string[]>;
  private spellingSearches = 0;

  constructor(results: Iterable<TestResult>) {
    for (const result of results) {
      for (const [wrapper, keys] of wrappersOf(result)) appendTo(this.candidates, wrapper, { result, keys });
    }
    this.wrappersByStem = groupBy(this.candidates.keys(), stemOf);
  }

  candidatesFor(node: string): readonly Candidate[] {
    return this.candidates.get(wrapperOf(node)) ?? [];
  }

  /** A warning for each wrapper that nearly names the node, and so keeps its tests from binding. */
  nearMisses(node: string): Diagnostic[] {
    const own = new Set(this.candidatesFor(node).map(({ result }) => result));
    const alike = this.wrappersByStem.get(stemOf(wrapperOf(node))) ?? (own.size === 0 ? this.misspellings(node) : []);
    return alike.flatMap((wrapper) => {
      const lost = this.candidates.get(wrapper)?.filter(({ result }) => !own.has(result)) ?? [];
      if (lost.length === 0) return [];
      return diagnostic("near-miss-wrapper", { wrapper, node, count: lost.length }, lost[0]?.result.location);
    });
  }

  private misspellings(node: string): string[] {
    if (++this.spellingSearches > mostSpellingSearches) return [];
    return [...this.candidates.keys()].filter((wrapper) => editDistance(wrapper, wrapperOf(node), 1) <= 1);
  }
}

function wrapperOf(node: string): string {
  return `spec:${node}`.normalize();
}

/** `Spec: Shop\Cart helpers` has the stem of `spec:shop/cart`. `spec:shop/cart/items` is another node. */
function stemOf(wrapper: string): string {
  const [node = ""] = wrapper.replace(wrapperStart, "").split(/[\s,:(]/, 1);
  return node.toLowerCase().replaceAll("\\", "/").replace(/\/$/, "");
}

/** A runner with no groups can carry the wrapper in a tag, a class name, or the start of the title. */
function wrappersOf(result: TestResult): Map<string, string[]> {
  const { name, suite, ancestors = suite ? [suite] : [], joined, className, tags = [] } = result;
  const groups = ancestors.flatMap((group) => group.split(titleSeparator));
  const path = [...groups, ...name.split(titleSeparator, limits.nesting)];
  const id = idIn(tags);
  const keysOf = (titles: readonly string[]): string[] => [...(id ? [id] : []), ...titles.map(keyOfTitle)];

  const wrappers = new Map<string, string[]>();
  for (const label of [...tags, className ?? ""]) {
    if (wrapperStart.test(label)) wrappers.set(label.normalize(), keysOf([name]));
  }
  for (const [index, segment] of path.slice(0, -1).entries()) {
    if (!wrapperStart.test(segment)) continue;
    // Where groups and title were joined, the title may begin at any segment after the wrapper.
    const titles = joined || index >= groups.length ? tailsOf(path.slice(index + 1)) : [name];
    wrappers.set(segment.normalize(), keysOf(titles));
  }
  return wrappers;
}

function tailsOf(segments: readonly string[]): string[] {
  return segments.flatMap((_, start) => joinedSpellings(segments.slice(start).join(titleSeparator)));
}

/** Results that Cucumber ran from feature files. They need no wrapper: their place names their feature. */
export class CucumberRuns {
  private readonly byFileName: ReadonlyMap<string, readonly TestResult[]>;

  /** `exists` tells whether a shown path is a file: results placed in one belong to no other. */
  constructor(
    results: readonly TestResult[],
    private readonly exists: (file: string) => boolean,
  ) {
    const placed = results.filter(({ location }) => location?.file.endsWith(".feature"));
    this.byFileName = groupBy(placed, (result) => fileName(fileOf(result)));
  }

  candidatesFor(feature: Feature): Candidate[] {
    const rows = feature.scenarios.flatMap(({ key, rows }) => rows.map((row) => ({ ...row, key })));
    const rowsByName = groupBy(rows, ({ name }) => name.normalize());
    const rowsByLine = groupBy(rows, ({ line }) => line);
    const candidates = this.resultsOf(feature).map((result) => {
      const name = result.name.normalize();
      const row = rowsByLine.get(result.location?.line)?.find((each) => each.name.normalize() === name);
      return { result, keys: [idIn(result.tags ?? []) ?? (row ?? rowsByName.get(name)?.[0])?.key ?? name] };
    });
    const scenarios = new Map(feature.scenarios.map((scenario) => [scenario.key, scenario]));
    const byScenario = groupBy(candidates, ({ keys: [key = ""] }) => scenarios.get(key));
    return [...byScenario].flatMap(([scenario, own]) => {
      const rowsLeftOut = scenario && rowsLeftOutOf(scenario, own);
      return own.map((candidate) => ({ ...candidate, rowsLeftOut }));
    });
  }

  private resultsOf(feature: Feature): TestResult[] {
    const file = feature.file.normalize();
    const namesakes = this.byFileName.get(fileName(file)) ?? [];
    const exact = namesakes.filter((result) => fileOf(result) === file);
    if (exact.length > 0) return exact;
    // Cucumber's paths may start at another folder, or at the class path. The feature's name must then agree too.
    return namesakes.filter(
      (result) =>
        result.ancestors?.[0]?.normalize() === feature.name.normalize() &&
        !this.exists(fileOf(result)) &&
        (endsIn(file, fileOf(result)) || endsIn(fileOf(result), file)),
    );
  }
}

/** A result is known by its row's line. One from a report that gives no such line stands for any one row. */
function rowsLeftOutOf({ rows, location }: FeatureScenario, ran: readonly Candidate[]): RunError | undefined {
  const lines = new Set(rows.slice(1).map(({ line }) => line));
  const ranAt = ran.map(({ result }) => result.location?.line);
  const placed = new Set(ranAt.filter((line) => lines.has(line)));
  const count = placed.size + ranAt.filter((line) => !lines.has(line)).length;
  if (count >= lines.size) return undefined;
  return {
    message: `Cucumber ran only ${count} of its ${lines.size} rows of examples. Run them all.`,
    location: { file: location.file, line: [...lines].find((line) => !placed.has(line)) },
  };
}

function fileOf({ location }: TestResult): string {
  return location?.file.normalize() ?? "";
}

function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function endsIn(path: string, end: string): boolean {
  return `/${path}`.endsWith(`/${end.replace(/^(\.\.\/)+/, "")}`);
}
