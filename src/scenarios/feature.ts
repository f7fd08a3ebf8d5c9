import { AstBuilder, compile, dialects, Errors, GherkinClassicTokenMatcher, Parser } from "@cucumber/gherkin";
import {
  type GherkinDocument,
  type Scenario as GherkinScenario,
  IdGenerator,
  type RuleChild,
} from "@cucumber/messages";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import { editDistance } from "../model/suggestion.js";
import { quoted } from "../model/wording.js";
import type { Scenario } from "./bind.js";
import { idIn } from "./bind.js";

interface FeatureScenario extends Scenario {
  /** Its own heading and each row of its examples, as Cucumber may name and place them. */
  readonly rows: readonly { readonly name: string; readonly line?: number }[];
}

export interface Feature {
  readonly file: string;
  readonly name: string;
  readonly scenarios: readonly FeatureScenario[];
  readonly warnings: readonly Diagnostic[];
}

/** Refuses a feature that has no scenarios, or two with one key. */
export function parseFeature(source: string, file: string): Feature {
  const text = source.replace(/\r\n?/g, "\n");
  const document = parseGherkin(text, file);
  const children = (document.feature?.children ?? []).flatMap((child) => child.rule?.children ?? child);
  const pickles = groupBy(compile(document, file, IdGenerator.incrementing()), ({ astNodeIds }) => astNodeIds[0]);
  const scenarios = children.flatMap(({ scenario }): FeatureScenario[] => {
    if (!scenario) return [];
    const rows = [scenario, ...(pickles.get(scenario.id) ?? [])];
    return [
      { ...scenarioOf(scenario, file), rows: rows.map(({ name, location }) => ({ name, line: location?.line })) },
    ];
  });
  const warnings = lostHeadings(document, text, file);
  if (scenarios.length === 0) throw new InputError([...warnings, diagnostic("no-scenarios", undefined, { file })]);
  refuseRepeatedKeys(scenarios);
  return { file, name: document.feature?.name ?? "", scenarios, warnings };
}

function scenarioOf({ name, tags, location: { line, column = 1 } }: GherkinScenario, file: string): Scenario {
  const id = idIn(tags.map((tag) => tag.name.slice(1)));
  return { name, key: id ?? name, title: id === undefined ? name : `@id:${id}`, location: { file, line, column } };
}

function parseGherkin(text: string, file: string): GherkinDocument {
  try {
    return new Parser(new AstBuilder(IdGenerator.incrementing()), new GherkinClassicTokenMatcher()).parse(text);
  } catch (error) {
    // The parser looks a language up in a plain object, and trips over one called `constructor`.
    if (error instanceof TypeError)
      throw inputError("malformed-feature", { cause: "language not supported" }, { file });
    if (!(error instanceof Errors.GherkinException)) throw error;
    const { message, location } = (error.errors?.[0] ?? error) as Errors.GherkinException;
    const place = { file, line: location?.line, column: location?.column || undefined };
    throw inputError("malformed-feature", { cause: plainCause(message) }, place);
  }
}

/** The parser's own message lists its token types. */
function plainCause(message: string): string {
  const cause = message.replace(/^\(-?\d+:-?\d+\): /, "");
  if (cause.startsWith("unexpected end of file")) return "it ends in the middle of a doc string or after a tag";
  const [, expected, found] = /^expected: (.*?), got '(.*)'$/s.exec(cause) ?? [];
  if (expected === undefined || found === undefined) return cause.replace(/^./, (first) => first.toLowerCase());
  if (expected.includes("#FeatureLine"))
    return `it must begin with "Feature:", or with "# language:" if it is not in English`;
  return `${quoted(found)} is not a step or heading that can stand here. Keywords begin with a capital letter`;
}

function refuseRepeatedKeys(scenarios: readonly Scenario[]): void {
  const repeats = [...groupBy(scenarios, ({ key }) => key.normalize()).values()].flatMap(([first, ...later]) =>
    later.map(({ title, location }) =>
      diagnostic("repeated-scenario-key", { title, firstLine: first?.location.line ?? 0 }, location),
    ),
  );
  if (repeats.length > 0) throw new InputError(repeats);
}

/** Directly below a heading any text is a description, so a misspelt heading there silently loses its scenario. */
function lostHeadings({ feature }: GherkinDocument, text: string, file: string): Diagnostic[] {
  const dialect = dialects[feature?.language ?? ""];
  if (!feature || !dialect) return [];
  const rules = feature.children.flatMap(({ rule }) => rule ?? []);
  const children = [feature, ...rules].flatMap((parent): readonly RuleChild[] => parent.children);
  const described = [
    feature,
    ...rules,
    ...children.flatMap(({ scenario, background }) => scenario ?? background ?? []),
  ];
  const descriptions = new Set(described.flatMap(({ description }) => description.split("\n")));
  return text.split("\n").flatMap((line, index) => {
    if (!descriptions.has(line) || !line.includes(":")) return [];
    const written = line.slice(0, line.indexOf(":")).trimStart();
    const keyword = [...dialect.scenario, ...dialect.scenarioOutline].find(
      (each) => each.length > 3 && editDistance(each.toLowerCase(), written.toLowerCase(), 1) <= 1,
    );
    if (keyword === undefined || dialect.examples.includes(written)) return [];
    return diagnostic("scenario-read-as-text", { written, keyword }, { file, line: index + 1 });
  });
}
