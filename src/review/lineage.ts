import { appendTo, groupBy } from "../model/collections.js";
import { type Evidence, type Requirement, type RequirementsModel, wordingOf } from "../model/requirements.js";

/** One entry of evidence, as cited for one requirement. A declared test is taken as a `test` entry. */
export interface Citation {
  readonly requirement: string;
  readonly testCase: string;
  readonly entry: Evidence;
}

/** What became of each requirement of the base, and what speaks for it on the branch. */
export class Lineage {
  readonly before: readonly Citation[];
  readonly after: readonly Citation[];
  private readonly now: ReadonlyMap<string, Requirement>;
  private readonly renumbered = new Map<string, Requirement>();
  private readonly children = new Map<string, string[]>();
  private readonly citationsNow: ReadonlyMap<string, readonly Citation[]>;

  constructor(before: RequirementsModel, after: RequirementsModel) {
    this.now = new Map(after.requirements.map((requirement) => [requirement.id, requirement]));
    const known = new Set(before.requirements.map(({ id }) => id));
    const newcomers = groupBy(after.requirements.filter(({ id }) => !known.has(id)).toReversed(), wordingOf);
    for (const requirement of before.requirements.filter(({ id }) => !this.now.has(id))) {
      const sameWording = newcomers.get(wordingOf(requirement))?.pop();
      if (sameWording) this.renumbered.set(requirement.id, sameWording);
    }
    for (const { id, parents } of after.requirements) for (const parent of parents) appendTo(this.children, parent, id);
    this.after = citationsOf(after);
    this.before = before === after ? this.after : citationsOf(before);
    this.citationsNow = groupBy(this.after, ({ requirement }) => requirement);
  }

  /** The requirement with that id, or a new one with the same wording. Nothing if it was removed. */
  successorOf(formerId: string): Requirement | undefined {
    return this.now.get(formerId) ?? this.renumbered.get(formerId);
  }

  /** Whether the verdict of a requirement on the branch rolls up into what was that of the base. */
  countsFor(id: string, formerId: string): boolean {
    const wanted = this.successorOf(formerId)?.id;
    const above = new Set([id]);
    for (const each of above) {
      if (each === wanted) return true;
      for (const parent of this.now.get(each)?.parents ?? []) above.add(parent);
    }
    return false;
  }

  /** The branch's citations for what was a requirement of the base: its own first, then its descendants'. */
  *citationsFor(formerId: string): Generator<Citation> {
    const family = new Set([this.successorOf(formerId)?.id ?? ""]);
    for (const id of family) {
      yield* this.citationsNow.get(id) ?? [];
      for (const child of this.children.get(id) ?? []) family.add(child);
    }
  }
}

function citationsOf({ testCases, tests }: RequirementsModel): Citation[] {
  const declared = groupBy(tests, ({ testCase }) => testCase);
  return testCases.flatMap(({ id, requirements, evidence }) => {
    const own = (declared.get(id) ?? []).map(
      ({ name, suite, location }): Evidence => ({ kind: "test", name, suite, location }),
    );
    return requirements.flatMap((requirement) =>
      [...own, ...evidence].map((entry) => ({ requirement, testCase: id, entry })),
    );
  });
}

/** The citations that name each concern. */
export function byConcern(citations: readonly Citation[]): ReadonlyMap<string | false, readonly Citation[]> {
  return groupBy(citations, ({ entry }) => entry.kind === "concern" && entry.name);
}
