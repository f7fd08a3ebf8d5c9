import { appendTo, groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { percentOf, type Strength, type Survivor } from "../model/verification.js";
import { holds, Placed, sizeOf } from "./placed.js";
import type { Mutant, MutationRun } from "./reports/mutation.js";
import { joinedSpans, type Span, type Subject } from "./subjects.js";
import { type NamedTest, type TestsByTestCase, testsOf } from "./test-names.js";

type Fate = "killed" | Survivor["reason"];

/** What one test did is overruled by what another did that stands earlier here. */
const fates: readonly Fate[] = ["killed", "unknown", "survived", "not-reached"];
const mostSurvivors = 100;
const longestExcerpt = 500;

export interface Scores {
  readonly strengths: ReadonlyMap<string, Strength>;
  readonly warnings: readonly Diagnostic[];
}

/** The strength of each requirement that the runs say something about. */
export function scoreMutants(
  subjects: readonly Subject[],
  runs: readonly MutationRun[],
  joined: TestsByTestCase,
): Scores {
  const mutants = new MutantIndex(runs.flatMap((run) => run.mutants));
  const asked = new Set(runs.flatMap(({ requirements = [] }) => requirements));
  const speaksOfAll = runs.some(({ requirements }) => !requirements);
  const ofUnknownReach = new Set(runs.flatMap(({ tests, showsReach }) => (showsReach ? [] : tests)));
  const namesTests = runs.some(({ tests }) => tests.length > 0);
  const strengths = new Map<string, Strength>();
  const [absent, unsure, warnings]: [string[], string[], Diagnostic[]] = [[], [], []];

  for (const { id, testCases, code, covers, entitles } of subjects) {
    if (!speaksOfAll && !asked.has(id)) continue;
    const tests = testsOf(testCases, joined);
    if (code.length === 0 && [...tests].some((test) => ofUnknownReach.has(test))) continue;
    const trial = new Trial(mutants, tests);
    const spans = code.length > 0 ? mutants.within(code) : trial.reached();
    // Tests that are seen to run no code have earned nothing. Only a run that was made for them shows that.
    if (spans.length === 0 && !(code.length === 0 && asked.has(id))) continue;
    const strength = trial.strengthIn(spans);
    strengths.set(id, strength);
    if (namesTests && tests.size === 0 && strength.total > 0) absent.push(id);
    else if (strength.unknown > 0) unsure.push(id);

    for (const naming of [...covers, ...entitles]) {
      const { name, location } = naming.reference;
      const own = mutants.within(naming.code);
      if (own.length === 0) warnings.push(diagnostic("code-not-mutated", { name, id }, location));
      else if (tests.size > 0 && covers.includes(naming) && trial.count(own, "not-reached") === sizeOf(own)) {
        warnings.push(diagnostic("covers-not-reached", { name, id }, location));
      }
    }
  }
  if (absent.length > 0) warnings.push(diagnostic("tests-not-in-mutation-run", { ids: absent }));
  if (unsure.length > 0) warnings.push(diagnostic("mutants-unknown", { ids: unsure }));
  return { strengths, warnings };
}

class MutantIndex extends Placed<Mutant> {
  readonly byTest = new Map<NamedTest, (readonly [index: number, fate: Fate])[]>();
  readonly countOtherwise = new Map(fates.map((fate) => [fate, this.counter(({ otherwise }) => otherwise === fate)]));

  constructor(mutants: readonly Mutant[]) {
    super([...groupBy(mutants, identityOf).values()].map((copies) => copies.reduce(together)));
    for (const [index, { killedBy, unknownFor, passedBy }] of this.items.entries()) {
      for (const test of killedBy) appendTo(this.byTest, test, [index, "killed"]);
      for (const test of unknownFor) appendTo(this.byTest, test, [index, "unknown"]);
      for (const test of passedBy) appendTo(this.byTest, test, [index, "survived"]);
    }
  }
}

function identityOf({ file, line, column, endLine, endColumn, mutator, replacement }: Mutant): string {
  return `${file}:${line}:${column}:${endLine}:${endColumn}:${mutator}:${replacement}`;
}

/** One mutant that two runs tried, perhaps with different tests. */
function together(a: Mutant, b: Mutant): Mutant {
  return {
    ...a,
    killedBy: [...a.killedBy, ...b.killedBy],
    passedBy: [...a.passedBy, ...b.passedBy],
    unknownFor: [...a.unknownFor, ...b.unknownFor],
    otherwise: stronger(a.otherwise, b.otherwise),
  };
}

function stronger<Some extends Fate>(a: Some, b: Some): Some {
  return fates.indexOf(a) <= fates.indexOf(b) ? a : b;
}

/** What one requirement's tests made of the mutants. The work grows with what they reach, and not with all there is. */
class Trial {
  private readonly listed = new Map<number, Fate>();

  constructor(
    private readonly mutants: MutantIndex,
    private readonly tests: ReadonlySet<NamedTest>,
  ) {
    for (const test of tests) {
      for (const [index, fate] of mutants.byTest.get(test) ?? []) {
        this.listed.set(index, stronger(fate, this.listed.get(index) ?? fate));
      }
    }
  }

  reached(): Span[] {
    return joinedSpans([...this.listed.keys()].map((index) => [index, index]));
  }

  count(spans: readonly Span[], wanted: Fate): number {
    const unlisted = fates.filter((fate) => this.unlisted(fate) === wanted);
    let count = unlisted.reduce((sum, fate) => sum + (this.mutants.countOtherwise.get(fate)?.(spans) ?? 0), 0);
    for (const [index, fate] of this.listed) {
      const otherwise = this.mutants.items[index]?.otherwise;
      if (holds(spans, index)) count += Number(fate === wanted) - Number(otherwise === wanted);
    }
    return count;
  }

  strengthIn(spans: readonly Span[]): Strength {
    const [killed, total] = [this.count(spans, "killed"), sizeOf(spans)];
    const survivors: Survivor[] = [];
    for (const [first, last] of spans) {
      for (let index = first; index <= last && survivors.length < mostSurvivors; index++) {
        const mutant = this.mutants.items[index];
        const fate = mutant && (this.listed.get(index) ?? this.unlisted(mutant.otherwise));
        if (fate && fate !== "killed") survivors.push(survivorOf(mutant, fate));
      }
    }
    const score = total === 0 ? 0 : percentOf(killed, total);
    return { killed, total, score, survivors, unknown: this.count(spans, "unknown") };
  }

  /** That every test in a run passed says nothing of tests that were not in it. */
  private unlisted(otherwise: Fate): Fate {
    return otherwise === "survived" && this.tests.size === 0 ? "unknown" : otherwise;
  }
}

function survivorOf(mutant: Mutant, reason: Survivor["reason"]): Survivor {
  const { file, line, column, endLine, endColumn, mutator, replacement, source } = mutant;
  const lines = source.slice(line - 1, endLine);
  const last = lines.pop()?.slice(0, endColumn - 1) ?? "";
  const original = [...lines, last].join("\n").slice(column - 1);
  const location = { file, line, column, endLine, endColumn };
  return { location, mutator, original: excerpt(original), replacement: excerpt(replacement), reason };
}

function excerpt(text: string): string {
  return text.length > longestExcerpt ? `${text.slice(0, longestExcerpt)}…` : text;
}
