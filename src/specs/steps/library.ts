import {
  CucumberExpression,
  ParameterType as CucumberType,
  type Node,
  NodeType,
  ParameterTypeRegistry,
} from "@cucumber/cucumber-expressions";
import { appendTo, groupBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic, InputError } from "../../model/diagnostic.js";
import type { Place } from "../../model/location.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean } from "../../model/wording.js";
import { type Prose, sliceProse, withoutCodeMarks, written } from "../markdown/prose.js";
import { bareRange } from "../markdown/sentences.js";
import type { ParameterType, StepDefinition, StepGroup } from "./define.js";

export interface PlacedStep extends StepDefinition {
  readonly place: Place;
}

interface Capture extends Prose {
  /** It runs the user's parser, so it may throw. */
  readonly value: () => unknown;
}

export interface Match {
  readonly step: PlacedStep;
  readonly captures: readonly Capture[];
}

interface CompiledStep extends CompiledExpression {
  readonly step: PlacedStep;
}

/** Every step of a project, ready to be matched. */
export class StepLibrary {
  private readonly index: WordIndex<CompiledStep>;

  constructor(readonly steps: readonly PlacedStep[]) {
    const compilers = new Map<StepGroup, Expressions>();
    const compiled: CompiledStep[] = [];
    const faults: Diagnostic[] = [];
    for (const step of steps) {
      const compiler = compilers.get(step.group) ?? new Expressions(step.group);
      compilers.set(step.group, compiler);
      try {
        compiled.push({ ...compiler.compile(step.expression), step });
      } catch (error) {
        faults.push(diagnostic("invalid-step", { expression: step.expression, cause: causeOf(error) }, step.place));
      }
    }
    if (faults.length > 0) throw new InputError(faults);
    this.index = new WordIndex(compiled);
  }

  /** Every step that matches the whole of a sentence, which comes without its closing punctuation. */
  match(sentence: Prose): Match[] {
    const readings = readingsOf(sentence);
    const matches: Match[] = [];
    for (const { pattern, parameters, step } of this.index.candidates(readings.map(({ text }) => text).join(" "))) {
      const reading = readings.find(({ text }) => pattern.test(text));
      if (!reading) continue;
      const ranges = pattern.exec(reading.text)?.indices;
      const captures = parameters.map(({ group, parse }): Capture => {
        const captured = sliceProse(reading, ...(ranges?.[group] ?? [0, 0]));
        return { ...captured, value: () => parse(captured.text) };
      });
      matches.push({ step, captures });
    }
    return matches;
  }
}

/** Code spans as plain words and then in backticks, each with its first letter as it is and in the other case. */
function readingsOf(sentence: Prose): Prose[] {
  const plain = withoutCodeMarks(sentence);
  const forms = plain === sentence ? [plain] : [plain, { ...sentence, text: written(sentence) }];
  return forms.flatMap(({ text, offsets }) => {
    const first = text.charAt(0);
    // Lower-case İ is two code units, of which the first is the letter.
    const other = (first === first.toLowerCase() ? first.toUpperCase() : first.toLowerCase()).charAt(0);
    return (other === first ? [first] : [first, other]).map((letter) => ({ text: letter + text.slice(1), offsets }));
  });
}

/** Cucumber draws the expression above its explanation, and the place is shown already. */
function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^[\s\S]*\n *\^[-^]*\n/, "").replace(/\.?\n/g, ". ");
}

interface CompiledExpression {
  /** It reports the indices of its groups. */
  readonly pattern: RegExp;
  /** Whole words that every text which it matches has, after its first. */
  readonly words: readonly string[];
  readonly parameters: readonly { readonly group: number; readonly parse: (text: string) => unknown }[];
}

/** Cucumber's `{string}`, widened to the quotes that editors and other languages put in prose, and to code spans. */
const quotedText: ParameterType<string> = {
  pattern:
    /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|`[^`]*`|“[^”]*”|‘[^‘]*’|„[^“”]*[“”]|«[^»]*»|「[^」]*」|『[^』]*』/,
  parse: (text) => (text.startsWith("«") ? text.slice(1, -1).trim() : text.slice(1, -1).replace(/\\(["'])/g, "$1")),
};

/** Compiles the expressions of one group of steps. Its own parameter types outrank the built-in ones. */
class Expressions extends ParameterTypeRegistry {
  private readonly own: ReadonlyMap<string, ParameterType>;

  constructor({ parameters }: StepGroup) {
    super();
    this.own = new Map([["string", quotedText], ...Object.entries(parameters)]);
  }

  override lookupByTypeName(name: string): CucumberType<unknown> {
    const own = this.own.get(name);
    if (own && !(own.pattern?.source && typeof own.parse === "function")) {
      throw new Error(
        `the parameter type {${name}} needs a regular expression as "pattern" and a function as "parse".`,
      );
    }
    const type = own ? new CucumberType(name, own.pattern, null, own.parse) : super.lookupByTypeName(name);
    if (type) return type;
    const known = [...this.own.keys(), ...Array.from(this.parameterTypes, (builtIn) => builtIn.name ?? "")];
    throw new Error(
      `there is no parameter type {${name}}. Add it to the "parameters" option of steps().${didYouMean(nearestName(name, known))}`,
    );
  }

  /** Throws an error that says what is wrong with the expression. */
  compile(expression: string): CompiledExpression {
    const text = expression.normalize("NFC").replace(/\s+/g, " ").trim();
    // Straight and curly marks are one. Noncharacters hold their places while Cucumber escapes the rest.
    const bare = text
      .slice(...bareRange(text))
      .replace(/['‘’]/g, "\uFDD1")
      .replace(/["“”]/g, "\uFDD2");
    if (bare === "") throw new Error("it has no words.");
    const { ast, regexp } = new CucumberExpression(bare, this);
    const source = regexp.source.replaceAll("\uFDD1", "['‘’]").replaceAll("\uFDD2", '["“”]');
    const names = (ast.nodes ?? []).filter(({ type }) => type === NodeType.parameter).map((node) => node.text());
    const unicode = names.some((name) => this.own.get(name)?.pattern.unicode);

    // Cucumber's own `match` parses the pattern again on every call, which would be most of a run's time.
    let next = 1;
    const parameters = names.map((name) => {
      const type = this.lookupByTypeName(name);
      const group = next;
      next += new RegExp(`${type.regexpStrings.join("|")}|`).exec("")?.length ?? 1;
      const parse = (captured: string): unknown => {
        const value = type.transform(null, [captured]);
        if (this.own.has(name) || typeof value !== "number" || !losesDigits(captured)) return value;
        throw new RangeError(`{${name}} cannot hold ${captured} exactly. Use {biginteger}.`);
      };
      return { group, parse };
    });
    return { pattern: new RegExp(source, unicode ? "du" : "d"), words: requiredWords(ast), parameters };
  }
}

/** Whether a numeral is a whole number past 2^53 that would be rounded to another. */
export function losesDigits(numeral: string): boolean {
  const value = Number(numeral);
  if (!/^[-+]?\d+$/.test(numeral) || Number.isSafeInteger(value)) return false;
  return !Number.isFinite(value) || BigInt(value) !== BigInt(numeral);
}

function requiredWords({ nodes = [] }: Node): string[] {
  const literal = nodes.map((node) => (node.type === NodeType.text ? node.text() : "*")).join("");
  return literal.split(" ").filter((word, index) => index > 0 && /^[\p{L}\p{N}]+$/u.test(word));
}

/** Narrows many patterns to the few that a text could match, by filing each under the rarest word that it requires. */
class WordIndex<Item extends { readonly words: readonly string[] }> {
  /** Indices of items. Those that require no word are under `undefined`. */
  private readonly filed: Map<string | undefined, number[]> = new Map();

  constructor(private readonly items: readonly Item[]) {
    const uses = groupBy(
      items.flatMap(({ words }) => words),
      (word) => word,
    );
    const count = (word: string): number => uses.get(word)?.length ?? 0;
    for (const [index, { words }] of items.entries()) {
      appendTo(this.filed, words.toSorted((a, b) => count(a) - count(b))[0], index);
    }
  }

  /** In the order that they were given. */
  candidates(text: string): Item[] {
    return [...new Set([undefined, ...text.split(" ")])]
      .flatMap((word) => this.filed.get(word) ?? [])
      .sort((a, b) => a - b)
      .flatMap((index) => this.items[index] ?? []);
  }
}
