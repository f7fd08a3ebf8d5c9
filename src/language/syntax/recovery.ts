import { createTokenInstance, type TokenType } from "chevrotain";
import type { Expectation, Expectations, GrammarState } from "./expectations.js";
import type { Token } from "./tokens.js";

/** A token that the grammar does not allow. */
export interface Mistake {
  /** Past the last token, if the file ends too soon. */
  readonly index: number;
  readonly expected: readonly Expectation[];
  /** What could have stood in place of the token before it. */
  readonly insteadOfPrevious: readonly Expectation[];
}

export interface Recovery {
  /** What the parser is given. */
  readonly parsed: Token[];
  /** The index in `parsed` after each block that ends a declaration of the file. */
  readonly declarationEnds: readonly number[];
  readonly mistakes: readonly Mistake[];
  /** What may follow the last token. */
  readonly next: readonly Expectation[];
}

/** A point between two entries of a block. */
interface Gap {
  readonly position: GrammarState;
  readonly index: number;
  readonly parsed: number;
}

/** Past this many, the file is not in the language at all. */
const mostRecoveries = 50;

/**
 * Leaves out each entry that has a mistake, and closes the blocks that are open at the end. So every node of a tree
 * has the properties that its type promises, which is not so after Chevrotain's own recovery.
 */
export function recover(grammar: Expectations, tokens: readonly Token[], closer: TokenType): Recovery {
  const missingBrace = {
    ...createTokenInstance(closer, "}", NaN, NaN, NaN, NaN, NaN, NaN),
    isInsertedInRecovery: true,
  };
  const parsed: Token[] = [];
  const mistakes: Mistake[] = [];
  const declarationEnds: number[] = [];
  const start: Gap = { position: grammar.start, index: 0, parsed: 0 };
  /** The latest gap of the file, and of each open block that has had one. */
  const gaps: (Gap | undefined)[] = [start];
  let [previous, position] = [grammar.start, grammar.start];
  let next: readonly Expectation[] | undefined;
  // Until the text has made sense again, a mistake is an echo of the one before.
  let echoesUntil = -1;

  for (let index = 0, recoveries = 0; ; ) {
    const isPastEnd = index >= tokens.length;
    if (isPastEnd) next ??= position.next;
    if (isPastEnd && gaps.length === 1 && position.canEnd)
      return { parsed, declarationEnds, mistakes, next: next ?? [] };
    const token = tokens[index] ?? missingBrace;
    const reached = grammar.step(position, token);
    if ((!reached || isPastEnd) && index > echoesUntil) {
      mistakes.push({ index, expected: position.next, insteadOfPrevious: previous.next });
      echoesUntil = isPastEnd ? Infinity : index;
    }
    if (reached) {
      [previous, position] = [position, reached];
      parsed.push(token);
      index++;
      if (token.image === "{") gaps.push(undefined);
      if (token.image === "}") gaps.pop();
      if (position.canEnd) gaps[gaps.length - 1] = { position, index, parsed: parsed.length };
      if (position.canEnd && gaps.length === 1 && token.image === "}") declarationEnds.push(parsed.length);
      continue;
    }
    while (!gaps.at(-1)) gaps.pop();
    const gap = gaps.pop() ?? start;
    index = ++recoveries < mostRecoveries ? nextEntry(tokens, gap.index) : tokens.length;
    echoesUntil = Math.max(echoesUntil, index + 1);
    gaps.push({ ...gap, index });
    parsed.length = gap.parsed;
    [previous, position] = [gap.position, gap.position];
  }
}

/** After the entry that starts at `from`: the next line that is not indented further, or the end of their block. */
function nextEntry(tokens: readonly Token[], from: number): number {
  const margin = tokens.find(({ startLine }) => startLine === tokens[from]?.startLine)?.startColumn ?? 1;
  let depth = 0;
  for (let index = from, token = tokens[index]; token; token = tokens[++index]) {
    const startsEntry = token.startLine !== tokens[index - 1]?.endLine && (token.startColumn ?? 1) <= margin;
    if (index > from && depth <= 0 && (startsEntry || token.image === "}")) return index;
    depth += Number(token.image === "{") - Number(token.image === "}");
  }
  return tokens.length;
}
