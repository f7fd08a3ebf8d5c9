import { groupBy } from "./collections.js";
import { inputError } from "./diagnostic.js";
import { membersOf, type Requirement, type RequirementsModel } from "./requirements.js";
import { nearestName } from "./suggestion.js";
import { withDescendants } from "./tree.js";
import { quoted } from "./wording.js";

export interface WhereOptions {
  /**
   * Only the requirements that fit these `attribute=value`s, and their descendants. Several values of one attribute
   * are alternatives.
   */
  readonly where?: readonly string[];
}

/** What `--where` kept of a model. */
export interface KeptRequirements {
  readonly where: readonly string[];
  readonly matching: number;
  /** Those and their descendants, without which they have no verdict. */
  readonly selected: number;
  readonly total: number;
}

/** The part of a model that the conditions select, with no link that leads out of it. It is never empty. */
export function select(
  model: RequirementsModel,
  where: readonly string[] = [],
): { part: RequirementsModel; selection?: KeptRequirements } {
  if (where.length === 0) return { part: model };
  const conditions = where.map((text) => conditionOf(text, model.requirements));
  const alternatives = [...groupBy(conditions, ({ name }) => name).values()];
  const matching = model.requirements.filter((requirement) =>
    alternatives.every((any) => any.some(({ name, value }) => valuesOf(requirement, name).includes(value))),
  );
  if (matching.length === 0) {
    throw inputError("nothing-selected", { where: where.join(" and "), cause: "no requirement fits them all" });
  }
  const ids = withDescendants(
    model.requirements,
    matching.map(({ id }) => id),
  );
  const selection = { where, matching: matching.length, selected: ids.size, total: model.requirements.length };
  return { part: partOf(model, ids), selection };
}

/** Each condition must fit something by itself, or a slip in one of two alternatives would narrow a gate unseen. */
function conditionOf(where: string, requirements: readonly Requirement[]): { name: string; value: string } {
  const [name = "", value = ""] = /^([^=]*)=(.*)$/s.exec(where)?.slice(1).map(folded) ?? [];
  if (name === "" || value === "") {
    throw inputError("invalid-usage", { cause: `--where takes attribute=value, not ${quoted(where)}.` });
  }
  const values = new Set(requirements.flatMap((requirement) => valuesOf(requirement, name)));
  if (values.has(value)) return { name, value };
  const names = new Set(requirements.flatMap((requirement) => fieldsOf(requirement).map(([it]) => folded(it))));
  const [cause, wrong, known] =
    values.size > 0
      ? [`no requirement has that ${name}`, value, values]
      : [`no requirement has the attribute ${quoted(name)}`, name, names];
  throw inputError("nothing-selected", { where, cause, known: [...known], suggestion: nearestName(wrong, known) });
}

function fieldsOf({ id, type, status, priority, attributes }: Requirement): [string, string][] {
  const own = Object.entries({ id, type, status, priority }).filter(([, value]) => value !== undefined);
  return [...own.map(([name, value]): [string, string] => [name, `${value}`]), ...Object.entries(attributes ?? {})];
}

function valuesOf(requirement: Requirement, name: string): string[] {
  return fieldsOf(requirement)
    .filter(([field]) => folded(field) === name)
    .flatMap(([, value]) => membersOf(value).map(folded));
}

function folded(text: string): string {
  return text.normalize().trim().toLowerCase();
}

function partOf(model: RequirementsModel, ids: ReadonlySet<string>): RequirementsModel {
  const isKept = (id: string): boolean => ids.has(id);
  const testCases = model.testCases.flatMap((testCase) => {
    const requirements = testCase.requirements.filter(isKept);
    return requirements[0] === undefined ? [] : [{ ...testCase, requirement: requirements[0], requirements }];
  });
  const keptTestCases = new Set<string | undefined>(testCases.map(({ id }) => id));
  return {
    ...model,
    requirements: model.requirements
      .filter(({ id }) => isKept(id))
      .map((requirement) => {
        const parents = requirement.parents.filter(isKept);
        return { ...requirement, parent: parents[0], parents };
      }),
    solutions: model.solutions.filter(({ requirement }) => isKept(requirement)),
    testCases,
    tests: model.tests.filter(({ testCase }) => keptTestCases.has(testCase)),
  };
}
