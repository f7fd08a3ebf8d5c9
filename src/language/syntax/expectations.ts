import { type TokenType, type TokenTypeDictionary, tokenMatcher } from "chevrotain";
import { AstUtils, type Grammar, GrammarAST, GrammarUtils } from "langium";
import type { Token } from "./tokens.js";

type Element = GrammarAST.AbstractElement;

/** A token that may come next. */
export interface Expectation {
  /** A keyword, or the name of a terminal. */
  readonly token: string;
  readonly isKeyword: boolean;
  readonly rest: Remainder;
}

/** What is left to read, as a stack of grammar elements. Equal stacks are one object, which keeps ambiguity cheap. */
class Remainder {
  private static count = 0;
  readonly id = Remainder.count++;
  private readonly longer = new Map<Element, Map<Step, Remainder>>();
  expectations?: readonly Expectation[];

  constructor(readonly top?: { readonly element: Element; readonly step: Step; readonly below: Remainder }) {}

  push(element: Element, step: Step): Remainder {
    const steps = this.longer.get(element) ?? new Map<Step, Remainder>();
    const pushed = steps.get(step) ?? new Remainder({ element, step, below: this });
    this.longer.set(element, steps.set(step, pushed));
    return pushed;
  }
}

/** An element is entered, which its cardinality may skip; then read; then left, which its cardinality may repeat. */
type Step = "enter" | "read" | "leave";

export const endOfFile = "EOF";

/** A point in a file, as far as the grammar cares. */
export class GrammarState {
  readonly after = new Map<TokenType, GrammarState | undefined>();
  /** Whether the innermost block, or else the file, may end here. */
  readonly canEnd: boolean;

  constructor(readonly next: readonly Expectation[]) {
    this.canEnd = next.some(({ token }) => token === "}" || token === endOfFile);
  }
}

/**
 * Follows a grammar along every path at once, to say what may come after some tokens. The parser cannot: it gives up
 * where its lookahead began, and lists whole sequences.
 */
export class Expectations {
  readonly start: GrammarState;
  private readonly positions = new Map<string, GrammarState>();

  constructor(
    grammar: Grammar,
    private readonly types: TokenTypeDictionary,
  ) {
    const entry = GrammarUtils.getEntryRule(grammar);
    this.start = new GrammarState(expand(entry ? new Remainder().push(entry.definition, "enter") : new Remainder()));
  }

  /** Nothing if the token does not fit. */
  step(from: GrammarState, token: Token): GrammarState | undefined {
    if (!from.after.has(token.tokenType)) from.after.set(token.tokenType, this.follow(from, token));
    return from.after.get(token.tokenType);
  }

  private follow({ next }: GrammarState, token: Token): GrammarState | undefined {
    const fitting = next.filter((expected) => {
      const type = this.types[expected.token];
      return type !== undefined && tokenMatcher(token, type);
    });
    const rests = [...new Set(fitting.map(({ rest }) => rest))];
    if (rests.length === 0) return undefined;
    const key = rests.map(({ id }) => id).join();
    const position = this.positions.get(key) ?? new GrammarState(rests.flatMap(expand));
    this.positions.set(key, position);
    return position;
  }
}

function expand(remainder: Remainder): readonly Expectation[] {
  remainder.expectations ??= expandOnce(remainder);
  return remainder.expectations;
}

function expandOnce(remainder: Remainder): readonly Expectation[] {
  if (!remainder.top) return [{ token: endOfFile, isKeyword: false, rest: remainder }];
  const { element, step, below } = remainder.top;
  if (step === "read") return read(element, below);
  const { cardinality } = element;
  const once = (): readonly Expectation[] => expand(below.push(element, "leave").push(element, "read"));
  if (step === "enter") return cardinality === "?" || cardinality === "*" ? [...once(), ...expand(below)] : once();
  return cardinality === "*" || cardinality === "+" ? [...once(), ...expand(below)] : expand(below);
}

function read(element: Element, rest: Remainder): readonly Expectation[] {
  const enter = (inner: Element): readonly Expectation[] => expand(rest.push(inner, "enter"));
  if (GrammarAST.isKeyword(element)) return [{ token: element.value, isKeyword: true, rest }];
  if (GrammarAST.isAlternatives(element)) return element.elements.flatMap(enter);
  if (GrammarAST.isGroup(element)) {
    return expand(element.elements.reduceRight((below, inner) => below.push(inner, "enter"), rest));
  }
  if (GrammarAST.isAssignment(element) || GrammarAST.isCrossReference(element)) {
    return element.terminal ? enter(element.terminal) : [];
  }
  const rule = GrammarAST.isRuleCall(element) ? element.rule.ref : undefined;
  if (GrammarAST.isParserRule(rule)) return enter(rule.definition);
  return rule ? [{ token: rule.name, isKeyword: false, rest }] : expand(rest);
}

/** The grammar's elements that are being read when the token comes, outermost first. */
function elementsAround({ rest }: Expectation): Element[] {
  const elements: Element[] = [];
  for (let { top } = rest; top; top = top.below.top) if (top.step === "leave") elements.unshift(top.element);
  return elements;
}

/** The rules that lead to the token, outermost first, each with the property being read: `Use.scope`. */
export function pathOf(expectation: Expectation): string[] {
  return elementsAround(expectation)
    .filter(GrammarAST.isAssignment)
    .map((it) => `${AstUtils.getContainerOfType(it, GrammarAST.isParserRule)?.name}.${it.feature}`);
}

/** The type of node that the token would refer to. */
export function referredType(expectation: Expectation): string | undefined {
  return elementsAround(expectation).find(GrammarAST.isCrossReference)?.type.ref?.name;
}
