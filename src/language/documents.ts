import {
  type AstNode,
  type AstNodeDescription,
  AstUtils,
  type CstNode,
  CstUtils,
  GrammarUtils,
  type IndexManager,
  type LangiumDocument,
  type LeafCstNode,
} from "langium";
import type { Range } from "vscode-languageserver";
import { groupBy } from "../model/collections.js";
import { comparePlaces, type Location, type Place } from "../model/location.js";
import type { ImportedSource } from "../model/requirements.js";
import { nearestName } from "../model/suggestion.js";
import type { Language } from "./file-kinds.js";
import type { FixableDiagnostic } from "./fixes.js";
import { syntaxErrorsOf, unreadLinesOf } from "./syntax/syntax-error.js";

/** A document that the `DocumentLoader` has read. */
export interface LoadedDocument<Root extends AstNode = AstNode> extends LangiumDocument<Root> {
  /** As shown to the user. */
  readonly file: string;
  /** Where its references are resolved. Other groups may hold it too. */
  group?: DocumentGroup;
}

export function documentOf(node: AstNode): LoadedDocument {
  return AstUtils.getDocument(node) as LoadedDocument;
}

export function groupOf(node: AstNode): DocumentGroup {
  const { group, file } = documentOf(node);
  if (!group) throw new Error(`${file} has not been built.`);
  return group;
}

/** Each suggestion reads every candidate, and nobody reads thousands of them. */
const mostSuggestions = 50;

/** Documents that share their names: a model with its imports, or a folder of concerns. A change makes a new group. */
export class DocumentGroup {
  /** The patterns that ship with Throughline, when they are needed. */
  library?: DocumentGroup;
  private suggestionsMade = 0;

  constructor(
    readonly index: IndexManager,
    readonly language: Language,
    /** The model's entry file, or the folder. */
    readonly path: string,
    readonly documents: readonly LoadedDocument[],
    /** What went wrong in following the imports. */
    readonly importDiagnostics: readonly FixableDiagnostic[] = [],
    readonly sources: readonly ImportedSource[] = [],
  ) {}

  /** All that is wrong, once the documents are built. */
  get diagnostics(): FixableDiagnostic[] {
    const found = [...this.documents, ...(this.library?.documents ?? [])].flatMap(({ diagnostics = [] }) =>
      diagnostics.map(({ data, message }): FixableDiagnostic => {
        // Langium turns an exception in a check into a diagnostic of its own.
        if (!data) throw new Error(message);
        return data;
      }),
    );
    const nowhere = { file: "" };
    return [
      ...this.importDiagnostics,
      ...found.sort((a, b) => comparePlaces(a.location ?? nowhere, b.location ?? nowhere)),
    ];
  }

  suggest(name: string, candidates: () => Iterable<string>): string | undefined {
    return this.suggestionsMade++ < mostSuggestions ? nearestName(name, candidates()) : undefined;
  }
}

/** Computes something once for each group, or other object. */
export function once<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** What the index holds of a group, in the order of its documents and then of declaration. */
export const descriptionsIn = once(({ index, documents }: DocumentGroup): AstNodeDescription[] => {
  const uris = documents.map(({ uri }) => uri.toString());
  const byUri = groupBy(index.allElements(undefined, new Set(uris)), ({ documentUri }) => documentUri.toString());
  return uris.flatMap((uri) => byUri.get(uri) ?? []);
});

export function declaredIn<Node extends AstNode>(group: DocumentGroup, is: (node: unknown) => node is Node): Node[] {
  return descriptionsIn(group)
    .map(({ node }) => node)
    .filter(is);
}

export const syntaxErrorsIn = once((document: LangiumDocument): FixableDiagnostic[] =>
  syntaxErrorsOf(document, documentOf(document.parseResult.value).file),
);

export function unreadLinesIn(document: LangiumDocument): FixableDiagnostic[] {
  return unreadLinesOf(document, documentOf(document.parseResult.value).file);
}

export const hasSyntaxErrors = once(({ documents }: DocumentGroup): boolean =>
  documents.some((document) => syntaxErrorsIn(document).length > 0),
);

/** The text of a node, or of one of its properties. */
export function cstOf<Node extends AstNode>(node: Node, property?: keyof Node & string): CstNode {
  const cst = GrammarUtils.findNodeForProperty(node.$cstNode, property) ?? node.$cstNode;
  if (!cst) throw new Error(`A ${node.$type} has no text.`);
  return cst;
}

export function leavesOf({ $cstNode }: AstNode): LeafCstNode[] {
  return $cstNode ? CstUtils.flattenCst($cstNode).toArray() : [];
}

export function locate<Node extends AstNode>(node: Node, property?: keyof Node & string): Location {
  return locationOf(cstOf(node, property));
}

export function locationOf({ astNode, range: { start, end } }: CstNode): Required<Location> {
  const { file } = documentOf(astNode);
  return {
    file,
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function rangeOf({ line = 1, column = 1, endLine = line, endColumn = column }: Partial<Place>): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

/** A node's own fields as plain data, without those that Langium adds. */
export type Fields<Value> = Value extends AstNode
  ? { [Key in keyof Value as Exclude<Key, `$${string}`>]: Fields<Value[Key]> }
  : Value extends readonly (infer Item)[]
    ? Fields<Item>[]
    : Value;

export function fieldsOf<Value>(value: Value): Fields<Value> {
  if (Array.isArray(value)) return value.map(fieldsOf) as Fields<Value>;
  if (typeof value !== "object" || value === null) return value as Fields<Value>;
  const own = Object.entries(value).filter(([key]) => !key.startsWith("$"));
  return Object.fromEntries(own.map(([key, inner]) => [key, fieldsOf(inner)])) as Fields<Value>;
}
