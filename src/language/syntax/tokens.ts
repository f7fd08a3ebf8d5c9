import type { IToken } from "chevrotain";
import { DefaultValueConverter, type GrammarAST, type ValueType } from "langium";
import type { Location } from "../../model/location.js";

export type Token = IToken;

/** The kinds of token that no grammar accepts. */
export const strayKinds = {
  /** One character that starts no other token. */
  character: "CHARACTER",
  /** A string, comment, formula or template that runs to the end of the file. */
  unclosed: "UNCLOSED",
  template: "TEMPLATE",
} as const;

export function isKind(token: Token | undefined, kind: string): boolean {
  return token?.tokenType.name === kind;
}

/** A name or a keyword. */
export function isWord(token: Token | undefined): boolean {
  return isKind(token, "ID") || (token?.tokenType.CATEGORIES?.length ?? 0) > 0;
}

export function isString(token: Token | undefined): boolean {
  return isKind(token, "STRING");
}

export function endOf(token: Token): number {
  return token.startOffset + token.image.length;
}

export function locateToken(file: string, token: Token): Location {
  const { startLine: line = 1, startColumn: column = 1, endLine, endColumn = column } = token;
  return { file, line, column, endLine, endColumn: endColumn + 1 };
}

/** For the index of each `{`, that of its `}`. One that is never closed has no entry. */
export function matchBraces(tokens: readonly Token[]): Map<number, number> {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const [index, { image }] of tokens.entries()) {
    if (image === "{") open.push(index);
    const opener = image === "}" ? open.pop() : undefined;
    if (opener !== undefined) closers.set(opener, index);
  }
  return closers;
}

const escapes: ReadonlyMap<string, string> = new Map(
  Object.entries({ n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", 0: "\0" }),
);

/** The value of a string literal. A backslash before a letter that is no escape stays, as in `"tla\Pool.tla"`. */
export function stringValue(literal: string): string {
  return between(literal).replace(/\\(u[0-9A-Fa-f]{4}|[\s\S])/g, (whole, escaped: string) => {
    if (escaped.length > 1) return String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return escapes.get(escaped) ?? (/[A-Za-z]/.test(escaped) ? whole : escaped);
  });
}

/** What stands between two delimiters, with the same line ends however the file was saved. */
function between(literal: string): string {
  return literal.slice(1, -1).replace(/\r\n?/g, "\n");
}

export class ValueConverter extends DefaultValueConverter {
  protected override runConverter(rule: GrammarAST.AbstractRule, input: string): ValueType {
    if (rule.name === "STRING") return stringValue(input);
    if (rule.name === "FORMULA") return between(input);
    return rule.name === "INT" ? Number(input) : input.normalize();
  }
}
