import { limits } from "../../model/limits.js";
import { SpecProblem } from "./syntax.js";
import type { Token } from "./tokens.js";
import { keywords } from "./tokens.js";

/** A position in a list of tokens, which knows where the item of a `/\` or `\/` list ends. */
export class Cursor {
  position = 0;
  /** Tokens at or left of this column belong to an enclosing list, and read as the end. */
  private fence = 0;
  private depth = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  peek(ahead: number = 0): Token {
    const token = this.tokens[Math.max(0, Math.min(this.position + ahead, this.tokens.length - 1))];
    if (!token) throw new Error("A list of tokens always has its end.");
    return token.indent > this.fence ? token : { ...token, kind: "end", text: "" };
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  sees(text: string, ahead: number = 0): boolean {
    return this.peek(ahead).text === text;
  }

  seesName(ahead: number = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === "word" && !keywords.has(text);
  }

  accept(text: string): boolean {
    const found = this.sees(text);
    if (found) this.position++;
    return found;
  }

  expect(text: string): Token {
    if (!this.sees(text)) throw this.unexpected(`"${text}"`);
    return this.next();
  }

  name(): Token {
    if (!this.seesName()) throw this.unexpected("a name");
    return this.next();
  }

  separated<Item>(item: () => Item, separator: string = ","): Item[] {
    const items = [item()];
    while (this.accept(separator)) items.push(item());
    return items;
  }

  /** Reads something nested. With a `fence`, it is an item of the list whose bullets stand in that column. */
  nested<Result>(read: () => Result, fence: number = this.fence): Result {
    if (this.depth >= 4 * limits.nesting) throw new SpecProblem("unsupported", "nesting this deep", this.peek());
    const outer = this.fence;
    this.fence = fence;
    this.depth++;
    try {
      return read();
    } finally {
      this.fence = outer;
      this.depth--;
    }
  }

  unexpected(wanted: string): SpecProblem {
    const token = this.peek();
    const written = token.written.replace(
      /\p{C}/gu,
      (invisible) => `U+${invisible.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`,
    );
    const found = written === "" ? "the end of the text" : written.includes('"') ? written : `"${written}"`;
    const outdented = token.kind === "end" && token.written !== "" ? ", which is not right of its list's bullet" : "";
    return new SpecProblem("invalid", `expected ${wanted} and found ${found}${outdented}`, token);
  }
}
