import type { Reference } from "langium";
import * as ast from "../../../generated/langium/ast.js";
import { uniqueBy } from "../../model/collections.js";
import {
  attributesOf,
  type CodeReference,
  type DeclaredTest,
  type Deployable,
  type Evidence,
  type ModelElementKind,
  type ProofPlan,
  type Requirement,
  type RequirementsModel,
  requirementStatuses,
  type Solution,
  type TestCase,
} from "../../model/requirements.js";
import { cstOf, type DocumentGroup, declaredIn, type Fields, fieldsOf, groupOf, locate, once } from "../documents.js";
import { importedRequirement } from "./imports.js";
import {
  type Identified,
  idsIn,
  isCodeElement,
  isTestSubject,
  parentCycles,
  qualifiedName,
  systemOf,
} from "./scope.js";

/** The plain model of a linked group. What does not resolve is left out, so that every reference can be followed. */
export const lowerModel = once((group: DocumentGroup): RequirementsModel => {
  const identified = [...idsIn(group).values()];
  const elements = uniqueBy(declaredIn(group, ast.isPart).filter(isCodeElement), qualifiedName);
  return {
    files: group.documents.map(({ file }) => file),
    sources: group.sources,
    requirements: identified.filter(ast.isRequirement).map(lowerRequirement),
    solutions: identified.filter(ast.isSolution).flatMap(lowerSolution),
    testCases: identified.filter(ast.isTestCase).flatMap(lowerTestCase),
    deployables: declaredIn(group, ast.isDeployable).map(lowerDeployable),
    elements: elements.map((part) => ({
      name: qualifiedName(part),
      kind: part.kind as ModelElementKind,
      location: locate(part, "name"),
    })),
    tests: testsIn(group).flatMap(lowerTest),
  };
});

export function propertyOf({ properties }: Identified, name: string): ast.Property | undefined {
  return properties.find((property) => property.name === name);
}

export function titleOf(node: Identified): string | undefined {
  return importedRequirement(node)?.title ?? propertyOf(node, "title")?.text;
}

function idsOf(references: readonly Reference<ast.Requirement>[]): string[] {
  return [...new Set(references.flatMap(({ ref }) => ref?.name ?? []))];
}

export function lowerRequirement(node: ast.Requirement): Requirement {
  const parents = parentCycles(groupOf(node)).has(node) ? [] : idsOf(node.parents);
  const imported = importedRequirement(node);
  if (imported) {
    const { linkPlaces: _, ...requirement } = imported;
    return { ...requirement, parent: parents[0], parents };
  }
  const type = propertyOf(node, "type");
  const attributes = node.attributes[0]?.entries ?? [];
  return {
    id: node.name,
    parent: parents[0],
    parents,
    type: type?.text ?? type?.word ?? "UserStory",
    title: titleOf(node) ?? "",
    description: propertyOf(node, "description")?.text?.trim() || undefined,
    attributes: attributesOf(attributes.map((it) => [it.name, it.text ?? it.word ?? cstOf(it, "number").text])),
    status: requirementStatuses.find((status) => status === propertyOf(node, "status")?.word),
    priority: propertyOf(node, "priority")?.number,
    proof: node.proofs[0] && lowerProof(node.proofs[0]),
    location: locate(node, "name"),
  };
}

export function lowerProof(proof: ast.Proof): ProofPlan {
  const { settings } = proof;
  const list = (wanted: string): string[] =>
    settings.filter(ast.isProofList).find(({ name }) => name === wanted)?.items ?? [];
  return {
    gates: list("gates"),
    artifacts: list("artifacts"),
    critical: settings.some(ast.isCritical),
    staleAfterDays: settings.find(ast.isStaleness)?.days,
    location: locate(proof, "name"),
  };
}

function lowerSolution(node: ast.Solution): Solution[] {
  const requirement = node.requirement.ref?.name;
  if (requirement === undefined) return [];
  return [
    {
      id: node.name,
      requirement,
      title: titleOf(node),
      entitles: lowerCode(node.lists),
      location: locate(node, "name"),
    },
  ];
}

function lowerTestCase(node: ast.TestCase): TestCase[] {
  const requirements = idsOf(node.requirements);
  const [requirement] = requirements;
  if (requirement === undefined) return [];
  const evidence = node.evidence.flatMap(({ entries }) => entries.map(lowerEvidence));
  return [
    {
      id: node.name,
      requirement,
      requirements,
      title: titleOf(node),
      covers: lowerCode(node.lists),
      evidence,
      location: locate(node, "name"),
    },
  ];
}

/** The entries whose every field is one that the model's evidence of that kind has. */
type Modelled<Entry> = Entry extends { kind: infer Kind }
  ? keyof Fields<Entry> extends keyof Extract<Evidence, { kind: Kind }>
    ? Entry
    : never
  : never;

/** This stops compiling when a rule of the grammar and the `Evidence` union disagree. */
function lowerEvidence(entry: Modelled<ast.EvidenceEntry>): Evidence {
  return { ...fieldsOf(entry), location: locate(entry) };
}

function lowerCode(lists: readonly ast.CodeList[]): CodeReference[] {
  return lists
    .flatMap(({ items }) => items)
    .flatMap((item): CodeReference | [] => {
      if (ast.isSourceName(item)) return lowerSourceName(item) ?? [];
      return item.element.ref ? { kind: "element", name: qualifiedName(item.element.ref), location: locate(item) } : [];
    });
}

/** Nothing, unless it is `path`, `path#Symbol` or `path#Symbol.member`. */
export function lowerSourceName(node: ast.SourceName): CodeReference | undefined {
  const [, path, symbol, member] = /^([^#]+)(?:#([^#.]+)(?:\.([^.]+))?)?$/.exec(node.path) ?? [];
  return path === undefined
    ? undefined
    : { kind: "source", name: node.path, path, symbol, member, location: locate(node, "path") };
}

function lowerDeployable({ name, platform }: ast.Deployable): Deployable {
  return { name, slug: name.replace(/(?<=[a-z0-9])(?=[A-Z])/g, "_").toLowerCase(), platform };
}

/** The index will not do: it has no entry for a test whose name is empty. */
export function testsIn({ documents }: DocumentGroup): ast.Test[] {
  const among = (members: readonly ast.Member[]): ast.Test[] =>
    members.flatMap((member) => (ast.isContainer(member) ? among(member.members) : ast.isTest(member) ? member : []));
  return documents.flatMap(({ parseResult: { value } }) => (ast.isDddFile(value) ? among(value.members) : []));
}

function lowerTest(node: ast.Test): DeclaredTest[] {
  const suite = suiteOf(node);
  const testCase = node.testCase?.ref?.requirements.some(({ ref }) => ref) ? node.testCase.$refText : undefined;
  return suite ? [{ name: node.name, ...suite, testCase, location: locate(node, "name") }] : [];
}

const uiPlatforms: readonly string[] = ["web", "static", "react", "vue", "svelte", "angular", "feliz", "flutter"];

const onlySystem = once((group: DocumentGroup): string | undefined => {
  const [first, second] = new Set(
    declaredIn(group, ast.isContainer)
      .filter(({ kind }) => kind === "system")
      .map(({ name }) => name),
  );
  return second === undefined ? first : undefined;
});

export function suiteOf(node: ast.Test): Pick<DeclaredTest, "suite" | "tier" | "system"> | undefined {
  if (ast.isUnitTest(node)) {
    const subject = node.subject ? node.subject.ref : node.$container;
    if (!ast.isPart(subject) || !isTestSubject(subject)) return undefined;
    return { suite: subject.kind === "context" ? `${subject.name} (integration)` : subject.name, tier: "unit" };
  }
  const deployable = node.deployable.ref;
  const system = deployable && (systemOf(node) ?? systemOf(deployable) ?? onlySystem(groupOf(node)));
  if (system === undefined) return undefined;
  const isUi = node.usesUi || uiPlatforms.includes(deployable?.platform ?? "");
  return { suite: `${system} e2e`, tier: isUi ? "ui" : "api", system };
}
