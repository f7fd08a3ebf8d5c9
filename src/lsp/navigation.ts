import { type AstNode, AstUtils, type CstNode, type LangiumDocument } from "langium";
import { DefaultRenameProvider, type DefinitionProvider, type ReferencesProvider } from "langium/lsp";
import {
  type DefinitionParams,
  type Location,
  type LocationLink,
  LSPErrorCodes,
  type Range,
  type ReferenceParams,
  type RenameParams,
  ResponseError,
  type TextDocumentPositionParams,
  type WorkspaceEdit,
} from "vscode-languageserver";
import * as ast from "../../generated/langium/ast.js";
import { splitLines } from "../host/files.js";
import { spelledOnDisk } from "../host/project-folder.js";
import { importedPaths, importedRequirement } from "../language/ddd/imports.js";
import { idsIn, isIdentified } from "../language/ddd/scope.js";
import {
  cstOf,
  declaredIn,
  documentOf,
  groupOf,
  locate,
  locationOf,
  rangeOf,
  syntaxErrorsIn,
} from "../language/documents.js";
import { type Declaration, isDeclaration } from "../language/names.js";
import { isString, isWord, stringValue } from "../language/syntax/tokens.js";
import { compareText, formatPlace, type Place } from "../model/location.js";
import { quoted } from "../model/wording.js";
import { filesAt } from "../project/named-code.js";
import type { Project } from "../project/project.js";
import type { EditorServices } from "./services.js";
import { type NamedFile, outsideTarget, type Target, targetAt } from "./targets.js";
import { unreadable } from "./workspace.js";

/** More than an editor's list is any use for. */
const mostPlaces = 500;

/** Leads to a declaration, and also out of the languages: into source code, a feature file or a document. */
export class NavigationProvider implements DefinitionProvider, ReferencesProvider {
  constructor(private readonly services: EditorServices) {}

  async getDefinition(document: LangiumDocument, { position }: DefinitionParams): Promise<LocationLink[]> {
    const target = targetAt(this.services, document, position);
    return (target ? await this.definitionsOf(target) : []).map(({ uri, range }) => ({
      targetUri: uri,
      targetRange: range,
      targetSelectionRange: range,
      originSelectionRange: target?.at.range,
    }));
  }

  async findReferences(document: LangiumDocument, { position, context }: ReferenceParams): Promise<Location[]> {
    const target = targetAt(this.services, document, position);
    if (!target) return [];
    const uses = target.kind === "declaration" ? await this.referencesTo(target.node) : this.alike(target);
    uses.sort((a, b) => compareText(a.uri, b.uri) || a.range.start.line - b.range.start.line);
    return [...(context.includeDeclaration ? await this.definitionsOf(target) : []), ...uses];
  }

  private async referencesTo(node: AstNode): Promise<Location[]> {
    await this.services.shared.workspace.WorkspaceManager.buildEverything();
    const references = this.services.references.References.findReferences(node, {});
    return references.map(({ sourceUri, segment }) => ({ uri: sourceUri.toString(), range: segment.range })).toArray();
  }

  /** The places that name the same code or file. */
  private alike(target: Exclude<Target, { kind: "declaration" }>): Location[] {
    return groupOf(target.at.astNode)
      .documents.flatMap(({ parseResult }) => AstUtils.streamAllContents(parseResult.value).toArray())
      .flatMap((node) => outsideTarget(node) ?? [])
      .filter(({ name }) => name === target.name)
      .map(({ at }) => this.location(locationOf(at)));
  }

  private async definitionsOf(target: Target): Promise<Location[]> {
    const places = (await this.placesOf(target).catch(unreadable)) ?? [];
    return places.slice(0, mostPlaces).map((place) => this.location(place));
  }

  private async placesOf(target: Target): Promise<Place[]> {
    const { workspace, editor } = this.services.shared;
    const { project } = workspace.WorkspaceManager.around(target.at.astNode);
    if (target.kind === "declaration") return [locate(target.node, "name")];
    if (target.kind === "import") return importedPaths(project.files, target.node).map((file) => ({ file }));
    if (target.kind === "file") return partOfFile(project, target);
    if (target.kind === "selector")
      return (await editor.Indexer.ask("matches", project, target.selector)).map(({ location }) => location);
    const [path = "", symbol] = target.name.split("#");
    const paths = filesAt(project, path);
    const declared = symbol === undefined ? [] : await editor.Indexer.ask("declarations", project, paths, symbol);
    return declared.length > 0 ? declared : paths.map((found) => ({ file: project.path(found) }));
  }

  private location(place: Place): Location {
    return { uri: this.services.shared.workspace.WorkspaceManager.uriOf(place.file), range: rangeOf(place) };
  }
}

/** A scenario's or a heading's line ends with its title, after a keyword and a colon or after `#`. */
function partOfFile(project: Project, { name, part }: NamedFile): Place[] {
  const file = project.path(spelledOnDisk(project, name));
  if (project.files.kind(file) !== "file") return [];
  const lines = part === undefined ? [] : splitLines(project.files.readText(file, "file"));
  const titles = lines.map((line) =>
    line
      .replace(/^\s*#+|^[^:]*:/, "")
      .trim()
      .normalize(),
  );
  const whole = part?.name.normalize() ?? "";
  // A section may be named through its parents, as in "Prices > Discounts".
  const path = titles.includes(whole) ? [whole] : whole.split(" > ");
  const at = path.reduce((from, title) => titles.indexOf(title, from + 1), -1);
  return [{ file, line: Math.max(0, at) + 1 }];
}

/** Langium's renaming, but never one that would break a file or silently change what a name means. */
export class CarefulRenameProvider extends DefaultRenameProvider {
  constructor(private readonly services: EditorServices) {
    super(services);
  }

  override prepareRename(document: LangiumDocument, params: TextDocumentPositionParams): Range | undefined {
    return this.renamable(document, params)?.at.range;
  }

  override async rename(document: LangiumDocument, params: RenameParams): Promise<WorkspaceEdit | undefined> {
    await this.services.shared.workspace.WorkspaceManager.buildEverything();
    const refusal = this.refusal(this.renamable(document, params)?.node, params.newName);
    if (refusal) throw new ResponseError(LSPErrorCodes.RequestFailed, refusal);
    return super.rename(document, params);
  }

  /** Not an application's parts, which foreign text names too, unseen; nor what is declared outside the user's files. */
  private renamable(
    document: LangiumDocument,
    { position }: TextDocumentPositionParams,
  ): { node: Declaration; at: CstNode } | undefined {
    const target = targetAt(this.services, document, position);
    if (target?.kind !== "declaration") return undefined;
    const { node } = target;
    const isOwnPattern =
      ast.isPattern(node) && groupOf(document.parseResult.value).documents.includes(documentOf(node));
    const isOwnId = isIdentified(node) && !importedRequirement(node);
    return isOwnId || isOwnPattern || ast.isConcern(node) || ast.isScope(node) || ast.isConstraint(node)
      ? target
      : undefined;
  }

  private refusal(node: Declaration | undefined, name: string): string | undefined {
    if (!node) return "Only ids, concerns, scopes, layers, constraints and your own patterns can be renamed.";
    const { language, documents } = groupOf(node);
    const { Lexer } = (
      this.services.shared.ServiceRegistry.all.find((it) => it.LanguageMetaData.languageId === language) ??
      this.services
    ).parser;
    const [token] = (Lexer as EditorServices["parser"]["Lexer"]).scan(name).tokens;
    const isQuotedId = isIdentified(node) && isString(token);
    if (!(isWord(token) || isQuotedId) || token?.image !== name) return `${quoted(name)} is not a valid name.`;
    const meant = (isQuotedId ? stringValue(name) : name).normalize();
    const broken = documents.find((document) => syntaxErrorsIn(document).length > 0);
    if (broken) return `${broken.file} has a syntax error, which may hide a reference. Mend it first.`;
    const clash = meant === node.name ? undefined : clashOf(node, meant);
    return clash && `${quoted(meant)} already means something else at ${formatPlace(locationOf(clash))}.`;
  }
}

/** Where the new name is in use, in a way that would collide or change its meaning. */
function clashOf(node: Declaration, name: string): CstNode | undefined {
  const group = groupOf(node);
  if (ast.isScope(node)) {
    const users = declaredIn(group, ast.isConcern).filter(
      (it) => it === node.$container || it.uses.some(({ scope }) => scope.ref === node),
    );
    for (const other of users.flatMap((concern) => AstUtils.streamAllContents(concern).toArray())) {
      if (ast.isScope(other) && other.name === name) return cstOf(other, "name");
      const isRival = (ast.isUse(other) || ast.isNameSelector(other)) && other.scope.$refText === name;
      if (isRival && (other.scope.ref || AstUtils.getContainerOfType(other, ast.isScope) !== node))
        return other.scope.$refNode;
    }
    return undefined;
  }
  const peers = ast.isConstraint(node)
    ? node.$container.constraints
    : declaredIn(group, isDeclaration).filter(({ $type }) => $type === node.$type);
  const rival: Declaration | undefined = idsIn(group).get(name) ?? peers.find((it) => it.name === name);
  return rival && cstOf(rival, "name");
}
