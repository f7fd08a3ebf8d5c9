import { basename, dirname, resolve } from "node:path";
import {
  type AstNode,
  DefaultDocumentBuilder,
  DefaultWorkspaceManager,
  DocumentState,
  type LangiumDocument,
  URI,
} from "langium";
import { type CancellationToken, type InitializeParams, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import type * as ast from "../../generated/langium/ast.js";
import { isWithin } from "../host/confined-files.js";
import { foldersFrom } from "../host/project-folder.js";
import { importedPaths } from "../language/ddd/imports.js";
import { type DocumentGroup, groupOf, type LoadedDocument } from "../language/documents.js";
import { concernFilesIn, languageOf, libraryFiles } from "../language/file-kinds.js";
import type { DocumentLoader } from "../language/loader.js";
import type { SharedServices } from "../language/module.js";
import { appendTo, uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnosticsOf } from "../model/diagnostic.js";
import { openProject, Project } from "../project/project.js";
import { OpenFiles } from "./open-files.js";

/** A UNC host may also follow four or five slashes, which Langium's parser of addresses refuses. */
export function usualUri(uri: string): string {
  return uri.replace(/^file:\/{4,}/i, "file://");
}

/** With a drive letter or a UNC host, however it is escaped. Nothing for what is no file, such as one side of a diff. */
export function pathOf(uri: string): string | undefined {
  const parsed = /^file:/i.test(uri) ? URI.parse(usualUri(uri)) : undefined;
  return parsed && resolve(parsed.fsPath);
}

/** What has been worked out since the latest change. */
class Known {
  readonly projects = new Map<string, Promise<{ project: Project; problems: readonly Diagnostic[] }>>();
  readonly groups = new Map<string, Promise<DocumentGroup> | DocumentGroup>();
  readonly importers = new Map<string, Map<string, string[]>>();
  readonly built = new Set<LoadedDocument>();
}

/**
 * Says which group a file belongs to, and builds that group when it is first asked about: a workspace may hold many
 * projects, and only those with an open file matter. Paths are absolute.
 */
export class EditorWorkspace extends DefaultWorkspaceManager {
  files = new OpenFiles(".");
  /** The folders that the user opened, which alone may be searched. */
  private roots: readonly string[] = [];
  private known = new Known();
  private readonly listings = new Map<string, string[]>();
  /** Editors escape a path in different ways, and know a document only by their own spelling. */
  private readonly spellings = new Map<string, string>();
  private readonly surroundings = new WeakMap<DocumentGroup, { project: Project; concerns?: DocumentGroup }>();
  private readonly loader: () => DocumentLoader;

  constructor(services: SharedServices) {
    super(services);
    this.loader = () => services.workspace.DocumentLoader;
  }

  override initialize({ workspaceFolders, rootUri }: InitializeParams): void {
    const uris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : [rootUri ?? ""];
    this.roots = uris.flatMap((uri) => pathOf(uri) ?? []);
    this.files = new OpenFiles(this.roots[0] ?? ".");
    this._ready.resolve();
  }

  override async initialized(): Promise<void> {}

  remember(path: string, uri: string): void {
    this.spellings.set(path, uri);
  }

  uriOf(file: string): string {
    const path = this.files.absolute(file);
    return this.spellings.get(path) ?? URI.file(path).toString();
  }

  edit(path: string, text: string): void {
    if (!this.files.texts.has(path)) this.listings.clear();
    this.files.texts.set(path, text);
    this.known = new Known();
  }

  /** Files may have come, gone or changed. */
  forgetDisk(): void {
    this.known = new Known();
    this.listings.clear();
  }

  /** The project that a node is in, and that project's concerns. */
  around(node: AstNode): { project: Project; concerns?: DocumentGroup } {
    return this.surroundings.get(groupOf(node)) ?? { project: new Project(this.files, this.files.cwd, {}) };
  }

  /** With a broken configuration the languages still work, and the `problems` say what is wrong with it. */
  projectOf(path: string): Promise<{ project: Project; problems: readonly Diagnostic[] }> {
    return remembered(this.known.projects, dirname(path), async () => {
      const cwd = this.rootOf(path) ?? dirname(path);
      try {
        const { root, configuration } = await openProject({ cwd }, path);
        return { project: new Project(this.files, root, configuration), problems: [] };
      } catch (error) {
        const problems = diagnosticsOf(error).map((problem) => {
          const file = resolve(cwd, problem.location?.file ?? path);
          return { ...problem, location: { ...problem.location, file } };
        });
        return { project: new Project(this.files, dirname(problems[0]?.location.file ?? path), {}), problems };
      }
    });
  }

  /** The built group of a `.ddd` or `.intent` file. */
  groupAt(path: string): Promise<DocumentGroup> {
    return this.loader().exclusively(async () => {
      const { known } = this;
      return this.build(known, await this.load(known, path));
    });
  }

  /** The concerns that `intent check` would read, built. */
  concernsOf(project: Project): Promise<DocumentGroup | undefined> {
    return this.loader().exclusively(async () => {
      const { known } = this;
      const group = await this.projectConcerns(known, project);
      return group && this.build(known, group);
    });
  }

  /** Builds every file in the open folders that can be read, and drops the documents of those that are gone. */
  buildEverything(): Promise<void> {
    return this.loader().exclusively(async () => {
      const { known } = this;
      const built = new Set<DocumentGroup>();
      for (const path of [...this.files.texts.keys(), ...this.roots.flatMap((root) => this.listing(root, true))]) {
        const group = await this.load(known, path).catch(unreadable);
        if (group && !built.has(group)) built.add(await this.build(known, group));
      }
      this.loader().keepOnly(known.built);
    });
  }

  /** A file that several models import is resolved in its own group, so that one is built along with this one. */
  private async build(known: Known, group: DocumentGroup): Promise<DocumentGroup> {
    const homes = new Map<LoadedDocument, DocumentGroup>();
    const groups = new Set([group]);
    for (const current of groups) {
      const around = this.surroundings.get(current);
      for (const other of [current.library, around?.concerns]) if (other) groups.add(other);
      for (const document of current.documents.filter((it) => !known.built.has(it))) {
        const path = this.files.absolute(document.file);
        const own = around && languageOf(path) ? await this.load(known, path).catch(unreadable) : undefined;
        homes.set(document, own ?? current);
        known.built.add(document);
        if (own) groups.add(own);
      }
    }
    if (homes.size > 0) await this.loader().build(homes);
    return group;
  }

  private async load(known: Known, path: string): Promise<DocumentGroup> {
    const { project } = await this.projectOf(path);
    if (languageOf(path) === "ddd") return this.modelOf(known, project, path);
    // The configured folder if the file is in it, else the nearest one called `intent`, else the file's neighbours.
    const named = foldersFrom(path).find((folder) => basename(folder) === "intent" && isWithin(project.root, folder));
    const tree = isWithin(project.intentPath(), path) ? project.intentPath() : named;
    return this.concernsAt(known, project, tree ?? dirname(path), tree !== undefined);
  }

  /** The configured model if it holds the file, else the outermost of the first models that import it. */
  private async modelOf(known: Known, project: Project, path: string): Promise<DocumentGroup> {
    const configured = project.configuration.model === undefined ? undefined : project.modelPath();
    if (configured !== undefined && this.files.kind(configured) === "file") {
      const group = await this.modelAt(known, project, configured);
      const shown = this.files.shown(path);
      if (group.documents.some(({ file }) => file === shown)) return group;
    }
    const importers = this.importers(known, project, path);
    const chain = new Set([path]);
    for (const file of chain) {
      const importer = importers.get(file)?.find((candidate) => !chain.has(candidate));
      if (importer !== undefined) chain.add(importer);
    }
    return this.modelAt(known, project, [...chain].at(-1) ?? path);
  }

  private importers(known: Known, project: Project, path: string): ReadonlyMap<string, string[]> {
    const opened = this.rootOf(path);
    const top = opened !== undefined && isWithin(opened, project.root) ? project.root : opened;
    return remembered(known.importers, top ?? dirname(path), () => {
      const importers = new Map<string, string[]>();
      for (const file of this.listing(top ?? dirname(path), top !== undefined)) {
        if (languageOf(file) === "ddd")
          for (const imported of this.importedBy(file)) appendTo(importers, imported, file);
      }
      return importers;
    });
  }

  private importedBy(path: string): string[] {
    try {
      const { imports } = this.loader().read<ast.DddFile>(this.files, path, "ddd").parseResult.value;
      return imports.flatMap((node) => (node.kind === undefined ? importedPaths(this.files, node) : []));
    } catch (error) {
      return unreadable(error) ?? [];
    }
  }

  private async modelAt(known: Known, project: Project, path: string): Promise<DocumentGroup> {
    return remembered(known.groups, `ddd ${path}`, async () => {
      const group = await this.loader().loadModel(this.files, path);
      this.surroundings.set(group, { project, concerns: await this.projectConcerns(known, project).catch(unreadable) });
      return group;
    });
  }

  private async projectConcerns(known: Known, project: Project): Promise<DocumentGroup | undefined> {
    return this.files.kind(project.intentPath()) && this.concernsAt(known, project, project.intentPath(), true);
  }

  private async concernsAt(known: Known, project: Project, path: string, deep: boolean): Promise<DocumentGroup> {
    const { files } = this;
    return remembered(known.groups, `intent ${deep} ${path}`, async () => {
      const isFile = files.kind(path) === "file";
      const saved = deep && files.kind(path) === "folder" ? concernFilesIn(files, path) : undefined;
      const paths = isFile ? [path] : this.listing(path, deep, saved).filter((it) => languageOf(it) === "intent");
      const group = this.loader().loadConcerns(files, path, paths);
      group.library = await remembered(known.groups, "library", () =>
        this.loader().loadConcerns(files, ".", libraryFiles(files)),
      );
      this.surroundings.set(group, { project });
      return group;
    });
  }

  private rootOf(path: string): string | undefined {
    return this.roots.find((root) => isWithin(root, path));
  }

  /** The files of both languages in a folder, with those that are not yet saved. */
  private listing(folder: string, deep: boolean, saved?: readonly string[]): string[] {
    const { files } = this;
    const onDisk =
      saved ??
      remembered(this.listings, `${deep} ${folder}`, () =>
        files.search([deep ? "**/*" : "*"], folder).filter(languageOf),
      );
    const open = [...files.texts.keys()].filter((path) => (deep ? isWithin(folder, path) : dirname(path) === folder));
    return uniqueBy([...open, ...onDisk.map((path) => files.absolute(path))], (path) => files.real(path)).sort();
  }
}

function remembered<Value>(known: Map<string, Value>, key: string, compute: () => Value): Value {
  const value = known.get(key) ?? compute();
  known.set(key, value);
  return value;
}

/** Bad input is reported where its file is open. Any other error is a fault, and goes on. */
export function unreadable(error: unknown): undefined {
  diagnosticsOf(error);
}

/** Builds what a request waits for, when it does. */
export class OnDemandDocumentBuilder extends DefaultDocumentBuilder {
  constructor(
    services: SharedServices,
    private readonly workspace: () => EditorWorkspace,
  ) {
    super(services);
  }

  override waitUntil(state: DocumentState, cancelToken?: CancellationToken): Promise<void>;
  override waitUntil(state: DocumentState, uri?: URI, cancelToken?: CancellationToken): Promise<URI>;
  override async waitUntil(_: DocumentState, uri?: URI | CancellationToken): Promise<unknown> {
    const workspace = this.workspace();
    if (!URI.isUri(uri)) return workspace.buildEverything();
    await workspace.groupAt(resolve(uri.fsPath)).catch((error) => {
      throw new ResponseError(LSPErrorCodes.RequestFailed, diagnosticsOf(error)[0]?.message ?? "");
    });
    return uri;
  }

  /** Langium would publish here. The `DiagnosticPublisher` does, together with what the indexer finds. */
  protected override async notifyDocumentPhase(
    document: LangiumDocument,
    state: DocumentState,
    cancelToken: CancellationToken,
  ): Promise<void> {
    if (state !== DocumentState.Validated) await super.notifyDocumentPhase(document, state, cancelToken);
  }
}
