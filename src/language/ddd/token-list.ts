import type { Container, Element } from "../../../generated/langium/ast.js";
import { isString, isWord, matchBraces, type Token } from "../syntax/tokens.js";

/** The keywords of declarations that have an id. */
export const idKeywords: ReadonlySet<string> = new Set(["requirement", "solution", "testCase"]);

export const containerKeywords: ReadonlySet<string> = new Set<Container["kind"]>([
  "system",
  "subdomain",
  "context",
  "aggregate",
  "valueobject",
  "domainService",
]);

export const elementKeywords: ReadonlySet<string> = new Set<Element["kind"]>([
  "event",
  "repository",
  "workflow",
  "view",
  "operation",
  "api",
]);

/** After one of these comes a value or a type, never a declaration. */
const operator = /^[.:=+\-*/%<>!&|([]$/;
const clause = /^(from|for|extends|implements|with|of|by|invariant|check|filter|requires|when|where|not|and|or)$/;

/** How many tokens a type's arguments may take. */
const longestTypeArguments = 24;

/** A file's tokens, with the questions that tell a declaration from the text around it. */
export class TokenList {
  private readonly closers: ReadonlyMap<number, number>;
  private readonly laterArguments: ReadonlySet<number>;

  constructor(readonly tokens: readonly Token[]) {
    this.closers = matchBraces(tokens);
    this.laterArguments = laterArguments(tokens);
  }

  /** Empty past either end. */
  text(index: number): string {
    return this.tokens[index]?.image ?? "";
  }

  isWord(index: number): boolean {
    return isWord(this.tokens[index]);
  }

  isString(index: number): boolean {
    return isString(this.tokens[index]);
  }

  /** An id is a word or a string. */
  isId(index: number): boolean {
    return this.isWord(index) || this.isString(index);
  }

  /** `US-001`: a word that is surely an id. */
  isHyphenatedId(index: number): boolean {
    return this.isWord(index) && /^\p{Lu}.*-/u.test(this.text(index));
  }

  /** Whether the token is part of an expression, a type or a list of parameters, by what stands around it. */
  isValue(index: number): boolean {
    const isAlternative = this.text(index - 1) === "?" && this.text(index + 1) === ":";
    if (isAlternative || this.laterArguments.has(index)) return true;
    if (!clause.test(this.text(index - 1))) return this.isOperator(index - 1);
    return !this.isOperator(index - 2) && !clause.test(this.text(index - 2));
  }

  /** Whether the token begins a line that does not go on with the one before. */
  startsStatement(index: number): boolean {
    const [previous, token] = [this.tokens[index - 1], this.tokens[index]];
    const continues =
      this.isValue(index) ||
      /^[,?]$/.test(this.text(index - 1)) ||
      (clause.test(this.text(index)) && this.text(index - 1) !== "}");
    return token?.startLine !== previous?.endLine && this.isWord(index) && !continues;
  }

  column(index: number): number {
    return this.tokens[index]?.startColumn ?? 1;
  }

  private isOperator(index: number): boolean {
    // One `?` may end an optional type; two are an operator.
    if (this.text(index) === "?") return this.text(index - 1) === "?";
    return operator.test(this.text(index)) && !this.endsType(index);
  }

  /** The `>` of `List<Order>`, as against that of `total > limit`. */
  private endsType(index: number): boolean {
    if (this.text(index) !== ">") return false;
    for (let at = index - 1; at > index - longestTypeArguments; at--) {
      if (this.text(at) === "<") return true;
      if (/^([:={}()&|]|invariant)?$/.test(this.text(at))) break;
    }
    return false;
  }

  /** The `}` of the `{` at `index`; past the last token if there is none. */
  closer(index: number): number {
    return this.closers.get(index) ?? this.tokens.length;
  }

  /** The next token that is not inside this one's braces. */
  following(index: number): number {
    return (this.text(index) === "{" ? this.closer(index) : index) + 1;
  }

  /** The first token directly in the block at `open` that fits. */
  findInBlock(open: number, fits: (index: number) => boolean): number | undefined {
    for (let index = open + 1, end = this.closer(open); index < end; index = this.following(index)) {
      if (fits(index)) return index;
    }
    return undefined;
  }
}

/** Each token after a comma in parentheses. A parenthesis that is never closed encloses nothing. */
function laterArguments(tokens: readonly Token[]): Set<number> {
  const enclosed = new Set<number>();
  const open: number[][] = [];
  tokens.forEach(({ image }, index) => {
    if (image === "(") open.push([]);
    else if (image === ")") for (const inner of open.pop() ?? []) enclosed.add(inner);
    else if (tokens[index - 1]?.image === ",") open.at(-1)?.push(index);
  });
  return enclosed;
}
