import { createToken, type TokenType, type TokenTypeDictionary } from "chevrotain";
import {
  AstUtils,
  type Grammar,
  GrammarAST,
  GrammarUtils,
  type LangiumDocument,
  type Lexer,
  type LexerResult,
  type LexingReport,
} from "langium";
import { limits } from "../../model/limits.js";
import { Expectations, type GrammarState } from "./expectations.js";
import { type Recovery, recover } from "./recovery.js";
import { isKind, isString, strayKinds, type Token } from "./tokens.js";

/** A declaration that the parser will not see, although it should. */
export interface LostDeclaration {
  readonly token: Token;
  /** The keyword that was probably meant there. */
  readonly keyword: string;
  readonly cause: "misspelt" | "misplaced" | "malformed";
}

/** The tokens that are meant for the grammar. */
export interface OwnText {
  readonly own: readonly Token[];
  readonly lost: readonly LostDeclaration[];
  /** The first token of each line that is passed over although it may be a slip. */
  readonly unread?: readonly Token[];
}

export interface Scan extends OwnText, Recovery, LexingReport {
  /** Every token but white space and comments. */
  readonly tokens: readonly Token[];
  readonly comments: readonly Token[];
  /** The first bracket past the nesting limit. Nothing is parsed then. */
  readonly tooDeep?: Token;
}

/** Nothing for a document that a requirement source made. */
export function scanOf(document: LangiumDocument): Scan | undefined {
  return document.parseResult.lexerReport as Scan | undefined;
}

const batchSize = 200;

interface Terminal {
  readonly type: TokenType;
  readonly pattern: RegExp;
}

/**
 * Cuts text by the grammar's own terminals and keywords. Unlike Langium's lexer it makes every keyword a kind of ID,
 * so that no word is reserved, and it turns what it does not know into tokens, so that one place words all errors.
 */
export abstract class WordLexer implements Lexer {
  readonly definition: TokenTypeDictionary;
  private readonly types = new Map<string, TokenType>();
  private readonly terminals: Terminal[] = [];
  private readonly keywords = new Map<string, TokenType>();
  protected readonly expectations: Expectations;
  private batch?: { readonly scan: Scan; readonly tokens: Token[] };

  constructor(grammar: Grammar) {
    for (const name of Object.values(strayKinds)) this.types.set(name, createToken({ name }));
    for (const rule of grammar.rules.filter(GrammarAST.isTerminalRule)) {
      const { source, flags } = GrammarUtils.terminalRegex(rule);
      this.types.set(rule.name, createToken({ name: rule.name }));
      this.terminals.push({ type: this.type(rule.name), pattern: new RegExp(source, `${flags}y`) });
    }
    for (const { value: name } of AstUtils.streamAllContents(grammar).filter(GrammarAST.isKeyword)) {
      if (this.keywords.has(name)) continue;
      this.keywords.set(name, createToken({ name, categories: /^\w/.test(name) ? [this.type("ID")] : [] }));
    }
    this.definition = Object.fromEntries([...this.types, ...this.keywords]);
    this.expectations = new Expectations(grammar, this.definition);
  }

  protected abstract ownText(tokens: Token[]): OwnText;

  /** Where the template that starts at `offset` ends, in a language that has templates. */
  protected templateEnd?(text: string, offset: number): number | undefined;

  tokenize(text: string): LexerResult {
    const report = this.batch?.scan ?? this.scan(text);
    return { tokens: this.batch?.tokens ?? report.parsed, hidden: [], errors: [], report };
  }

  /** Calls `parse` once for each batch of whole declarations, which is all that `tokenize` gives meanwhile. */
  inBatches<Result>(text: string, parse: () => Result): Result[] {
    const scan = this.scan(text);
    const starts = [0, ...scan.declarationEnds.filter((_, index) => index % batchSize === batchSize - 1)];
    try {
      return starts.map((start, index) => {
        this.batch = { scan, tokens: scan.parsed.slice(start, starts[index + 1]) };
        return parse();
      });
    } finally {
      this.batch = undefined;
    }
  }

  scan(text: string): Scan {
    const { tokens, comments } = this.cut(text);
    const tooDeep = firstTooDeep(tokens);
    const { own, lost, unread }: OwnText = tooDeep ? { own: [], lost: [] } : this.ownText(tokens);
    return {
      tokens,
      comments,
      tooDeep,
      own,
      lost,
      unread,
      ...recover(this.expectations, own, this.type("}")),
      diagnostics: [],
    };
  }

  protected type(name: string): TokenType {
    const type = this.types.get(name) ?? this.keywords.get(name);
    if (!type) throw new Error(`The grammar has no terminal ${name}.`);
    return type;
  }

  private cut(text: string): { tokens: Token[]; comments: Token[] } {
    const tokens: Token[] = [];
    const comments: Token[] = [];
    let line = 1;
    let lineStart = 0;
    for (let startOffset = 0; startOffset < text.length; ) {
      const [kind, end] = this.next(text, startOffset);
      const [startLine, startColumn] = [line, startOffset - lineStart + 1];
      for (let at = startOffset; at < end; at++) {
        if (text[at] !== "\n" && (text[at] !== "\r" || text[at + 1] === "\n")) continue;
        line++;
        lineStart = at + 1;
      }
      if (kind.name !== "WS") {
        const image = text.slice(startOffset, end);
        const tokenType = this.keywords.get(image) ?? kind;
        (kind.name.endsWith("COMMENT") ? comments : tokens).push({
          image,
          tokenType,
          tokenTypeIdx: tokenType.tokenTypeIdx ?? 0,
          startOffset,
          endOffset: end - 1,
          startLine,
          startColumn,
          endLine: line,
          endColumn: end - lineStart,
        });
      }
      startOffset = end;
    }
    return { tokens, comments };
  }

  private next(text: string, offset: number): [kind: TokenType, end: number] {
    for (const { type, pattern } of this.terminals) {
      pattern.lastIndex = offset;
      if (pattern.test(text)) return [type, pattern.lastIndex];
    }
    const first = String.fromCodePoint(text.codePointAt(offset) ?? 0);
    const templateEnd = first === "`" ? this.templateEnd?.(text, offset) : undefined;
    if (templateEnd !== undefined) return [this.type(strayKinds.template), templateEnd];
    const pair = text.slice(offset, offset + 2);
    if (first === '"' || first === "`" || pair === "/*") return [this.type(strayKinds.unclosed), text.length];
    return [this.type(strayKinds.character), offset + (this.keywords.has(pair) ? pair : first).length];
  }
}

function firstTooDeep(tokens: readonly Token[]): Token | undefined {
  // Counted apart, so that stray closers of one kind cannot hide the depth of the other.
  let braces = 0;
  let brackets = 0;
  return tokens.find(({ image }) => {
    if (image === "{") braces++;
    else if (image === "}") braces = Math.max(0, braces - 1);
    else if (image === "[" || image === "(") brackets++;
    else if (image === "]" || image === ")") brackets = Math.max(0, brackets - 1);
    return braces + brackets > limits.nesting;
  });
}

/** Words that would join the selector or rule beside them, and yet may be the name of a module. */
const connectives: ReadonlySet<string> = new Set(
  "optional except transitively ignoring as by in until because for allow severity includeTests true false".split(" "),
);

/** Words that make a selector of the string after them, unless that string starts the next rule. */
const traits: ReadonlySet<string> = new Set(["workspace", "tagged", "decorated", "dependency", "license", "imported"]);

/** `must_have` is one only with its comparison, since concerns that are older than it may use it as a name. */
function isVerb(tokens: readonly Token[], index: number): boolean {
  const word = tokens[index]?.image ?? "";
  if (word === "must_have") return /^[<>=]/.test(tokens[index + 2]?.image ?? "");
  return !isKind(tokens[index], "ID") && /^(must_\w+|occur_only_in|accesses)$/.test(word);
}

function followsName(connective: string, tokens: readonly Token[], index: number): boolean {
  const next = tokens[index];
  if (!next || isKind(next, "ID")) return false;
  return (
    isVerb(tokens, index) ||
    next.image === "." ||
    (connective !== "except" && (next.image === "within" || next.image === "except"))
  );
}

export class IntentLexer extends WordLexer {
  /** Right before a verb such a word is the rule's subject. The parser decides too early to see that. */
  protected ownText(tokens: Token[]): OwnText {
    const tokenType = this.type("ID");
    let position: GrammarState | undefined = this.expectations.start;
    const own = tokens.map((token, index) => {
      const asName = (): Token => ({ ...token, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx ?? 0 });
      const isName = traits.has(token.image)
        ? this.reachesVerb(position && this.expectations.step(position, asName()), tokens, index + 1)
        : connectives.has(token.image) && followsName(token.image, tokens, index + 1);
      const read = isName ? asName() : token;
      position &&= this.expectations.step(position, read);
      return read;
    });
    return { own, lost: [] };
  }

  /** Whether the tokens from `start` make sense up to the verb of a rule. */
  private reachesVerb(from: GrammarState | undefined, tokens: readonly Token[], start: number): boolean {
    let position = isString(tokens[start]) ? from : undefined;
    for (let index = start, token = tokens[index]; position && token; token = tokens[++index]) {
      position = this.expectations.step(position, token);
      if (position && isVerb(tokens, index)) return true;
    }
    return false;
  }
}
