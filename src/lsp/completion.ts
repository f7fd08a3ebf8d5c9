import type { AstNode, LangiumDocument } from "langium";
import type { CompletionProvider } from "langium/lsp";
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type CompletionParams,
} from "vscode-languageserver";
import * as ast from "../../generated/langium/ast.js";
import { titleOf } from "../language/ddd/lower.js";
import { isCodeElement, isIdentified, isTestSubject, namesOf } from "../language/ddd/scope.js";
import { declarationForms, propertyValues } from "../language/ddd/validator.js";
import { declaredIn, groupOf } from "../language/documents.js";
import { millisecondsIn } from "../language/intent/lower.js";
import { concernsIn, patternsIn, scopesAround } from "../language/intent/scope.js";
import { type Declaration, isDeclaration } from "../language/names.js";
import { type Expectation, pathOf, referredType } from "../language/syntax/expectations.js";
import { endOf, isKind, strayKinds, type Token } from "../language/syntax/tokens.js";
import { uniqueBy } from "../model/collections.js";
import { traitValues } from "../model/intent.js";
import { spelled } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { mappedFields } from "../sources/requirement-source.js";
import { requirementSources } from "../sources/sources.js";
import { ifPrompt } from "./indexer.js";
import { looksOf } from "./outline.js";
import type { EditorServices } from "./services.js";

interface Offer {
  readonly items: readonly CompletionItem[];
  /** The part of a dotted name, or of a path, that is already there. */
  readonly typed: string;
  readonly separator: string;
  /** The indexer has not answered yet. */
  readonly isLate: boolean;
}

const mostItems = 1000;
const inTraitString = /[\s[,{](dependency|imported|workspace|tagged|decorated|package)\s*"([^"\s]*)$/;
const { Class, EnumMember, Folder, Keyword, Property, Reference, Text, Variable } = CompletionItemKind;

/**
 * Offers what the grammar expects after the text before the cursor. Langium's own provider would offer every keyword
 * wherever a name fits, and knows neither foreign text nor the codebase.
 */
export class GrammarCompletionProvider implements CompletionProvider {
  readonly completionOptions = { triggerCharacters: [".", "[", "(", "#"] };

  constructor(private readonly services: EditorServices) {}

  async getCompletion(
    { textDocument, parseResult: { value: root } }: LangiumDocument,
    { position }: CompletionParams,
  ): Promise<CompletionList> {
    const text = textDocument.getText().slice(0, textDocument.offsetAt(position));
    const { project } = this.services.shared.workspace.WorkspaceManager.around(root);
    const [, code] =
      (ast.isDddFile(root) ? /[\s[,]code\s*"([^"]*)$/ : /:\s*code\s*"([^"]*)$/).exec(
        ` ${text.slice(text.lastIndexOf("\n") + 1)}`,
      ) ?? [];
    const [, trait, value = ""] = (ast.isIntentFile(root) && inTraitString.exec(text.slice(-300))) || [];
    const { items, typed, separator, isLate } = await (trait !== undefined
      ? this.inTrait(project, trait, value)
      : code === undefined
        ? this.inText(project, root, text)
        : this.inCodeReference(project, code));

    // After a dot, only what continues the name so far.
    const stem = typed.slice(0, typed.lastIndexOf(separator) + 1);
    const rest = typed.slice(stem.length);
    const endings = items
      .filter(({ label }) => label.startsWith(stem))
      .map((item) => ({ ...item, label: item.label.slice(stem.length) }));
    const distinct = uniqueBy(endings, ({ label }) => label);
    const isLong = distinct.length > mostItems;
    const fitting = isLong
      ? distinct.filter(({ label }) => label.toLowerCase().startsWith(rest.toLowerCase()))
      : distinct;
    const range = { start: { ...position, character: position.character - rest.length }, end: position };
    // A client that lists no kinds knows only those of the protocol's first version.
    const listed =
      this.services.shared.lsp.LanguageServer.client.textDocument?.completion?.completionItemKind?.valueSet;
    return {
      isIncomplete: isLong || isLate,
      items: fitting.slice(0, mostItems).map(({ kind = Text, ...item }) => ({
        ...item,
        kind: listed || kind <= Reference ? kind : Text,
        textEdit: { range, newText: item.label },
      })),
    };
  }

  private async inTrait(project: Project, trait: string, typed: string): Promise<Offer> {
    const names =
      traitValues.get(trait) ?? (await ifPrompt(this.services.shared.editor.Indexer.ask("traitNames", project, trait)));
    return { items: named(EnumMember, names), typed, separator: '"', isLate: !names };
  }

  /** The next folder or file of the path, and after `#` the symbols of that file. */
  private async inCodeReference(project: Project, typed: string): Promise<Offer> {
    const [path = "", symbol] = typed.split("#");
    const names = await ifPrompt(
      this.services.shared.editor.Indexer.ask("sourceNames", project, symbol === undefined ? undefined : path),
    );
    if (symbol !== undefined) return { items: symbols(names, symbol), typed: symbol, separator: ".", isLate: !names };
    const depth = path.split("/").length;
    return {
      items: named(
        Folder,
        names?.map((name) => name.split("/", depth).join("/")),
      ),
      typed: path,
      separator: "/",
      isLate: !names,
    };
  }

  private async inText(project: Project, root: AstNode, text: string): Promise<Offer> {
    const id = this.inQuotedId(root, text);
    if (id) return id;
    const typed = /[\p{L}\p{M}\p{N}_$.*-]*$/u.exec(text.slice(-300))?.[0] ?? "";
    const start = text.length - typed.length;
    const { tokens, own, comments, next } = this.services.parser.Lexer.scan(text.slice(0, start));
    const comment = comments.at(-1);
    const inComment = comment?.image.startsWith("//") && endOf(comment) === start;
    const expected =
      inComment || isKind(tokens.at(-1), strayKinds.unclosed) || depthOf(tokens) > depthOf(own) ? [] : next;
    const names = expected.filter(({ token }) => token === "ID");
    const slots = names.map((name) => pathOf(name).at(-1));
    const takesModules = slots.includes("NameSelector.scope");
    const needsCode = takesModules || slots.includes("SymbolName.name");
    const code = needsCode ? await ifPrompt(this.services.shared.editor.Indexer.ask("codeNames", project)) : undefined;
    const before = own.map(({ image }) => image);
    const items = [
      ...names.flatMap((name) => this.namesFor(name, root, before)),
      ...named(
        Keyword,
        expected.filter(({ isKeyword, token }) => isKeyword && /^\w/.test(token)).map(({ token }) => token),
      ),
      ...named(Folder, takesModules ? code?.modules : []),
      ...symbols(code?.symbols, typed),
    ];
    return { items, typed, separator: ".", isLate: needsCode && !code };
  }

  /** After `verifies "SYS.`, the ids without their quotes. */
  private inQuotedId(root: AstNode, text: string): Offer | undefined {
    const { Lexer } = this.services.parser;
    const [, typed] = /"([^"\n]*)$/.exec(text.slice(-300)) ?? [];
    if (typed === undefined || !ast.isDddFile(root)) return undefined;
    const { tokens, next } = Lexer.scan(text.slice(0, -typed.length - 1));
    const types = new Set(next.filter(({ token }) => token === "STRING").map(referredType));
    const fitting = declaredIn(groupOf(root), isIdentified).filter(({ $type }) => types.has($type));
    if (fitting.length === 0 || isKind(tokens.at(-1), strayKinds.unclosed)) return undefined;
    const items = fitting.map((node) => ({ ...itemFor(node), label: quoted(node.name).slice(1, -1) }));
    return { items, typed, separator: "\n", isLate: false };
  }

  /** The entry being typed is not in the tree, so its context comes from the words `before` the cursor. */
  private namesFor(expected: Expectation, root: AstNode, before: readonly string[]): CompletionItem[] {
    const group = groupOf(root);
    const nameAfter = (keyword: string): string => before[before.lastIndexOf(keyword) + 1] ?? "";
    const concern = concernsIn(group).get(nameAfter("concern"));
    const pattern = patternsIn(group).get(nameAfter("apply"));
    const unwritten = (opener: string, items: CompletionItem[]): CompletionItem[] => {
      const written = before.slice(before.lastIndexOf(opener));
      return items.filter(({ label }) => !written.some((word, index) => word === label && written[index + 1] === ":"));
    };
    const parts = (fits: (part: ast.Part) => boolean): CompletionItem[] =>
      declaredIn(group, ast.isPart)
        .filter(fits)
        .flatMap((part) => namesOf(part).map((label) => ({ ...itemFor(part), label })));

    const path = pathOf(expected);
    switch (path.at(-1)) {
      case "Import.kind":
        return named(
          Keyword,
          requirementSources.map(({ kind }) => kind),
        );
      case "ElementName.element":
        return parts(isCodeElement);
      case "UnitTest.subject":
        return parts(isTestSubject);
      case "ConcernEvidence.name": {
        const { concerns } = this.services.shared.workspace.WorkspaceManager.around(root);
        return concerns ? declaredIn(concerns, ast.isConcern).map(itemFor) : [];
      }
      case "Property.name":
        if (path.at(-2) === "Import.properties") return named(Property, mappedFields);
        return named(
          Property,
          Object.entries(declarationForms).find(([rule]) => path.at(-2)?.startsWith(`${rule}.`))?.[1].properties,
        );
      case "Property.word": {
        const values = propertyValues[before.at(-2) ?? ""];
        return named(EnumMember, Array.isArray(values) ? values : []);
      }
      case "Use.concern":
        return declaredIn(group, ast.isScope)
          .filter(({ $container }) => $container !== concern)
          .map((scope) => ({ ...itemFor(scope), label: `${scope.$container.name}.${scope.name}` }));
      case "NameSelector.scope":
        return [
          ...named(Variable, openLoops(before)),
          ...(concern ? [...scopesAround(concern).values()].map(itemFor) : []),
        ];
      case "Application.pattern":
        return [...patternsIn(group).values()].map(itemFor);
      case "Argument.parameter":
        return unwritten("(", pattern?.parameters.map(itemFor) ?? []);
      case "CodeValue.unit":
        return named(EnumMember, Object.keys(millisecondsIn));
      case "Binding.name": {
        const constants = pattern?.parameters.flatMap(({ constant }) => constant ?? []) ?? [];
        return unwritten(
          "{",
          named(Property, [...(pattern?.observes ?? []).map(({ name }) => name), ...constants, "Init", "Next"]),
        );
      }
      default: {
        // Any other cross-reference takes the declarations of its type, but not the one that it stands in.
        const type = referredType(expected);
        const fitting = declaredIn(group, isDeclaration).filter(
          (node) => type && ast.reflection.isInstance(node, type),
        );
        return fitting.filter(({ name }) => spelled(name) !== before.at(-2)).map(itemFor);
      }
    }
  }
}

/** The variable of each `for each` whose block is still open after these words. */
function openLoops(words: readonly string[]): string[] {
  const blocks: (string | undefined)[] = [];
  let variable: string | undefined;
  for (const [index, word] of words.entries()) {
    if (word === "each" && words[index - 1] === "for") variable = words[index + 1];
    if (word === "}") blocks.pop();
    if (word !== "{") continue;
    blocks.push(variable);
    variable = undefined;
  }
  return blocks.filter((name) => name !== undefined);
}

function depthOf(tokens: readonly Token[]): number {
  return tokens.reduce((open, { image }) => open + Number(image === "{") - Number(image === "}"), 0);
}

function named(kind: CompletionItemKind, names: readonly string[] = []): CompletionItem[] {
  return names.map((label) => ({ label, kind }));
}

/** Members only after their symbol's dot, since they would swamp the symbols. */
function symbols(names: readonly string[] | undefined, typed: string): CompletionItem[] {
  return named(
    Class,
    names?.filter((name) => !name.includes(".", typed.lastIndexOf(".") + 1)),
  );
}

function itemFor(node: Declaration): CompletionItem {
  const item = { label: node.name, kind: looksOf(node).completion };
  if (ast.isPattern(node)) return { ...item, detail: node.parameters.map(({ name }) => name).join(", ") };
  if (ast.isParameter(node)) return { ...item, detail: node.type };
  return isIdentified(node) ? { ...item, label: spelled(node.name), detail: titleOf(node) } : item;
}
