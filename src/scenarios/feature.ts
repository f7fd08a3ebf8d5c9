import { AstBuilder, compile, dialects, Errors, GherkinClassicTokenMatcher, Parser } from "@cucumber/gherkin";
import {
  type GherkinDocument,
  type Scenario as GherkinScenario,
  IdGenerator,
  type RuleChild,
} from "@cucumber/messages";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, InputError, inputError, isError } from "../model/diagnostic.js";
import { editDistance } from "../model/suggestion.js";
import { quoted } from "../model/wording.js";
import type { Scenario } from "./bind.js";
import { idIn } from "./bind.js";

export interface FeatureScenario extends Scenario {
  /** Its own heading and each row of its examples, as Cucumber may name and place them. */
  readonly rows: readonly { readonly name: string; readonly line?: number }[];
}

export interface Feature {
  readonly file: string;
  readonly name: string;
  /** What its `@spec:<node>` tag names. */
  readonly node?: string;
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
  if (warnings.some(isError)) throw new InputError(warnings);
  refuseRepeatedKeys(scenarios);
  const node = document.feature?.tags.find(({ name }) => /^@spec:./.test(name))?.name.slice("@spec:".length);
  return { file, name: document.feature?.name ?? "", node, scenarios, warnings };
}

/** One run of a scenario: itself, or a row of its examples. */
export interface ScenarioRun extends Scenario {
  /** With those of its backgrounds, and the row's values filled in. Each has its table or doc string. */
  readonly steps: readonly string[];
}

export function scenarioRuns(source: string, file: string): ScenarioRun[] {
  const document = parseGherkin(source.replace(/\r\n?/g, "\n"), file);
  const children = (document.feature?.children ?? []).flatMap((child) => child.rule?.children ?? child);
  const written = new Map(children.map(({ scenario }) => [scenario?.id, scenario]));
  return compile(document, file, IdGenerator.incrementing()).flatMap(({ astNodeIds, steps }) => {
    const scenario = written.get(astNodeIds[0]);
    const texts = steps.map(({ text, argument }) => {
      const rows = argument?.dataTable?.rows.map(({ cells }) => `| ${cells.map(({ value }) => value).join(" | ")} |`);
      return [text, ...(rows ?? []), ...(argument?.docString ? [quoted(argument.docString.content)] : [])].join(" ");
    });
    return scenario ? { ...scenarioOf(scenario, file), steps: texts } : [];
  });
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
  const siblings = children.flatMap(({ scenario, background }) => scenario ?? background ?? []);
  const examples = children.flatMap(({ scenario }) => scenario?.examples ?? []);
  const owners = new Map(
    [feature, ...rules, ...siblings, ...examples].flatMap((owner) =>
      owner.description.split("\n").map((line) => [line, owner] as const),
    ),
  );
  const keywords = [...dialect.scenarioOutline, ...dialect.scenario].sort((a, b) => b.length - a.length);
  const inUse = new Set(siblings.map(({ keyword }) => keyword));
  const steps = [...dialect.given, ...dialect.when, ...dialect.then].filter((keyword) => keyword !== "* ");
  const lines = text.split("\n");
  return lines.flatMap((line, index) => {
    const owner = owners.get(line);
    if (!owner) return [];
    const [words, place] = [line.trimStart(), { file, line: index + 1 }];
    const written = words.slice(0, Math.max(0, words.indexOf(":")));
    const misspelt = keywords.find(
      (each) => each.length > 3 && editDistance(each.toLowerCase(), written.toLowerCase(), 1) <= 1,
    );
    if (dialect.examples.includes(written)) return [];
    if (misspelt) return diagnostic("scenario-read-as-text", { written, keyword: misspelt }, place);

    const keyword = keywords.find((each) => words.startsWith(each) && /^($|[\s;：])/.test(words.slice(each.length)));
    if (keyword === undefined) return [];
    const lost = diagnostic("scenario-without-colon", { keyword }, place);
    // Prose may begin with the word too. A heading stands level with the one above it, or has steps of its own.
    const column = line.length - words.length + 1;
    if (!("children" in owner)) return column <= (owner.location.column ?? 1) ? lost : [];
    const next = lines[index + 1]?.trim() || lines[index + 2]?.trim();
    if (steps.some((step) => next?.startsWith(step))) return lost;
    return inUse.has(keyword) ? { ...lost, severity: "warning" } : [];
  });
}
