import { type AstNode, AstUtils, type LangiumDocument } from "langium";
import type { CodeLensProvider, HoverProvider } from "langium/lsp";
import { type CodeLens, type Hover, type HoverParams, MarkupKind } from "vscode-languageserver";
import * as ast from "../../generated/langium/ast.js";
import { lowerModel, lowerRequirement } from "../language/ddd/lower.js";
import { cstOf, groupOf } from "../language/documents.js";
import { lowerConcern, lowerPattern, membersOf } from "../language/intent/lower.js";
import { type Declaration, kindOf } from "../language/names.js";
import type { Selector } from "../model/intent.js";
import * as words from "./hover-text.js";
import { ifPrompt } from "./indexer.js";
import type { EditorServices } from "./services.js";
import { targetAt } from "./targets.js";

/** Says what a name stands for, and what the latest `ddd verify` found. */
export class DescriptionProvider implements HoverProvider, CodeLensProvider {
  constructor(private readonly services: EditorServices) {}

  async getHoverContent(document: LangiumDocument, { position }: HoverParams): Promise<Hover | undefined> {
    const target = targetAt(this.services, document, position);
    if (target?.kind !== "declaration" && target?.kind !== "selector") return undefined;
    const markdown = await (target.kind === "selector"
      ? this.matches(target.at.astNode, target.selector)
      : this.describe(target.node));
    const formats = this.services.shared.lsp.LanguageServer.client.textDocument?.hover?.contentFormat;
    const contents = formats?.includes(MarkupKind.Markdown)
      ? { kind: MarkupKind.Markdown, value: markdown }
      : { kind: MarkupKind.PlainText, value: markdown.replace(/\\(.)|\*\*/g, "$1") };
    return { contents, range: target.at.range };
  }

  /** A line above each requirement that has a verdict. */
  provideCodeLens({ parseResult: { value: root } }: LangiumDocument): CodeLens[] {
    if (!ast.isDddFile(root)) return [];
    const verdicts = this.verdicts(root);
    return AstUtils.streamAllContents(root)
      .filter(ast.isRequirement)
      .toArray()
      .flatMap((node) => {
        const latest = verdicts.get(node.name);
        return latest
          ? { range: cstOf(node, "name").range, command: { title: words.lensTitle(latest), command: "" } }
          : [];
      });
  }

  private async describe(node: Declaration): Promise<string> {
    if (ast.isScope(node)) return this.matches(node, membersOf(node), `${node.$container.name}.${node.name}`);
    const concern = AstUtils.getContainerOfType(node, ast.isConcern);
    if (concern) return words.concernHover(lowerConcern(concern));
    const pattern = AstUtils.getContainerOfType(node, ast.isPattern);
    if (pattern) return words.patternHover(lowerPattern(pattern));

    const { testCases, solutions } = lowerModel(groupOf(node));
    const latest = this.verdicts(node).get(node.name);
    if (ast.isRequirement(node)) {
      return words.requirementHover(
        lowerRequirement(node),
        testCases.filter(({ requirements }) => requirements.includes(node.name)),
        latest,
      );
    }
    const testCase = ast.isTestCase(node) && testCases.find(({ id }) => id === node.name);
    if (testCase) return words.testCaseHover(testCase, latest);
    const solution = ast.isSolution(node) && solutions.find(({ id }) => id === node.name);
    return solution ? words.solutionHover(solution) : words.declarationHover(kindOf(node), node.name);
  }

  private verdicts(node: AstNode): ReadonlyMap<string, words.LatestVerdict> {
    const { workspace, editor } = this.services.shared;
    return editor.Verdicts.of(workspace.WorkspaceManager.files, groupOf(node).path);
  }

  private async matches(node: AstNode, selector: Selector, scope?: string): Promise<string> {
    const { workspace, editor } = this.services.shared;
    const matches = await ifPrompt(
      editor.Indexer.ask("matches", workspace.WorkspaceManager.around(node).project, selector),
    );
    return words.selectorHover(scope ?? selector.text, scope && selector.text, matches);
  }
}
