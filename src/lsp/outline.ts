import {
  type AstNode,
  type AstNodeDescription,
  type CstNode,
  GrammarAST,
  isAstNode,
  type LangiumDocument,
  type LeafCstNode,
} from "langium";
import {
  AbstractSemanticTokenProvider,
  DefaultDocumentSymbolProvider,
  DefaultNodeKindProvider,
  type FoldingRangeProvider,
  type SemanticTokenAcceptor,
} from "langium/lsp";
import {
  CompletionItemKind,
  type DocumentSymbol,
  type FoldingRange,
  FoldingRangeKind,
  SymbolKind,
} from "vscode-languageserver";
import * as ast from "../../generated/langium/ast.js";
import { titleOf } from "../language/ddd/lower.js";
import { isIdentified } from "../language/ddd/scope.js";
import { leavesOf } from "../language/documents.js";
import { type Declaration, type DeclarationKind, isDeclaration, kindOf } from "../language/names.js";
import { scanOf } from "../language/syntax/lexer.js";
import type { Token } from "../language/syntax/tokens.js";
import type { EditorServices, EditorSharedServices } from "./services.js";

/** The nearest that the protocol has to each of ours: an outline's icon, a completion's icon, a colour. */
interface Looks {
  readonly symbol: SymbolKind;
  readonly completion: CompletionItemKind;
  readonly token: string;
}

const namespace: Looks = { symbol: SymbolKind.Namespace, completion: CompletionItemKind.Module, token: "namespace" };
const type: Looks = { symbol: SymbolKind.Class, completion: CompletionItemKind.Class, token: "class" };
const action: Looks = { symbol: SymbolKind.Function, completion: CompletionItemKind.Function, token: "function" };
const group: Looks = { symbol: SymbolKind.Variable, completion: CompletionItemKind.Variable, token: "variable" };

const looks: Readonly<Record<DeclarationKind, Looks>> = {
  system: namespace,
  subdomain: namespace,
  context: namespace,
  concern: namespace,
  deployable: namespace,
  api: namespace,
  aggregate: type,
  valueobject: type,
  domainService: type,
  repository: type,
  view: type,
  requirement: type,
  solution: { symbol: SymbolKind.Struct, completion: CompletionItemKind.Struct, token: "struct" },
  pattern: { symbol: SymbolKind.Interface, completion: CompletionItemKind.Interface, token: "interface" },
  event: { symbol: SymbolKind.Event, completion: CompletionItemKind.Event, token: "event" },
  workflow: action,
  operation: action,
  testCase: action,
  test: action,
  constraint: action,
  scope: group,
  layer: group,
  parameter: { symbol: SymbolKind.Property, completion: CompletionItemKind.Property, token: "parameter" },
};

export function looksOf(node: Declaration): Looks {
  return looks[kindOf(node)];
}

export class DeclarationKindProvider extends DefaultNodeKindProvider {
  constructor(private readonly services: EditorSharedServices) {
    super();
  }

  /** A client that lists no kinds knows only those of the protocol's first version. */
  override getSymbolKind(given: AstNode | AstNodeDescription): SymbolKind {
    const node = isAstNode(given) ? given : given.node;
    const kind = isDeclaration(node) ? looksOf(node).symbol : super.getSymbolKind(given);
    const listed = this.services.lsp.LanguageServer.client.textDocument?.documentSymbol?.symbolKind?.valueSet;
    return listed || kind <= SymbolKind.Array ? kind : SymbolKind.Class;
  }
}

export class OutlineProvider extends DefaultDocumentSymbolProvider {
  protected override createSymbol(
    document: LangiumDocument,
    node: AstNode,
    whole: CstNode,
    name: CstNode,
    text: string = "",
  ): DocumentSymbol {
    // The protocol forbids a blank name, and a test may have one.
    const symbol = super.createSymbol(document, node, whole, name, text.trim() || '""');
    const title = isIdentified(node) ? titleOf(node) : undefined;
    return {
      ...symbol,
      detail: title ?? (isDeclaration(node) ? kindOf(node) : undefined),
      children: symbol.children ?? [],
    };
  }
}

/** Every block, list and comment of several lines. It reads tokens, since foreign text is not in the tree. */
export class BracketFoldingProvider implements FoldingRangeProvider {
  getFoldingRanges(document: LangiumDocument): FoldingRange[] {
    const { tokens = [], comments = [] } = scanOf(document) ?? {};
    const folds = comments.map(
      ({ startLine = 1, endLine = 1 }): FoldingRange => ({
        startLine: startLine - 1,
        endLine: endLine - 1,
        kind: FoldingRangeKind.Comment,
      }),
    );
    const open: Token[] = [];
    for (const token of tokens) {
      if (/^[{[]$/.test(token.image)) open.push(token);
      const opener = /^[}\]]$/.test(token.image) ? open.pop() : undefined;
      // The closing bracket stays in sight.
      if (opener) folds.push({ startLine: (opener.startLine ?? 1) - 1, endLine: (token.startLine ?? 1) - 2 });
    }
    return folds.filter(({ startLine, endLine }) => endLine > startLine).sort((a, b) => a.startLine - b.startLine);
  }
}

const terminalTokens: Readonly<Record<string, string>> = {
  STRING: "string",
  FORMULA: "macro",
  INT: "number",
  DURATION: "number",
  WILDCARD: "type",
};

/** What each word is where it stands. Only the parser knows: `layer` may be a keyword, or a folder. */
export class WordHighlighter extends AbstractSemanticTokenProvider {
  constructor(private readonly services: EditorServices) {
    super(services);
  }

  protected override highlightElement(root: AstNode, accept: SemanticTokenAcceptor): "prune" {
    for (const leaf of leavesOf(root)) {
      const [meant] = this.services.references.References.findDeclarations(leaf);
      const type = this.typeOf(leaf, meant);
      if (type) accept({ cst: leaf, type, modifier: meant === leaf.astNode ? "declaration" : [] });
    }
    return "prune";
  }

  private typeOf(
    { tokenType, grammarSource, astNode, text, offset }: LeafCstNode,
    meant?: AstNode,
  ): string | undefined {
    if (GrammarAST.isKeyword(grammarSource)) return /^\w/.test(text) ? "keyword" : undefined;
    if (Object.hasOwn(terminalTokens, tokenType.name)) return terminalTokens[tokenType.name];
    if (isDeclaration(meant)) return looksOf(meant).token;
    if (ast.isNameSelector(astNode)) return "type";
    if (!ast.isProperty(astNode) && !ast.isBinding(astNode) && !ast.isAlternative(astNode)) return undefined;
    return astNode.$cstNode?.offset === offset ? "property" : "enumMember";
  }
}
