import { CompletionItemKind, type SemanticTokensLegend, SymbolKind } from "vscode-languageserver";
import type { DeclarationKind } from "../language/symbols.js";
import type { Candidate } from "./completion.js";
import type { Highlight } from "./overview.js";

/** The nearest that the protocol has to each of ours: an outline's icon, a completion's icon, a colour. */
type Looks = readonly [symbol: SymbolKind, completion: CompletionItemKind, token: string];

const namespace: Looks = [SymbolKind.Namespace, CompletionItemKind.Module, "namespace"];
const type: Looks = [SymbolKind.Class, CompletionItemKind.Class, "class"];
const action: Looks = [SymbolKind.Function, CompletionItemKind.Function, "function"];
const group: Looks = [SymbolKind.Variable, CompletionItemKind.Variable, "variable"];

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
  solution: [SymbolKind.Struct, CompletionItemKind.Struct, "struct"],
  pattern: [SymbolKind.Interface, CompletionItemKind.Interface, "interface"],
  event: [SymbolKind.Event, CompletionItemKind.Event, "event"],
  workflow: action,
  operation: action,
  testCase: action,
  test: action,
  constraint: action,
  scope: group,
  layer: group,
  parameter: [SymbolKind.Property, CompletionItemKind.Property, "parameter"],
};

function isDeclarationKind(kind: string): kind is DeclarationKind {
  return kind in looks;
}

export function symbolKind(kind: DeclarationKind): SymbolKind {
  return looks[kind][0];
}

const otherCompletions = {
  keyword: CompletionItemKind.Keyword,
  property: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  module: CompletionItemKind.Folder,
  symbol: CompletionItemKind.Class,
} as const;

export function completionKind(kind: Candidate["kind"]): CompletionItemKind {
  return isDeclarationKind(kind) ? looks[kind][1] : otherCompletions[kind];
}

export const legend: SemanticTokensLegend = {
  tokenTypes: [
    ...["keyword", "property", "enumMember", "string", "number", "macro", "type"],
    ...new Set(Object.values(looks).map(([, , token]) => token)),
  ],
  tokenModifiers: ["declaration"],
};

export function tokenType(role: Highlight["role"]): number {
  if (role === "selector") return legend.tokenTypes.indexOf("type");
  return legend.tokenTypes.indexOf(isDeclarationKind(role) ? looks[role][2] : role);
}
