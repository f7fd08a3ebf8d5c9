import {
  type AstNode,
  AstUtils,
  type CompositeCstNode,
  createParser,
  type LangiumCoreServices,
  LangiumParser,
  type ParseResult,
} from "langium";
import type { WordLexer } from "./lexer.js";

/**
 * Before each declaration, Langium's parser searches all the earlier ones for a place to put comments. Parsing a long
 * file in batches of declarations, and joining their trees, keeps the time in step with its length.
 */
export class BatchingParser extends LangiumParser {
  private readonly wordLexer: WordLexer;

  constructor(services: LangiumCoreServices & { readonly parser: { readonly Lexer: WordLexer } }) {
    super(services);
    this.wordLexer = services.parser.Lexer;
    createParser(services.Grammar, this, this.wordLexer.definition).finalize();
  }

  override parse<Root extends AstNode>(text: string): ParseResult<Root> {
    const whole = this.wordLexer.inBatches(text, () => super.parse<Root>(text)).reduce(join);
    const root = whole.value;
    // Where the parser stopped, nodes lack properties that their types promise; so such a file declares nothing.
    if (whole.parserErrors.length > 0) {
      for (const members of Object.values(root).filter(Array.isArray)) members.length = 0;
      Object.assign(root, { $cstNode: undefined });
    }
    AstUtils.linkContentToContainer(root);
    return whole;
  }
}

function join<Root extends AstNode>(whole: ParseResult<Root>, batch: ParseResult<Root>): ParseResult<Root> {
  for (const [name, members] of Object.entries(whole.value)) {
    if (Array.isArray(members)) members.push(...(Reflect.get(batch.value, name) as AstNode[]));
  }
  const [text, more] = [whole, batch].map(({ value }) => (value.$cstNode as CompositeCstNode).content);
  for (const node of more ?? []) text?.push(node);
  return { ...whole, parserErrors: [...whole.parserErrors, ...batch.parserErrors] };
}
