import { appendTo, groupBy } from "../model/collections.js";
import type { Impact, Touched } from "../model/impact.js";
import { compareText } from "../model/location.js";
import type { CodeReference, ProofPlan, RequirementsModel, TestCase } from "../model/requirements.js";
import { childrenFirst } from "../model/tree.js";
import { abridged, quoted } from "../model/wording.js";
import { type ChangedCode, filesMatching } from "./changed-code.js";

export interface Changes {
  /** Added, edited or deleted. */
  readonly files: readonly string[];
  /** For each changed file that may hold tests, the text of those that the change bears on. */
  readonly testSources: ReadonlyMap<string, string>;
  readonly concerns: readonly Touched[];
  readonly code: ChangedCode;
}

/** `before` is the model as it was without the changes. */
export function impactOf(model: RequirementsModel, before: RequirementsModel, changes: Changes): Impact {
  const formerly = new Set(
    [...before.requirements, ...before.solutions, ...before.testCases, ...before.tests].map(contentOf),
  );
  const edits = (declaration: object): string[] => (formerly.has(contentOf(declaration)) ? [] : ["is new or edited"]);
  const declaredTests = groupBy(model.tests, ({ testCase }) => testCase);
  const testCases = [
    ...touched(model.testCases, (testCase) => {
      const tests = declaredTests.get(testCase.id) ?? [];
      const editedTests = tests.flatMap((test) => edits(test).map((edit) => `the test ${quoted(test.name)} ${edit}`));
      return [
        ...edits(testCase),
        ...editedTests,
        ...testCaseReasons(
          testCase,
          tests.map(({ name }) => name),
          changes,
        ),
      ];
    }),
    ...removed(before.testCases, model.testCases),
  ];
  const proofs = touched(model.requirements, ({ proof }) => (proof ? proofReasons(proof, changes) : []));

  const reasons = new Map<string, string[]>();
  for (const solution of model.solutions) {
    for (const reason of [...edits(solution), ...codeReasons("entitles", solution.entitles, changes)]) {
      appendTo(reasons, solution.requirement, `${solution.id} ${reason}`);
    }
  }
  for (const requirement of model.requirements) {
    for (const edit of edits(requirement)) appendTo(reasons, requirement.id, edit);
    for (const reason of taggedIn(requirement.id, changes)) appendTo(reasons, requirement.id, reason);
  }
  const touchedTestCases = new Set(testCases.map(({ id }) => id));
  for (const { id, requirements } of [...model.testCases, ...before.testCases])
    if (touchedTestCases.has(id))
      for (const requirement of requirements) appendTo(reasons, requirement, `test case ${id}`);
  for (const { id } of proofs) appendTo(reasons, id, "its proof");
  for (const { id, parents } of childrenFirst(model.requirements)) {
    if (reasons.has(id)) for (const parent of parents) appendTo(reasons, parent, `child ${id}`);
  }
  const requirements = [
    ...touched(model.requirements, ({ id }) => reasons.get(id)?.toSorted(compareText) ?? []),
    ...removed(before.requirements, model.requirements),
  ];
  const chains = chainsOf(model, changes.code);
  return {
    files: changes.files,
    symbols: changes.code.symbols,
    requirements: requirements.map((each) => ({ ...each, chain: chains.requirements.get(each.id) })),
    testCases: testCases.map((each) => ({ ...each, chain: chains.testCases.get(each.id) })),
    concerns: changes.concerns,
    proofs,
  };
}

type Chains = ReadonlyMap<string, readonly string[] | undefined>;

/** By id, the shortest chain that leads to changed code. A requirement may have it from a child. */
function chainsOf(model: RequirementsModel, code: ChangedCode): { requirements: Chains; testCases: Chains } {
  const shortest = (chains: readonly (readonly string[] | undefined)[]): readonly string[] | undefined =>
    chains.filter((chain) => chain !== undefined).sort((a, b) => a.length - b.length)[0];
  const from = (references: readonly CodeReference[]): readonly string[] | undefined =>
    shortest(references.flatMap((reference) => (reference.kind === "source" ? code.chainsFrom(reference) : [])));
  const testCases = new Map(model.testCases.map(({ id, covers }) => [id, from(covers)]));
  const own = new Map<string, (readonly string[] | undefined)[]>();
  for (const { id, requirements } of model.testCases) {
    for (const requirement of requirements) appendTo(own, requirement, testCases.get(id));
  }
  for (const { requirement, entitles } of model.solutions) appendTo(own, requirement, from(entitles));
  const requirements = new Map<string, readonly string[] | undefined>();
  for (const { id, parents } of childrenFirst(model.requirements)) {
    requirements.set(id, shortest(own.get(id) ?? []));
    for (const parent of parents) appendTo(own, parent, requirements.get(id));
  }
  return { requirements, testCases };
}

/** A declaration without its places, so that moving or reformatting it is no edit. */
function contentOf(declaration: object): string {
  return JSON.stringify(declaration, (key, value: unknown) => (key === "location" ? undefined : value));
}

function removed(before: readonly { id: string }[], now: readonly { id: string }[]): Touched[] {
  const remaining = new Set(now.map(({ id }) => id));
  return touched(before, ({ id }) => (remaining.has(id) ? [] : ["was removed"]));
}

function touched<Item extends { readonly id: string }>(
  items: readonly Item[],
  reasonsOf: (item: Item) => string[],
): Touched[] {
  return items
    .map((item) => ({ id: item.id, reasons: [...new Set(reasonsOf(item))] }))
    .filter(({ reasons }) => reasons.length > 0);
}

function testCaseReasons(testCase: TestCase, declaredTests: readonly string[], changes: Changes): string[] {
  const mentioning = (texts: readonly string[], what: string): string[] =>
    [...changes.testSources].flatMap(([file, source]) =>
      texts.some((text) => source.includes(text)) ? [`${file} has ${what}`] : [],
    );
  const naming = (name: string): string[] => mentioning([name], `the test ${quoted(name)}`);
  const evidence = testCase.evidence.flatMap((entry): string[] => {
    switch (entry.kind) {
      case "test":
        return naming(entry.name);
      case "scenario":
      case "feature":
        return [
          ...pathReasons(`${entry.kind} in`, entry.file, changes),
          ...(entry.node === undefined ? [] : mentioning([`spec:${entry.node}`], `the tests of spec:${entry.node}`)),
        ];
      case "spec":
        return pathReasons("spec", entry.file, changes);
      case "concern":
        return concernReasons(entry.name, changes);
      case "command":
        return commandReasons(entry.command, changes);
      default:
        return [];
    }
  });
  return [
    ...codeReasons("covers", testCase.covers, changes),
    ...declaredTests.flatMap(naming),
    ...taggedIn(testCase.id, changes),
    ...evidence,
  ];
}

function taggedIn(id: string, { testSources }: Changes): string[] {
  const isTagged = (source: string): boolean =>
    source.includes(`[${id}]`) ||
    source
      .split(`@${id}`)
      .slice(1)
      .some((rest) => !/^[\p{L}\p{N}]/u.test(rest));
  return [...testSources].flatMap(([file, source]) => (isTagged(source) ? `${file} has a test tagged with it` : []));
}

function proofReasons({ artifacts, gates }: ProofPlan, changes: Changes): string[] {
  return [
    ...artifacts.flatMap((artifact) => pathReasons("artifact", artifact, changes)),
    ...gates.flatMap((gate) =>
      gate.startsWith("concern:")
        ? concernReasons(gate.slice("concern:".length), changes)
        : commandReasons(gate, changes),
    ),
  ];
}

function codeReasons(verb: string, references: readonly CodeReference[], { code }: Changes): string[] {
  return references.flatMap((reference) => {
    const chains = reference.kind === "source" ? code.chainsFrom(reference) : [];
    const [nearest] = chains;
    if (!nearest) return [];
    const direct = chains.filter((chain) => chain.length === 1).flat();
    return `${verb} ${direct.length > 0 ? abridged(direct, 3) : nearest.join(" → ")}`;
  });
}

function concernReasons(name: string, { concerns }: Changes): string[] {
  return concerns.some(({ id }) => id === name) ? [`concern ${name}`] : [];
}

function commandReasons(command: string, { files }: Changes): string[] {
  const words = new Set(command.split(/[\s:="']+/).map((word) => word.replace(/^\.\//, "")));
  return files.filter((file) => words.has(file)).map((file) => `${quoted(command)} names ${file}`);
}

function pathReasons(verb: string, pattern: string, { files }: Changes): string[] {
  const matches = filesMatching(pattern, files);
  return matches.length > 0 ? [`${verb} ${abridged(matches, 3)}`] : [];
}
