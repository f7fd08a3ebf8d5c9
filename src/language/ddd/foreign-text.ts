import { type LostDeclaration, type OwnText, WordLexer } from "../syntax/lexer.js";
import type { Token } from "../syntax/tokens.js";
import { lostAmongMembers, lostInBlock } from "./lost-declarations.js";
import { containerKeywords, elementKeywords, idKeywords, TokenList } from "./token-list.js";

/**
 * Picks out what the grammar reads. The rest describes an application (fields, expressions, pages, storage) in a
 * language that is not ours, and is passed over, unless it looks like something that must not be lost.
 */
export class DddLexer extends WordLexer {
  protected ownText(tokens: Token[]): OwnText {
    const picker = new Picker(new TokenList(tokens));
    picker.members(0, tokens.length, true);
    return picker;
  }

  protected override templateEnd(text: string, offset: number): number | undefined {
    return templateEnd(text, offset);
  }
}

const setting = /^\p{Ll}\S* [\p{L}\p{N}_]\S*(?: [.,] \S+)*(?:$| ;| (?:from|with|for|as|extends|implements) )/u;
/** How many tokens of a line are looked at. */
const longestSetting = 23;

/** Each method that reads something is given its first token's index, and returns the index after its last. */
class Picker implements OwnText {
  readonly own: Token[] = [];
  readonly lost: LostDeclaration[] = [];
  readonly unread: Token[] = [];
  /** One lost declaration shows several signs, up to the end of its block. */
  private isLosing = false;

  constructor(private readonly list: TokenList) {}

  members(start: number, end: number, atRoot: boolean): void {
    const { list } = this;
    let inForeignText = false;
    let margin = 1;
    for (let index = start; index < end; ) {
      const next = this.declaration(index, atRoot);
      const isNew = !inForeignText || (list.startsStatement(index) && list.column(index) <= margin);
      if (isNew || next !== undefined) margin = list.column(index);
      if (next !== undefined) this.isLosing = false;
      else this.lose(lostAmongMembers(list, index, atRoot));
      // What can be no declaration at all is left for the grammar to reject.
      const isJunk =
        next === undefined && atRoot && (isNew ? !this.isForeignHead(index, inForeignText) : list.text(index) === "}");
      if (isJunk && !this.isLosing) {
        if (this.isSetting(index)) this.unread.push(...list.tokens.slice(index, index + 1));
        else this.keep(index);
      }
      inForeignText = next === undefined || elementKeywords.has(list.text(index));
      index = next ?? this.skip(index);
    }
  }

  /** A declaration has a name or a body after its keyword, and comes to a body, parameters or a value. Prose does not. */
  private isForeignHead(start: number, inForeignText: boolean): boolean {
    const { list } = this;
    if (/^[,;]$/.test(list.text(start))) return true;
    const isNamed = list.isWord(start + 1) || list.isString(start + 1) || list.text(start + 1) === "{";
    if (!list.isWord(start) || !isNamed) return inForeignText && list.text(start + 1) === ":";
    for (let index = start + 1; list.text(index) !== ""; index++) {
      const text = list.text(index);
      if (text === "{" || text === "=" || (/^[(:]$/.test(text) && index <= start + 3)) return true;
      if (list.startsStatement(index) && list.column(index) <= list.column(start)) break;
      if (this.startsNamed(index)) return index <= start + 2;
      if (this.startsOurs(index)) break;
    }
    return false;
  }

  /** `theme dark`, `package shop.web;`, `ui Web with scaffold`: a declaration with no body, or very short prose. */
  private isSetting(start: number): boolean {
    const { list } = this;
    const line = list.tokens
      .slice(start, start + longestSetting)
      .filter(({ startLine }) => startLine === list.tokens[start]?.startLine)
      .map(({ image }, offset) => (list.isString(start + offset) ? "text" : image));
    return !list.isHyphenatedId(start + 1) && setting.test(line.join(" "));
  }

  private startsOurs(index: number): boolean {
    const text = this.list.text(index);
    return text === "test" ? this.startsTest(index) : idKeywords.has(text) && this.startsId(index, false);
  }

  private lose(declaration: LostDeclaration | undefined): void {
    if (declaration && !this.isLosing) this.lost.push(declaration);
    this.isLosing ||= declaration !== undefined;
  }

  private declaration(index: number, atRoot: boolean): number | undefined {
    const { list } = this;
    const word = list.text(index);
    if (word === "import" && atRoot && !list.isValue(index)) {
      const path = index + (list.isWord(index + 1) && list.isString(index + 2) ? 2 : 1);
      const end = list.text(path + 1) === "{" ? list.following(path + 1) : path + 1;
      return this.keep(index, list.text(end) === ";" ? end + 1 : end);
    }
    if (idKeywords.has(word)) return this.startsId(index, atRoot) ? this.whole(index) : undefined;
    if (word === "test") return this.startsTest(index) ? this.test(index) : undefined;
    if (!this.startsNamed(index)) return undefined;
    if (elementKeywords.has(word)) return this.keep(index, index + 2);
    const open = this.bodyOf(index);
    if (open === undefined) return undefined;
    this.keep(index, index + 2);
    for (let clause = index + 2; clause < open; ) clause = this.skip(clause);
    return word === "deployable" ? this.deployableBody(open) : this.containerBody(open);
  }

  private startsId(index: number, atRoot: boolean): boolean {
    const { list } = this;
    if (list.isValue(index)) return list.isHyphenatedId(index + 1);
    if (atRoot || list.isHyphenatedId(index + 1)) return true;
    const link = list.text(index) === "requirement" ? /^(\{|parent)$/ : /^(for|verifies)$/;
    return list.isId(index + 1) && link.test(list.text(index + 2)) && list.text(index + 1) !== "test";
  }

  private startsTest(index: number): boolean {
    return !this.list.isValue(index) || this.list.isString(index + 1) || this.list.text(index + 1) === "e2e";
  }

  /** Whether a keyword and a name start here. The same word may be a field, or end an expression. */
  private startsNamed(index: number): boolean {
    const { list } = this;
    const word = list.text(index);
    if (!isOutlineKeyword(word) || !list.isWord(index + 1)) return false;
    if (word === "operation") return list.text(index - 1) !== ".";
    if (list.isValue(index)) return false;
    const [name, after] = [list.text(index + 1), list.text(index + 2)];
    if (after === ":" || (name === "test" && this.list.isString(index + 2))) return false;
    const nameStartsDeclaration = isOutlineKeyword(name) || idKeywords.has(name) || name === "test";
    return !(nameStartsDeclaration && list.isWord(index + 2) && !/^(for|from|with|extends)$/.test(after));
  }

  /** The `{` after a head's clauses, unless the next declaration comes first. */
  private bodyOf(head: number): number | undefined {
    const { list } = this;
    let parentheses = 0;
    for (let index = head + 2; !/^\}?$/.test(list.text(index)); index = list.following(index)) {
      const text = list.text(index);
      if (text === "{" && parentheses <= 0) return index;
      if (text === "(" || text === ")") parentheses += text === "(" ? 1 : -1;
      if (this.startsNamed(index) || this.startsOurs(index)) break;
    }
    return undefined;
  }

  private containerBody(open: number): number {
    this.keep(open);
    this.members(open + 1, this.list.closer(open), false);
    return this.keep(this.list.closer(open));
  }

  private deployableBody(open: number): number {
    const { list } = this;
    const platform = list.findInBlock(open, (at) => list.text(at) === "platform" && list.text(at + 1) === ":");
    return this.hollow(open, platform === undefined ? [] : [platform, platform + 1, platform + 2]);
  }

  /** A requirement, solution or test case is all ours. */
  private whole(start: number): number {
    const open = this.nextBrace(start);
    return this.keep(start, this.list.text(open) === "{" ? this.list.following(open) : open);
  }

  private test(start: number): number {
    const { list } = this;
    let open = this.keep(start, this.nextBrace(start));
    if (list.text(open) === "{" && list.text(open - 1) === "as") {
      const after = this.hollow(open, []);
      open = this.keep(after, this.nextBrace(after));
    }
    if (list.text(open) !== "{") return open;
    for (let index = open, end = list.closer(open); index < end; index++) {
      const isUi = list.text(index) === "ui" && list.text(index + 1) === "." && list.text(index - 1) !== ".";
      if (isUi) return this.hollow(open, [index]);
    }
    return this.hollow(open, []);
  }

  private nextBrace(start: number): number {
    let index = start;
    while (!/^[{}]?$/.test(this.list.text(index))) index++;
    return index;
  }

  /** Keeps a block's braces, and of what is between them only `inner`. */
  private hollow(open: number, inner: readonly number[]): number {
    for (const index of [open, ...inner, this.list.closer(open)]) this.keep(index);
    return this.skip(open);
  }

  /** Passes over one token, or a whole block. */
  private skip(index: number): number {
    if (this.list.text(index) === "{") {
      this.lose(lostInBlock(this.list, index));
      this.isLosing = false;
    }
    return this.list.following(index);
  }

  private keep(start: number, end: number = start + 1): number {
    for (const token of this.list.tokens.slice(start, end)) this.own.push(token);
    return end;
  }
}

function isOutlineKeyword(word: string): boolean {
  return containerKeywords.has(word) || elementKeywords.has(word) || word === "deployable";
}

/** What is open at some point of a template. A `suffix` is the raw format after a hole's comma. */
type Open = "text" | "hole" | "suffix" | "brace" | "bracket" | "string";

/** Where the backtick template that starts at `start` ends, if it does. */
export function templateEnd(text: string, start: number): number | undefined {
  const open: Open[] = ["text"];
  for (let at = start + 1; at < text.length; at++) {
    const character = text.charAt(at);
    const inside = open.at(-1);
    if (character === "\\" && (inside === "text" || inside === "string")) at++;
    else if (inside === "text") inText(open, character);
    else if (inside === "suffix") inSuffix(open, character);
    else if (inside !== "string") inExpression(open, character);
    else if (character === '"') open.pop();
    if (open.length === 0) return at + 1;
  }
  return undefined;
}

function inText(open: Open[], character: string): void {
  if (character === "`") open.pop();
  else if (character === "{") open.push("hole");
}

function inSuffix(open: Open[], character: string): void {
  if (character === "}") open.pop();
  else if (character === "{") open.push("suffix");
}

function inExpression(open: Open[], character: string): void {
  const inside = open.at(-1);
  if (character === '"') open.push("string");
  else if (character === "`") open.push("text");
  else if (character === "{") open.push("brace");
  else if (character === "(" || character === "[") open.push("bracket");
  else if (character === "," && inside === "hole") open[open.length - 1] = "suffix";
  else if (inside === "bracket" ? character === ")" || character === "]" : character === "}") open.pop();
}
