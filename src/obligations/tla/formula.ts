import type { Location } from "../../model/location.js";
import { Parser } from "./parser.js";
import { type Token, tokenize } from "./tokens.js";

/** One TLA+ expression from an `.intent` file. */
export class Formula {
  private readonly tokens: readonly Token[];
  private readonly parser: Parser;

  /** Throws a `SpecProblem` unless the text is exactly one expression, so that it cannot add to the module it joins. */
  constructor(text: string, backtick: Location) {
    const start = { ...backtick, column: backtick.column + 1 };
    const tokens = tokenize(text.replace(/\r\n?/g, "\n"), start, 1);
    this.tokens = tokens.slice(0, -1);
    this.parser = new Parser(tokens);
    this.parser.expression();
    if (this.parser.peek().kind !== "end") throw this.parser.unexpected("the end of the formula");
  }

  /** Its words without comments, and with layout only where a list may need it. */
  get meaning(): string {
    const isOneLine = this.tokens.every(({ line }) => line === this.tokens[0]?.line);
    return isOneLine ? this.tokens.map(({ text }) => text).join(" ") : this.lines(new Map()).join("\n");
  }

  /** The names that it binds itself. */
  get introduced(): ReadonlySet<string> {
    return this.parser.introduced;
  }

  /** Each use of a name that it does not bind. */
  get free(): Token[] {
    return this.parser.free;
  }

  /**
   * Its lines with some names replaced. Where a name grows, that column is widened in every line, so whatever was
   * aligned, or left or right of a bullet, still is.
   */
  lines(renamed: ReadonlyMap<string, string>): string[] {
    const spelled = (token: Token): string =>
      (this.parser.mentions.has(token) ? renamed.get(token.text) : undefined) ?? token.written;
    const growth = new Map<number, number>();
    for (const token of this.tokens) {
      growth.set(token.indent, Math.max(growth.get(token.indent) ?? 0, spelled(token).length - token.written.length));
    }
    const columns = new Map<number, number>();
    let shift: number | undefined;
    for (const [indent, grown] of [...growth].sort(([a], [b]) => a - b)) {
      shift ??= -indent;
      columns.set(indent, indent + shift);
      shift += grown;
    }
    const lines = new Map<number, string>();
    for (const token of this.tokens) {
      lines.set(token.line, (lines.get(token.line) ?? "").padEnd(columns.get(token.indent) ?? 0) + spelled(token));
    }
    return [...lines.values()];
  }
}
