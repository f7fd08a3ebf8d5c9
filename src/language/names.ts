import {
  type AstNode,
  type AstNodeDescription,
  AstUtils,
  type CstNode,
  DefaultScopeComputation,
  type LangiumDocument,
  type LocalSymbols,
  MultiMap,
  type NameProvider,
} from "langium";
import * as ast from "../../generated/langium/ast.js";
import { cstOf } from "./documents.js";

/** Other nodes have a `name` too, which declares nothing: a property, a piece of evidence. */
const keywords = {
  Requirement: "requirement",
  Solution: "solution",
  TestCase: "testCase",
  UnitTest: "test",
  EndToEndTest: "test",
  Concern: "concern",
  Constraint: "constraint",
  Pattern: "pattern",
  Parameter: "parameter",
} as const;

export type Declaration = ast.ThroughlineAstType[keyof typeof keywords] | ast.Part | ast.Scope;
export type DeclarationKind = (typeof keywords)[keyof typeof keywords] | (ast.Part | ast.Scope)["kind"];

export function isDeclaration(node: unknown): node is Declaration {
  return (
    ast.isPart(node) || ast.isScope(node) || Object.keys(keywords).some((type) => ast.reflection.isInstance(node, type))
  );
}

export function kindOf(node: Declaration): DeclarationKind {
  return "kind" in node ? node.kind : keywords[node.$type];
}

export class DeclarationNameProvider implements NameProvider {
  getName(node: AstNode): string | undefined {
    return isDeclaration(node) ? node.name : undefined;
  }

  getNameNode(node: AstNode): CstNode | undefined {
    return isDeclaration(node) ? cstOf(node, "name") : undefined;
  }
}

/** Every declaration goes into the index, however deeply it is nested. The scope providers say who sees which. */
export class DeclarationScopeComputation extends DefaultScopeComputation {
  override collectExportedSymbols(document: LangiumDocument): Promise<AstNodeDescription[]> {
    return this.collectExportedSymbolsForNode(document.parseResult.value, document, AstUtils.streamAllContents);
  }

  override async collectLocalSymbols(): Promise<LocalSymbols> {
    return new MultiMap<AstNode, AstNodeDescription>();
  }
}
