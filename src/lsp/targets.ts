import {
  type AstNode,
  type CstNode,
  CstUtils,
  DefaultReferences,
  type FindReferencesOptions,
  GrammarUtils,
  isCompositeCstNode,
  type LangiumDocument,
  type ReferenceDescription,
  type Stream,
  stream,
} from "langium";
import type { Position } from "vscode-languageserver";
import * as ast from "../../generated/langium/ast.js";
import { cstOf, documentOf, leavesOf, locate } from "../language/documents.js";
import { lowerTerm } from "../language/intent/lower.js";
import { concernsIn, loopsAround } from "../language/intent/scope.js";
import { type Declaration, isDeclaration } from "../language/names.js";
import type { Written } from "../language/validation.js";
import type { Selector } from "../model/intent.js";
import type { EditorServices } from "./services.js";

/** A path under the project root, with the scenario or section of that file that is meant. */
export interface NamedFile extends Written {
  readonly part?: Written;
}

/** A name of something that neither language declares. */
export type OutsideTarget =
  | (Written & { readonly kind: "selector"; readonly selector: Selector })
  | (Written & { readonly kind: "import"; readonly node: ast.Import })
  | (Written & { readonly kind: "code" })
  | (NamedFile & { readonly kind: "file" });

/** What the name under the cursor means. `at` is that name. */
export type Target = OutsideTarget | { readonly kind: "declaration"; readonly node: Declaration; readonly at: CstNode };

/** A cursor right after a name is still on it. */
export function leafAt({ parseResult, textDocument }: LangiumDocument, position: Position): CstNode | undefined {
  const root = parseResult.value.$cstNode;
  const offset = textDocument.offsetAt(position);
  const near = [offset, offset - 1].map((at) => root && CstUtils.findLeafNodeAtOffset(root, at));
  return near.find((leaf) => leaf && !/^[{}[\](),.:;]$/.test(leaf.text));
}

export function targetAt(services: EditorServices, document: LangiumDocument, position: Position): Target | undefined {
  const at = leafAt(document, position);
  if (!at) return undefined;
  const [node] = services.references.References.findDeclarations(at);
  return isDeclaration(node) ? { kind: "declaration", node, at } : outsideTarget(at.astNode);
}

export function outsideTarget(node: AstNode): OutsideTarget | undefined {
  if (ast.isImport(node)) return { kind: "import", node, name: node.path, at: cstOf(node, "path") };
  if (ast.isSourceName(node) || ast.isCodeValue(node) || (ast.isRefinement(node) && node.name === "traces"))
    return { kind: "code", name: node.path, at: cstOf(node, "path") };
  if (ast.isRefinement(node)) return { kind: "file", name: node.path, at: cstOf(node, "path") };
  if (ast.isTestEvidence(node)) {
    const file = field(node, "file");
    return file && { kind: "code", ...file };
  }
  if (ast.isEvidenceEntry(node)) {
    const file = field(node, "file");
    return file && { kind: "file", ...file, part: field(node, "section") ?? field(node, "name") };
  }
  const selector: Selector | undefined = ast.isSymbolName(node)
    ? { kind: "name", name: node.name, text: node.name, location: locate(node) }
    : ast.isAtom(node) && !ast.isListSelector(node)
      ? forAllMembers(lowerTerm(node), node)
      : undefined;
  return selector && selector.kind !== "scope"
    ? { kind: "selector", selector, name: selector.text, at: cstOf(node) }
    : undefined;
}

/** In a `for each`, `"features/{feature}/ui"` is shown with what it matches for any feature. */
function forAllMembers(selector: Selector, node: AstNode): Selector {
  if (!("pattern" in selector)) return selector;
  const pattern = loopsAround(node).reduce(
    (text, { variable }) => text.replaceAll(`{${variable}}`, "*"),
    selector.pattern,
  );
  return { ...selector, pattern };
}

function field(node: AstNode, property: string): Written | undefined {
  const at = GrammarUtils.findNodeForProperty(node.$cstNode, property);
  return at && { name: String(Reflect.get(node, property)), at };
}

/** Adds the two names that are no cross-references: a concern as evidence, and the ancestors in `Sales.Order.pay`. */
export class EditorReferences extends DefaultReferences {
  constructor(private readonly services: EditorServices) {
    super(services);
  }

  override findDeclarations(leaf: CstNode): AstNode[] {
    const { astNode, container } = leaf;
    if (ast.isConcernEvidence(astNode) && leaf === cstOf(astNode, "name")) {
      const { concerns } = this.services.shared.workspace.WorkspaceManager.around(astNode);
      const concern = concerns && concernsIn(concerns).get(astNode.name);
      return concern ? [concern] : [];
    }
    const found = super.findDeclarations(leaf);
    const [part] = found;
    if (
      !ast.isPart(part) ||
      part === astNode ||
      !isCompositeCstNode(container) ||
      (container === astNode.$cstNode && !ast.isElementName(astNode))
    )
      return found;
    const laterDots = container.content.filter(({ text, offset }) => text === "." && offset > leaf.offset);
    return [laterDots.reduce((node: AstNode) => node.$container ?? node, part)];
  }

  override findReferences(target: AstNode, options: FindReferencesOptions): Stream<ReferenceDescription> {
    const indexed = super.findReferences(target, options);
    if (!ast.isConcern(target) && !ast.isContainer(target)) return indexed;
    const others = this.documents.all
      .filter((document) => ast.isDddFile(document.parseResult.value) && document.diagnostics !== undefined)
      .filter(({ uri }) => !options.documentUri || uri.toString() === options.documentUri.toString())
      .flatMap(({ parseResult }) => leavesOf(parseResult.value))
      .filter((leaf) => leaf.length > 0 && leaf.text.normalize() === target.name && leaf.astNode !== target)
      .filter((leaf) => this.findDeclarations(leaf)[0] === target)
      .map((leaf) => ({
        sourceUri: documentOf(leaf.astNode).uri,
        sourcePath: this.nodeLocator.getAstNodePath(leaf.astNode),
        targetUri: documentOf(target).uri,
        targetPath: this.nodeLocator.getAstNodePath(target),
        segment: CstUtils.toDocumentSegment(leaf),
      }));
    return stream(indexed, others).distinct(({ sourceUri, segment }) => `${sourceUri} ${segment.end}`);
  }
}
