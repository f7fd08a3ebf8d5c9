import type { PatternEntry } from "../language/intent/patterns.js";
import type { Declaration } from "../language/symbols.js";
import type { Selector } from "../model/intent.js";
import type { Location } from "../model/location.js";
import * as words from "./hover-text.js";
import { ifPrompt, type Point, type Subject } from "./session.js";
import { targetAt } from "./target.js";
import type { IntentUnit, ModelUnit } from "./workspace.js";

export async function hoverAt(
  subject: Subject,
  point: Point,
): Promise<{ markdown: string; location: Location } | undefined> {
  const target = targetAt(subject, point);
  if (!target || target.kind === "outside") return undefined;
  const { location } = target;
  if (target.kind === "selector") return { markdown: await matchesOf(subject, target.selector), location };
  const { unit, declaration } = target;
  const markdown =
    unit.language === "ddd" ? inModel(subject, unit, declaration) : await inIntent(subject, unit, declaration);
  return { markdown: markdown ?? words.declarationHover(declaration.kind, declaration.name), location };
}

function inModel({ standings }: Subject, unit: ModelUnit, { kind, name }: Declaration): string | undefined {
  const { requirements, solutions, testCases } = unit.model;
  const isIt = ({ id }: { readonly id: string }): boolean => id === name;
  const requirement = kind === "requirement" && requirements.find(isIt);
  if (requirement) {
    const own = testCases.filter((testCase) => testCase.requirement === name);
    return words.requirementHover(requirement, own, standings.of(unit).get(name));
  }
  const testCase = kind === "testCase" && testCases.find(isIt);
  if (testCase) return words.testCaseHover(testCase, standings.of(unit).get(name));
  const solution = kind === "solution" && solutions.find(isIt);
  return solution ? words.solutionHover(solution) : undefined;
}

async function inIntent(
  subject: Subject,
  { model }: IntentUnit,
  declaration: Declaration,
): Promise<string | undefined> {
  const { kind, name, container } = declaration;
  const pattern = [declaration, container].find((it): it is PatternEntry => it?.kind === "pattern");
  if (pattern) return words.patternHover(pattern.pattern);
  const concern = model.concerns.find((it) => it.name === (container ?? declaration).name);
  if (!concern || kind === "concern" || kind === "constraint") return concern && words.concernHover(concern);
  const scope = [...concern.scopes, ...concern.layers].find((it) => it.name === name);
  const selector = scope?.selector ?? concern.boundaries.find((it) => it.name === name)?.target;
  return selector && matchesOf(subject, selector, `${concern.name}.${name}`);
}

async function matchesOf({ indexer, unit }: Subject, selector: Selector, scope?: string): Promise<string> {
  const matches = await ifPrompt(indexer.ask("matches", unit.project, selector));
  return words.selectorHover(scope ?? selector.text, scope && selector.text, matches);
}

/** A line above each requirement that has a verdict. */
export function lensesOf({ unit, source, standings }: Subject): { location: Location; title: string }[] {
  if (unit.language !== "ddd") return [];
  const byId = standings.of(unit);
  return unit.model.requirements.flatMap(({ id, location }) => {
    const standing = location.file === source.file ? byId.get(id) : undefined;
    return standing ? { location, title: words.lensTitle(standing) } : [];
  });
}
