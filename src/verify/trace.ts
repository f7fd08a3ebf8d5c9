import { appendTo, groupBy, uniqueBy } from "../model/collections.js";
import type { Diagnostic } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import {
  byRequirement,
  type CodeReference,
  type Requirement,
  type RequirementsModel,
  summariesOf,
} from "../model/requirements.js";
import { select, type WhereOptions } from "../model/selection.js";
import type { Coverage, Traceability, TracedRequirement } from "../model/traceability.js";
import { foldUp, gatherUp } from "../model/tree.js";
import { percentOf } from "../model/verification.js";
import { json } from "../output/text.js";
import type { CodeByReference } from "../project/named-code.js";
import { openProject } from "../project/project.js";
import { type ArtifactOptions, writeArtifacts } from "./artifacts.js";
import { traceabilityMermaid } from "./output/mermaid.js";
import { traceabilityMarkdown } from "./output/trace.js";
import { loadConsistentModel } from "./validate.js";

export interface TraceOptions extends ArtifactOptions, WhereOptions {}

export interface TraceReport {
  readonly traceability: Traceability;
  readonly warnings: readonly Diagnostic[];
  /** The files that were written. */
  readonly artifacts: readonly string[];
}

/** Works out coverage, the matrix and the gaps from the model alone, and writes `.loom/traceability.*`. */
export async function traceRequirements(options: TraceOptions = {}): Promise<TraceReport> {
  const project = await openProject(options, options.model);
  const modelPath = project.modelPath(options.model);
  const { model, namedCode, diagnostics } = await loadConsistentModel(project, modelPath);
  const { part, selection } = select(model, options.where);
  const traceability = { ...trace(part, namedCode), selection, sources: summariesOf(model) };
  const artifacts = writeArtifacts(project.files, modelPath, options, {
    "traceability.json": json(traceability),
    "traceability.md": traceabilityMarkdown(traceability),
    "traceability.mmd": traceabilityMermaid(traceability),
  });
  return { traceability, warnings: diagnostics, artifacts };
}

export function trace(model: RequirementsModel, namedCode: CodeByReference): Traceability {
  const requirements = matrixRows(model);
  const code = traceCode(model, namedCode);
  const covered = new Set(code.filter((named) => named.covered).map(({ name }) => name));
  const declared = groupBy(model.tests, ({ testCase }) => testCase);
  const testCases = model.testCases.map(({ id, requirement, requirements, implicit, title, covers, evidence }) => ({
    id,
    requirement,
    requirements,
    title,
    covers: covers.map(({ name }) => name),
    evidence: [
      ...(declared.get(id) ?? []).map(() => "test"),
      ...evidence.map(({ kind }) => kind),
      ...(implicit ? ["tagged"] : []),
    ],
  }));
  const solved = new Set(model.solutions.map(({ requirement }) => requirement));
  const solvedBelow = foldUp<Requirement, boolean>(
    model.requirements,
    ({ id }, children) => solved.has(id) || children.includes(true),
  );
  return {
    version: 1,
    requirements,
    solutions: model.solutions.map(({ id, requirement, title, entitles }) => {
      const names = entitles.map(({ name }) => name);
      return { id, requirement, title, entitles: names, coverage: coverageOf(names, (name) => covered.has(name)) };
    }),
    testCases,
    code,
    coverage: {
      requirements: coverageOf(requirements, ({ testCaseIds }) => testCaseIds.length > 0),
      code: coverageOf(code, (named) => named.covered),
    },
    gaps: {
      storiesWithoutSolution: ids(requirements.filter(({ id, type }) => type === "UserStory" && !solvedBelow.get(id))),
      requirementsWithoutTestCase: ids(requirements.filter(({ testCaseIds }) => testCaseIds.length === 0)),
      testCasesWithoutEvidence: ids(testCases.filter(({ evidence }) => evidence.length === 0)),
      uncoveredCode: code.filter((named) => !named.covered).map(({ name }) => name),
    },
  };
}

function matrixRows({ requirements, solutions, testCases }: RequirementsModel): TracedRequirement[] {
  const solutionsOf = groupBy(solutions, ({ requirement }) => requirement);
  const testCasesOf = byRequirement(testCases);
  const gathered = gatherUp(requirements, ({ id }) => ids(testCasesOf.get(id)));
  return requirements.map(({ id, title, type, parent, parents, description, attributes }) => ({
    id,
    title,
    type,
    parent,
    parents,
    description,
    attributes,
    solutionIds: ids(solutionsOf.get(id)),
    ownTestCaseIds: ids(testCasesOf.get(id)),
    testCaseIds: gathered.get(id)?.ids ?? [],
  }));
}

function ids(items: readonly { id: string }[] = []): string[] {
  return items.map(({ id }) => id);
}

/** Covering a thing covers what is inside it: an aggregate its operations, a file its symbols. */
function traceCode({ solutions, testCases }: RequirementsModel, namedCode: CodeByReference): Traceability["code"] {
  const addressesOf = (reference: CodeReference): string[][] => {
    if (reference.kind === "element") return [["element", ...reference.name.split(".")]];
    const inner = [reference.symbol, reference.member].filter((name) => name !== undefined);
    return (namedCode.get(reference) ?? []).map(({ file }) => ["source", file, ...inner]);
  };
  const coverers = new Map<string, string[]>();
  for (const { id, covers } of testCases) {
    for (const address of covers.flatMap(addressesOf)) appendTo(coverers, address.join("\0"), id);
  }
  const named = [...solutions.flatMap(({ entitles }) => entitles), ...testCases.flatMap(({ covers }) => covers)];
  return uniqueBy(named, ({ name }) => name)
    .map((reference) => {
      const byPart = addressesOf(reference).map((address) =>
        address.flatMap((_, depth) => coverers.get(address.slice(0, depth + 1).join("\0")) ?? []),
      );
      const coveredBy = [...new Set(byPart.flat())].sort(compareText);
      return { name: reference.name, covered: byPart.every((ids) => ids.length > 0), coveredBy };
    })
    .sort((a, b) => compareText(a.name, b.name));
}

function coverageOf<Item>(items: readonly Item[], isCovered: (item: Item) => boolean): Coverage {
  const covered = items.filter(isCovered).length;
  return { covered, total: items.length, percent: percentOf(covered, items.length) };
}
