// What the two TextMate grammars share. Neither language reserves a word, so a rule knows a keyword by what is
// around it, and the last rule takes any other name whole: no keyword is ever found inside `test-runner`.
// The expressions are Oniguruma's, and see one line at a time.

import { AstUtils, GrammarAST } from "langium";

export interface Rule {
  readonly name?: string;
  readonly contentName?: string;
  readonly match?: string;
  readonly begin?: string;
  readonly end?: string;
  readonly include?: string;
  readonly captures?: Readonly<Record<number, Rule>>;
  readonly patterns?: readonly Rule[];
}

export interface Grammar {
  readonly scopeName: string;
  readonly patterns: readonly Rule[];
  readonly repository?: Readonly<Record<string, Rule>>;
}

const letter = String.raw`[\p{L}\p{M}\p{N}_$]`;
const wordEnd = `(?!-*${letter}|[*.])`;

export const name = `(?>${letter}+(?:-+${letter}+)*)`;
export const path = String.raw`(?>${name}(?:\.${name})*)`;

/** Any of these whole words or phrases. */
export function words(...phrases: readonly string[]): string {
  return `(?:${phrases.join("|").replaceAll(" ", String.raw`\s+`)})${wordEnd}`;
}

/** The words of a Langium grammar's rules that fit: those that they assign to `property`, or else those that they do not assign. */
export function keywordsOf(grammar: GrammarAST.Grammar, rules: RegExp, property?: string): string[] {
  return grammar.rules
    .filter((rule) => rules.test(rule.name))
    .flatMap((rule) => AstUtils.streamAllContents(rule).filter(GrammarAST.isKeyword).toArray())
    .filter((it) => AstUtils.getContainerOfType(it, GrammarAST.isAssignment)?.feature === property)
    .map(({ value }) => value)
    .filter((value) => /^\w/.test(value));
}

/** Matches nothing, where this comes next. */
export function before(next: string): string {
  return String.raw`(?=\s*(?:${next}))`;
}

/** One part after another, each with its scope. */
export function sequence(...parts: readonly (readonly [scope: string, expression: string])[]): Rule {
  return {
    match: parts.map(([, expression]) => `(${expression})`).join(String.raw`\s*`),
    captures: Object.fromEntries(parts.map(([scope], index) => [index + 1, { name: scope }])),
  };
}

export const commentsAndStrings: readonly Rule[] = [
  { name: "comment.line.double-slash", match: "//.*" },
  { name: "comment.block", begin: String.raw`/\*`, end: String.raw`\*/` },
  {
    name: "string.quoted.double",
    begin: '"',
    end: '"',
    // A backslash before any other letter stays, as in a Windows path.
    patterns: [{ name: "constant.character.escape", match: String.raw`\\(?:u\h{4}|[nrtbfv]|[^A-Za-z])` }],
  },
];

export const property: Rule = { name: "variable.other.property", match: `${name}${before(":")}` };
export const reference: Rule = { name: "variable.other", match: path };

export function number(suffix: string = ""): Rule {
  return { name: "constant.numeric", match: `[0-9]+${suffix}${wordEnd}` };
}
