import { basename, dirname, posix, resolve } from "node:path";
import { type AstNode, AstUtils, type LangiumCoreServices, LeafCstNodeImpl, type Reference } from "langium";
import type * as ast from "../../../generated/langium/ast.js";
import type { Files } from "../../host/files.js";
import { groupBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { Location } from "../../model/location.js";
import type { ImportedSource } from "../../model/requirements.js";
import { nearestName } from "../../model/suggestion.js";
import { quoted } from "../../model/wording.js";
import type { RequirementSource, SourceItem } from "../../sources/requirement-source.js";
import { requirementSources } from "../../sources/sources.js";
import { documentOf, locate, rangeOf } from "../documents.js";
import { languageOf } from "../file-kinds.js";
import { type FixableDiagnostic, replacing } from "../fixes.js";

/** Each suggestion lists a folder. */
const mostSuggestions = 20;

/** Follows the imports of one model. */
export class Imports {
  /** What the requirement sources gave. */
  readonly requirements: SourceItem[] = [];
  readonly sources: ImportedSource[] = [];
  readonly diagnostics: FixableDiagnostic[] = [];
  private readonly alreadyRead = new Set<string>();

  constructor(private readonly files: Files) {}

  /** Reads the requirement sources that a file imports, and gives the paths of the `.ddd` files. */
  async follow({ imports }: ast.DddFile): Promise<string[]> {
    const models: string[] = [];
    for (const node of imports) {
      const source = sourceOf(node);
      const paths = importedPaths(this.files, node);
      if (node.kind !== undefined && !source) this.reportUnknown(node, node.kind);
      else if (paths.length === 0) this.reportMissing(node);
      else if (source) await this.read(source, paths, node);
      else models.push(...paths);
    }
    return models;
  }

  private async read(source: RequirementSource, paths: readonly string[], node: ast.Import): Promise<void> {
    const unread = paths.filter((path) => {
      const key = `${source.kind} ${this.files.real(path)}`;
      return !this.alreadyRead.has(key) && this.alreadyRead.add(key);
    });
    if (unread.length === 0) return;
    const { files } = this;
    const mapping = Object.fromEntries(node.properties.map(({ name, text }) => [name, text]));
    const request = { paths: unread, files, folder: folderOf(files, node), mapping };
    const { requirements, passedOver, diagnostics = [] } = await source.read(request);
    for (const requirement of requirements) this.requirements.push(requirement);
    for (const found of diagnostics) this.diagnostics.push(found);
    for (const { name, cause, location } of passedOver.filter(({ isSuspicious }) => isSuspicious))
      this.diagnostics.push(diagnostic("passed-over-item", { name, cause }, location));

    const causes = [...groupBy(passedOver, ({ cause }) => cause)].map(([cause, all]) => ({ cause, count: all.length }));
    this.sources.push({
      kind: source.kind,
      path: node.path,
      requirements: requirements.length,
      passedOver: causes,
      files: [...new Set([...requirements, ...passedOver].map(({ location }) => location.file))],
    });
    if (requirements.length === 0 && unread.length === paths.length) {
      const facts = { name: node.path, expected: source.expected, passedOver: causes };
      this.diagnostics.push(diagnostic("empty-source", facts, locate(node, "path")));
    }
  }

  private reportUnknown(node: ast.Import, name: string): void {
    const known = requirementSources.map(({ kind }) => kind);
    const found = diagnostic(
      "unknown-source",
      { name, known, suggestion: nearestName(name, known) },
      locate(node, "kind"),
    );
    this.diagnostics.push(replacing(found, found.suggestion));
  }

  private reportMissing(node: ast.Import): void {
    const { files } = this;
    const name = node.path.replaceAll("\\", "/");
    const path = resolve(folderOf(files, node), name);
    const canSuggest = this.diagnostics.length < mostSuggestions && files.kind(dirname(path)) === "folder";
    const neighbours = canSuggest ? files.list(dirname(path), "folder") : [];
    const fitting = neighbours.filter((it) => node.kind !== undefined || languageOf(it) === "ddd");
    const near = fitting.find((it) => it === `${basename(path)}.ddd`) ?? nearestName(basename(path), fitting);
    const suggestion = near && name.slice(0, name.length - posix.basename(name).length) + near;
    const inFolder = node.kind === undefined ? "it is a folder" : `it has no ${node.kind} file`;
    const cause = files.kind(path) === "folder" ? inFolder : "there is no such file";
    const found = diagnostic("missing-import", { name, cause, suggestion }, locate(node, "path"));
    this.diagnostics.push(replacing(found, suggestion && quoted(suggestion)));
  }
}

export function sourceOf(node: ast.Import): RequirementSource | undefined {
  return requirementSources.find(({ kind }) => kind === node.kind);
}

/** The files that an import names. A requirement source may also be given a folder or a glob. */
export function importedPaths(files: Files, node: ast.Import): string[] {
  const name = node.path.replaceAll("\\", "/");
  const folder = folderOf(files, node);
  const path = resolve(folder, name);
  const kind = files.kind(path);
  if (kind === "file") return [path];
  const source = sourceOf(node);
  if (!source) return [];
  return kind === "folder" ? files.glob(source.filesInFolder, path) : files.glob([name], folder);
}

/** Through a symbolic link, an import is relative to where the file really is. */
function folderOf(files: Files, node: ast.Import): string {
  const { file } = documentOf(node);
  const [shown, real] = [dirname(files.absolute(file)), dirname(files.real(file))];
  const name = node.path.replaceAll("\\", "/");
  return files.real(resolve(shown, name)) === files.real(resolve(real, name)) ? shown : real;
}

const originals = new WeakMap<AstNode, SourceItem>();

/** What a requirement source read, if the node stands for such a requirement. */
export function importedRequirement(node: AstNode): SourceItem | undefined {
  return originals.get(node);
}

/**
 * A tree for the requirements that a source read from one file, so that they are indexed, linked and checked like any
 * others. The text of each node is the place that it came from.
 */
export function importedFile({ references, parser }: LangiumCoreServices, items: readonly SourceItem[]): ast.DddFile {
  const root: ast.DddFile = { $type: "DddFile", imports: [], members: [] };
  const { ID } = parser.Lexer.definition;
  if (!ID) throw new Error("The grammar has no terminal ID.");
  const textAt = (location: Location, astNode: AstNode): LeafCstNodeImpl =>
    Object.assign(new LeafCstNodeImpl(0, 0, rangeOf(location), ID), { astNode });
  for (const item of items) {
    const node: ast.Requirement = {
      $type: "Requirement",
      $container: root,
      name: item.id,
      parents: [],
      properties: [],
      attributes: [],
      proofs: [],
    };
    Object.assign(node, { $cstNode: textAt(item.location, node) });
    node.parents = item.parents.map((parent, index) => {
      const link = textAt(item.linkPlaces?.[index] ?? item.location, node);
      return references.Linker.buildReference(node, "parents", link, parent) as Reference<ast.Requirement>;
    });
    originals.set(node, item);
    root.members.push(node);
  }
  AstUtils.linkContentToContainer(root);
  return root;
}
