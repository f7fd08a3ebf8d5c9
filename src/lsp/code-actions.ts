import { type AstNode, AstUtils, type LangiumDocument } from "langium";
import type { CodeActionProvider } from "langium/lsp";
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Diagnostic,
  type Position,
  type Range,
} from "vscode-languageserver";
import * as ast from "../../generated/langium/ast.js";
import { cstOf, declaredIn, documentOf, groupOf, locate, locationOf, rangeOf } from "../language/documents.js";
import { changeTo, type Fix } from "../language/fixes.js";
import { scopesAround } from "../language/intent/scope.js";
import { insertion } from "../language/validation.js";
import type { DiagnosticCode } from "../model/diagnostic.js";
import { nearestNames } from "../model/suggestion.js";
import { quoted } from "../model/wording.js";
import { ifPrompt } from "./indexer.js";
import type { EditorServices } from "./services.js";
import { leafAt, outsideTarget } from "./targets.js";

interface QuickFix extends Fix {
  /** The code of the diagnostic that it mends. */
  readonly mends: Diagnostic["code"];
}

export class QuickFixProvider implements CodeActionProvider {
  constructor(private readonly services: EditorServices) {}

  async getCodeActions(
    document: LangiumDocument,
    { range, context, textDocument }: CodeActionParams,
  ): Promise<CodeAction[]> {
    if (context.only && !context.only.some((kind) => kind === CodeActionKind.QuickFix || kind === CodeActionKind.Empty))
      return [];
    const root = document.parseResult.value;
    const { file } = documentOf(root);
    const own = groupOf(root).diagnostics.filter(
      ({ location }) => location?.file === file && overlap(rangeOf(location), range),
    );
    const inCode = AstUtils.streamAllContents(root)
      .filter(ast.isNameSelector)
      .filter((node) => !node.scope.ref && overlap(cstOf(node).range, range))
      .toArray();
    const fixes: QuickFix[] = [
      ...own.flatMap(({ fix, code }) => (fix ? { ...fix, mends: code } : [])),
      ...inCode.flatMap(missingUses),
      ...(context.diagnostics.some(({ code }) => code === "empty-selector") ? await this.respell(root, inCode) : []),
      ...context.diagnostics.flatMap((shown) => this.takeSuggestion(document, shown)),
    ];
    return fixes.map(({ title, location, text, mends }) => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: context.diagnostics.filter(({ code }) => code === mends),
      edit: { changes: { [textDocument.uri]: [{ range: rangeOf(location), newText: text }] } },
    }));
  }

  private async respell(root: AstNode, selectors: readonly ast.NameSelector[]): Promise<QuickFix[]> {
    const { workspace, editor } = this.services.shared;
    const { modules = [], symbols = [] } =
      (await ifPrompt(editor.Indexer.ask("codeNames", workspace.WorkspaceManager.around(root).project))) ?? {};
    const inCode = new Set([...modules, ...symbols]);
    return selectors.flatMap((node) => {
      const name = node.scope.$refText;
      if (inCode.has(name)) return [];
      const deeper = modules.filter((module) => module.endsWith(`.${name}`));
      const near = nearestNames(name, [...scopesAround(node).keys(), ...inCode]);
      return [...deeper, ...near].map((other) => ({ ...changeTo(locate(node), other), mends: "empty-selector" }));
    });
  }

  /** For a diagnostic from outside the language, which knows the right name but not the text to replace. */
  private takeSuggestion(document: LangiumDocument, { code, range, data }: Diagnostic): QuickFix[] {
    const { workspace, editor } = this.services.shared;
    const path = workspace.WorkspaceManager.files.absolute(documentOf(document.parseResult.value).file);
    // Not every client hands a diagnostic's data back.
    const sent = editor.Diagnostics.shownIn(path).find(
      (it) => it.code === code && overlap(rangeOf(it.location ?? {}), range),
    );
    const suggestion: unknown = (data ?? sent)?.suggestion;
    const node = leafAt(document, range.start)?.astNode;
    const fix =
      node && typeof suggestion === "string" ? respellings[code as DiagnosticCode]?.(node, suggestion) : undefined;
    return fix ? [{ ...fix, mends: code }] : [];
  }
}

function overlap(a: Range, b: Range): boolean {
  const isAfter = (x: Position, y: Position): boolean => (x.line - y.line || x.character - y.character) > 0;
  return !isAfter(a.start, b.end) && !isAfter(b.start, a.end);
}

/** A name that is no scope here, but is one of another concern. */
function missingUses(node: ast.NameSelector): QuickFix[] {
  const name = node.scope.$refText;
  const concern = AstUtils.getContainerOfType(node, ast.isConcern);
  if (!concern || scopesAround(node).has(name)) return [];
  return declaredIn(groupOf(node), ast.isScope)
    .filter((scope) => scope.name === name)
    .flatMap(({ $container }) => {
      const use = `use ${$container.name}.${name}`;
      const fix = insertion(concern, `Add ${quoted(use)}`, use);
      return fix ? { ...fix, mends: "empty-selector" } : [];
    });
}

type Respelling = (node: AstNode, suggestion: string) => Fix | undefined;

const asName: Respelling = (node, name) => {
  const named = ast.isApplication(node) ? node.target : node;
  return ast.isSymbolName(named) || ast.isConcernEvidence(named) ? changeTo(locate(named, "name"), name) : undefined;
};

const asPart: Respelling = (node, name) => {
  const target = outsideTarget(node);
  return target?.kind === "file" && target.part ? changeTo(locationOf(target.part.at), quoted(name)) : undefined;
};

function asPath(whole: (suggestion: string, written: string) => string = (path) => path): Respelling {
  return (node, suggestion) => {
    const target = outsideTarget(node);
    return target && changeTo(locationOf(target.at), quoted(whole(suggestion, target.name)));
  };
}

/** What the suggestion of each of these diagnostics stands for. A `code "path#Symbol"` keeps its other half. */
const respellings: Partial<Record<DiagnosticCode, Respelling>> = {
  "unknown-concern-evidence": asName,
  "missing-target": asName,
  "unknown-scenario": asPart,
  "unknown-section": asPart,
  "missing-feature": asPath(),
  "unknown-spec": asPath(),
  "unknown-code-file": asPath((path, written) => path + written.replace(/^[^#]*/, "")),
  "unknown-code-symbol": asPath((symbol, written) => `${written.replace(/#.*/s, "")}#${symbol}`),
};
