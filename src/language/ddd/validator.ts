import type { ReferenceInfo, ValidationAcceptor, ValidationChecks, ValidationRegistry } from "langium";
import * as ast from "../../../generated/langium/ast.js";
import { groupBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import { formatPlace } from "../../model/location.js";
import { requirementStatuses, requirementTypes, spelled } from "../../model/requirements.js";
import { listed, quoted } from "../../model/wording.js";
import { mappedFields } from "../../sources/requirement-source.js";
import { cstOf, type DocumentGroup, declaredIn, groupOf, locate, locationOf, once } from "../documents.js";
import { replacing } from "../fixes.js";
import { kindOf } from "../names.js";
import {
  insertion,
  nameOf,
  report,
  reportDuplicate,
  reportRepeats,
  type Validator,
  type Written,
} from "../validation.js";
import { importedRequirement, sourceOf } from "./imports.js";
import { lowerProof, lowerSourceName, propertyOf, suiteOf, testsIn } from "./lower.js";
import {
  type Identified,
  idsIn,
  isCodeElement,
  isTestSubject,
  namesOf,
  parentCycles,
  partsIn,
  partsMeant,
  qualifiedName,
  systemOf,
} from "./scope.js";

export function registerDddChecks(registry: ValidationRegistry, validator: DddValidator): void {
  const checks: ValidationChecks<ast.ThroughlineAstType> = {
    Requirement: [validator.checkId, validator.checkProperties, validator.checkRequired, validator.checkParents],
    Solution: [validator.checkId, validator.checkProperties],
    TestCase: [validator.checkId, validator.checkProperties],
    Import: validator.checkMapping,
    Attributes: validator.checkAttributes,
    Proof: validator.checkProof,
    SourceName: validator.checkSourceName,
    TestEvidence: validator.checkTestFile,
    CommandEvidence: validator.checkCommand,
    ManualEvidence: [validator.checkInstruction, validator.checkDays],
    Staleness: validator.checkDays,
    Test: validator.checkSuite,
  };
  registry.register(checks, validator);
}

/** What a `name: value` property takes: a string, a number, or one of some words. */
type Values = "text" | "number" | readonly string[];

export const propertyValues: Readonly<Record<string, Values>> = {
  type: requirementTypes,
  title: "text",
  description: "text",
  status: requirementStatuses,
  priority: "number",
};

interface Form {
  readonly noun: string;
  readonly properties: readonly string[];
  readonly blocks: readonly string[];
}

export const declarationForms: Readonly<Record<Identified["$type"], Form>> = {
  Requirement: {
    noun: "requirement",
    properties: Object.keys(propertyValues),
    blocks: ["attributes { … }", "proof { … }"],
  },
  Solution: { noun: "solution", properties: ["title"], blocks: ["entitles [ … ]"] },
  TestCase: { noun: "test case", properties: ["title"], blocks: ["covers [ … ]", "evidence { … }"] },
};

const requiredProperties = { type: "type: UserStory", title: 'title: "What must be true"' };

/** Far enough for "never", and near enough for a date. */
const mostDays = 999_999;

const testsByTitle = once((group: DocumentGroup) => groupBy(testsIn(group), fullTitle));

function fullTitle(test: ast.Test): string {
  return JSON.stringify([suiteOf(test)?.suite, test.name]).normalize();
}

export class DddValidator implements Validator {
  /** An `@` would make it one with the test case that stands for a requirement's tagged tests. */
  checkId(node: Identified, accept: ValidationAcceptor): void {
    if (/^$|^[\s@]|\s$|\p{Cc}/u.test(node.name)) {
      const expected = "one line of text that starts with no @ and has no space around it";
      report(accept, "invalid-value", { name: "An id", expected, found: quoted(node.name) }, cstOf(node, "name"));
    }
    const first = idsIn(groupOf(node)).get(node.name);
    if (first && first !== node) reportDuplicate(accept, "id", nameOf(node), nameOf(first));
  }

  checkProperties(node: Identified, accept: ValidationAcceptor): void {
    const { noun, properties, blocks } = declarationForms[node.$type];
    const ownBlocks = ast.isRequirement(node)
      ? [...node.proofs, ...node.attributes]
      : [...node.lists, ...(ast.isTestCase(node) ? node.evidence : [])];
    reportRepeats(accept, ownBlocks.map(nameOf));
    for (const property of this.known(node.properties, { noun, properties, blocks }, accept))
      this.checkValue(property, propertyValues[property.name], accept);
  }

  checkMapping(node: ast.Import, accept: ValidationAcceptor): void {
    if (sourceOf(node)?.takesMapping) {
      const form = { noun: "mapping", properties: [...mappedFields], blocks: [] };
      for (const property of this.known(node.properties, form, accept)) this.checkValue(property, "text", accept);
    } else if (node.properties[0]) report(accept, "needless-mapping", undefined, cstOf(node.properties[0]));
  }

  checkAttributes({ entries }: ast.Attributes, accept: ValidationAcceptor): void {
    reportRepeats(accept, entries.map(nameOf));
    for (const entry of entries.filter(({ name }) => name === "" || name !== name.trim())) {
      const facts = {
        name: "An attribute's name",
        expected: "text with no space around it",
        found: quoted(entry.name),
      };
      report(accept, "invalid-value", facts, cstOf(entry, "name"));
    }
  }

  /** Reports the properties that the form lacks, and gives the others. */
  private known(written: readonly ast.Property[], form: Form, accept: ValidationAcceptor): ast.Property[] {
    const { noun: owner, properties, blocks } = form;
    reportRepeats(accept, written.map(nameOf));
    return written.filter((property) => {
      const { name } = property;
      if (properties.includes(name)) return true;
      const suggestion = groupOf(property).suggest(name, () => properties);
      const facts = { owner, name, known: [...properties, ...blocks], suggestion };
      report(accept, "unknown-property", facts, cstOf(property, "name"));
      return false;
    });
  }

  private checkValue(property: ast.Property, takes: Values | undefined, accept: ValidationAcceptor): void {
    const { name, text, word, number } = property;
    const mayBeOwn = takes === requirementTypes;
    if (mayBeOwn && text?.trim()) return;
    const choices = typeof takes === "object" ? takes : [];
    if (
      takes === "text"
        ? text !== undefined
        : takes === "number"
          ? Number.isSafeInteger(number)
          : choices.includes(word ?? "")
    )
      return;
    const wording = takes === "text" ? "a string in double quotes" : "a whole number of at most 15 digits";
    const expected = listed([...choices, ...(mayBeOwn ? ["your own in double quotes"] : [])], "or") || wording;
    const found = text === undefined ? String(word ?? number) : mayBeOwn ? "empty" : "a string";
    const suggestion =
      choices.find((choice) => choice === text) ?? groupOf(property).suggest(text ?? found, () => choices);
    const at = cstOf(property, text !== undefined ? "text" : word === undefined ? "number" : "word");
    report(accept, "invalid-value", { name: `The ${name}`, expected, found, suggestion }, at);
  }

  checkRequired(node: ast.Requirement, accept: ValidationAcceptor): void {
    if (importedRequirement(node)) return;
    for (const [name, example] of Object.entries(requiredProperties)) {
      if (propertyOf(node, name)) continue;
      const facts = { owner: `The requirement ${node.name}`, name, example };
      report(accept, "missing-property", facts, cstOf(node, "name"), insertion(node, `Add ${name}`, example));
    }
  }

  checkParents(node: ast.Requirement, accept: ValidationAcceptor): void {
    const ids = parentCycles(groupOf(node)).get(node);
    if (ids) report(accept, "parent-cycle", { ids }, cstOf(node, "name"));
  }

  checkProof(proof: ast.Proof, accept: ValidationAcceptor): void {
    const { settings } = proof;
    reportRepeats(accept, settings.map(nameOf));
    if (lowerProof(proof).gates.length === 0) {
      const example = 'gates [ "validate_passes" ]';
      const fix = settings.some(({ name }) => name === "gates") ? undefined : insertion(proof, "Add gates", example);
      report(
        accept,
        "missing-property",
        { owner: "This proof plan", name: "gates", example },
        cstOf(proof, "name"),
        fix,
      );
    }
  }

  checkDays(node: ast.Staleness | ast.ManualEvidence, accept: ValidationAcceptor): void {
    if (node.days === undefined || (node.days >= 1 && node.days <= mostDays)) return;
    const facts = { name: "The number of days", expected: `from 1 to ${mostDays}`, found: String(node.days) };
    report(accept, "invalid-value", facts, cstOf(node, "days"));
  }

  checkInstruction(node: ast.ManualEvidence, accept: ValidationAcceptor): void {
    if (node.instruction.trim() !== "") return;
    report(
      accept,
      "invalid-value",
      { name: "A manual check", expected: "an instruction", found: "empty" },
      cstOf(node),
    );
  }

  checkSourceName(node: ast.SourceName, accept: ValidationAcceptor): void {
    if (lowerSourceName(node)) return;
    const expected = '"path", "path#Symbol" or "path#Symbol.member"';
    report(
      accept,
      "invalid-value",
      { name: "A code reference", expected, found: quoted(node.path) },
      cstOf(node, "path"),
    );
  }

  checkTestFile(node: ast.TestEvidence, accept: ValidationAcceptor): void {
    if (node.file === undefined || !/^\s*$|^[/!]|^\.\.|^[a-z]:/i.test(node.file)) return;
    const facts = {
      name: "A test's file",
      expected: "a path or glob under the project root",
      found: quoted(node.file),
    };
    report(accept, "invalid-value", facts, cstOf(node, "file"));
  }

  /** A shell runs an empty command with success. */
  checkCommand(node: ast.CommandEvidence, accept: ValidationAcceptor): void {
    if (node.command.trim() !== "") return;
    report(accept, "invalid-value", { name: "A command", expected: "something to run", found: "empty" }, cstOf(node));
  }

  checkSuite(node: ast.Test, accept: ValidationAcceptor): void {
    const suite = suiteOf(node)?.suite;
    const endToEnd = ast.isEndToEndTest(node);
    if (suite === undefined) {
      const isUnresolved = (endToEnd ? node.deployable : node.subject)?.error;
      if (!isUnresolved) report(accept, "test-without-suite", { endToEnd }, cstOf(node, "name"));
      return;
    }
    const [first = node] = testsByTitle(groupOf(node)).get(fullTitle(node)) ?? [];
    if (first === node) return;
    report(
      accept,
      "duplicate-test",
      { name: node.name, suite, first: formatPlace(locate(first, "name")) },
      cstOf(node, "name"),
    );
  }

  explainUnresolved(info: ReferenceInfo, written: Written, accept: ValidationAcceptor): void {
    const type = ast.reflection.getReferenceType(info);
    if (type === "Requirement" || type === "TestCase") this.explainId(type, written, accept);
    else this.explainPart(info, written, accept);
  }

  private explainId(type: Identified["$type"], { name, at }: Written, accept: ValidationAcceptor): void {
    const group = groupOf(at.astNode);
    const what = declarationForms[type].noun;
    const other = idsIn(group).get(name);
    if (other) {
      report(
        accept,
        "invalid-value",
        { name: "This id", expected: `that of a ${what}`, found: `of the ${kindOf(other)} ${name}` },
        at,
      );
      return;
    }
    const ids = (): string[] => [...idsIn(group).values()].filter(({ $type }) => $type === type).map((it) => it.name);
    const suggestion = group.suggest(name, ids);
    const facts = { what, name, suggestion };
    // A requirement source has its own syntax, which no fix may write.
    if (importedRequirement(at.astNode)) report(accept, "unresolved-link", facts, at);
    else {
      const fix = suggestion === undefined ? undefined : spelled(suggestion);
      const found = diagnostic("unresolved-reference", facts, locationOf(at));
      report(accept, "unresolved-reference", facts, at, replacing(found, fix).fix);
    }
  }

  private explainPart(info: ReferenceInfo, { name, at }: Written, accept: ValidationAcceptor): void {
    const group = groupOf(info.container);
    const isDeployable = ast.isEndToEndTest(info.container);
    const candidates = partsMeant(info).map((part) =>
      isDeployable ? `the one in ${systemOf(part) ?? "no system"}` : qualifiedName(part),
    );
    if (candidates.length > 1) {
      report(accept, "ambiguous-reference", { name, candidates }, at);
      return;
    }
    const [what, fits]: [string, (part: ast.Part) => boolean] = isDeployable
      ? ["deployable", ast.isDeployable]
      : ast.isUnitTest(info.container)
        ? ["context, aggregate, valueobject or domainService", isTestSubject]
        : ["code element", isCodeElement];
    // A name that is only too short is nearer to its whole form than any edit distance says.
    const whole = partsIn(group)
      .byName.get(name.slice(name.lastIndexOf(".") + 1))
      ?.find(fits);
    const suggestion = whole
      ? qualifiedName(whole)
      : group.suggest(name, () => declaredIn(group, ast.isPart).filter(fits).flatMap(namesOf));
    report(accept, "unresolved-reference", { what, name, suggestion }, at);
  }
}
