import { groupBy, groupByEach } from "../model/collections.js";
import { type CodeReference, implicitId, type RequirementsModel } from "../model/requirements.js";
import { gatherUp } from "../model/tree.js";
import type { CodeByReference, NamedCode } from "../project/named-code.js";

/** A requirement, as strength sees it. */
export interface Subject {
  readonly id: string;
  /** Its own and its descendants', with the implicit ones that tests may give them by a tag. */
  readonly testCases: readonly string[];
  /** What those test cases cover and its solutions entitle. Elements of the model are no code. */
  readonly code: readonly NamedCode[];
  /** What its own test cases cover. */
  readonly covers: readonly Naming[];
  readonly entitles: readonly Naming[];
}

export interface Naming {
  readonly reference: CodeReference;
  readonly code: readonly NamedCode[];
}

/** In the order declared. One with so many levels of descendants that they are not all listed is left out. */
export function subjectsOf(model: RequirementsModel, namedCode: CodeByReference): Subject[] {
  const namings = (references: readonly CodeReference[]): Naming[] =>
    references.flatMap((reference) => {
      const code = namedCode.get(reference);
      return code ? [{ reference, code }] : [];
    });
  const coveredBy = new Map(model.testCases.map(({ id, covers }) => [id, namings(covers)]));
  const testCasesOf = groupByEach(model.testCases, ({ requirements }) => requirements);
  const solutionsOf = groupBy(model.solutions, ({ requirement }) => requirement);
  const ownTestCases = (id: string): string[] => testCasesOf.get(id)?.map((testCase) => testCase.id) ?? [];
  const families = gatherUp(model.requirements, ({ id }) => [...ownTestCases(id), implicitId(id)]);
  const coversOf = (testCases: readonly string[]): Naming[] => testCases.flatMap((id) => coveredBy.get(id) ?? []);

  return model.requirements.flatMap(({ id }) => {
    const { ids: testCases = [], abridged } = families.get(id) ?? {};
    const entitles = namings(solutionsOf.get(id)?.flatMap((solution) => solution.entitles) ?? []);
    const code = [...new Set([...coversOf(testCases), ...entitles].flatMap((naming) => naming.code))];
    return abridged ? [] : [{ id, testCases, code, covers: coversOf(ownTestCases(id)), entitles }];
  });
}

const byTests: ReadonlySet<string> = new Set(["test", "tagged", "scenario", "feature"]);

/** The test cases whose evidence is, by the model alone, some runner's tests. */
export function testCasesWithTests({ tests, testCases }: RequirementsModel): Set<string> {
  return new Set([
    ...tests.flatMap(({ testCase }) => testCase ?? []),
    ...testCases.filter(({ evidence }) => evidence.some(({ kind }) => byTests.has(kind))).map(({ id }) => id),
  ]);
}

export type Span = readonly [first: number, last: number];

/** The lines of a symbol, or all of a file. */
export function linesOfCode({ lines }: Pick<NamedCode, "lines">): readonly Span[] {
  return lines ?? [[1, Number.POSITIVE_INFINITY]];
}

/** Sorted, with those that overlap or touch joined. */
export function joinedSpans(spans: readonly Span[]): Span[] {
  const joined: [number, number][] = [];
  for (const [first, last] of spans.toSorted(([a], [b]) => a - b)) {
    const previous = joined.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else joined.push([first, last]);
  }
  return joined;
}

/** By file, each line that some of the code has, once. */
export function spansByFile(code: readonly Pick<NamedCode, "file" | "lines">[]): Map<string, Span[]> {
  const byFile = [...groupBy(code, ({ file }) => file)];
  return new Map(byFile.map(([file, parts]) => [file, joinedSpans(parts.flatMap(linesOfCode))]));
}
