import { isDeepStrictEqual } from "node:util";
import {
  type AstNode,
  AstUtils,
  DefaultServiceRegistry,
  DocumentState,
  type LangiumCoreServices,
  type LangiumDocument,
  type LangiumSharedCoreServices,
  URI,
} from "langium";
import type * as ast from "../../generated/langium/ast.js";
import type { Files } from "../host/files.js";
import { groupBy } from "../model/collections.js";
import type { SourceItem } from "../sources/requirement-source.js";
import { Imports, importedFile, importedRequirement } from "./ddd/imports.js";
import { DocumentGroup, type LoadedDocument } from "./documents.js";
import { type Language, languageOf, roles } from "./file-kinds.js";

/** A file is in the language that it was asked for in, whatever its extension: requirement sources count as `ddd`. */
export class LanguageRegistry extends DefaultServiceRegistry {
  readonly languages = new Map<string, Language>();

  override getServices(uri: URI): LangiumCoreServices {
    const language = this.languages.get(uri.toString()) ?? languageOf(uri.path);
    return this.languageIdMap.get(language ?? "") ?? super.getServices(uri);
  }
}

/**
 * Reads the documents that belong together, and has the `DocumentBuilder` build them: for the command line and the
 * editor alike. It reads through `Files`, which knows encodings, limits, unsaved text and earlier commits.
 */
export class DocumentLoader {
  constructor(
    private readonly services: LangiumSharedCoreServices,
    private readonly registry: LanguageRegistry,
    private readonly uriOf: (path: string) => URI = URI.file,
  ) {}

  /** Each file once: the entry, then each import followed by what that imports, then the requirement sources. */
  async loadModel(files: Files, entry: string): Promise<DocumentGroup> {
    const imports = new Imports(files);
    const documents = new Map<string, LoadedDocument<ast.DddFile>>();
    const pending = [files.absolute(entry)];
    for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
      const real = files.real(path);
      if (documents.has(real)) continue;
      const document = this.read<ast.DddFile>(files, path, "ddd");
      documents.set(real, document);
      for (const next of (await imports.follow(document.parseResult.value)).reverse()) pending.push(next);
    }
    const byFile = groupBy(imports.requirements, ({ location }) => location.file);
    const all = [...documents.values(), ...[...byFile].map(([file, items]) => this.adopt(files, file, items))];
    return new DocumentGroup(
      this.services.workspace.IndexManager,
      "ddd",
      files.absolute(entry),
      all,
      imports.diagnostics,
      imports.sources,
    );
  }

  loadConcerns(files: Files, folder: string, paths: readonly string[]): DocumentGroup {
    const documents = paths.map((path) => this.read(files, path, "intent"));
    return new DocumentGroup(this.services.workspace.IndexManager, "intent", folder, documents);
  }

  /** Links and validates each document in its group. Only a document whose text changed is indexed again. */
  async build(groups: ReadonlyMap<LoadedDocument, DocumentGroup>): Promise<void> {
    const { DocumentBuilder } = this.services.workspace;
    for (const [document, group] of groups) {
      document.group = group;
      DocumentBuilder.resetToState(document, DocumentState.ComputedScopes);
    }
    await DocumentBuilder.build([...groups.keys()], { validation: true });
  }

  /** Builds a group that shares no document with another. */
  buildAlone(group: DocumentGroup): Promise<void> {
    const groups = group.library ? [group, group.library] : [group];
    return this.build(new Map(groups.flatMap((it) => it.documents.map((document) => [document, it] as const))));
  }

  /** Parses the file, unless its text is that of last time. */
  read<Root extends AstNode>(files: Files, path: string, language: Language): LoadedDocument<Root> {
    const text = files.readText(path, roles[language]);
    return this.document(files, path, language, {
      isCurrent: ({ textDocument, parseResult }) =>
        parseResult.lexerReport !== undefined && textDocument.getText() === text,
      create: (uri) => this.services.workspace.LangiumDocumentFactory.fromString(text, uri),
    });
  }

  /** A document for what a requirement source read from one file. */
  private adopt(files: Files, file: string, items: readonly SourceItem[]): LoadedDocument {
    return this.document(files, file, "ddd", {
      isCurrent: ({ parseResult }) =>
        isDeepStrictEqual(AstUtils.streamContents(parseResult.value).map(importedRequirement).toArray(), items),
      create: (uri) =>
        this.services.workspace.LangiumDocumentFactory.fromModel(
          importedFile(this.registry.getServices(uri), items),
          uri,
        ),
    });
  }

  private document<Root extends AstNode>(
    files: Files,
    path: string,
    language: Language,
    { isCurrent, create }: DocumentRecipe,
  ): LoadedDocument<Root> {
    const { LangiumDocuments } = this.services.workspace;
    const uri = this.uriOf(files.absolute(path));
    let document = LangiumDocuments.getDocument(uri);
    if (!document || !isCurrent(document)) {
      if (document) this.remove(document);
      this.registry.languages.set(uri.toString(), language);
      document = create(uri);
      LangiumDocuments.addDocument(document);
    }
    return Object.assign(document as LangiumDocument<Root>, { file: files.shown(path) });
  }

  keepOnly(kept: Pick<ReadonlySet<LangiumDocument>, "has">): void {
    for (const document of this.services.workspace.LangiumDocuments.all.toArray()) {
      if (!kept.has(document)) this.remove(document);
    }
  }

  private remove(document: LangiumDocument): void {
    const { DocumentBuilder, LangiumDocuments } = this.services.workspace;
    DocumentBuilder.resetToState(document, DocumentState.Changed);
    LangiumDocuments.deleteDocument(document.uri);
    this.registry.languages.delete(document.uri.toString());
  }

  /** Runs an action while no other changes the workspace. */
  exclusively<Result>(action: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      void this.services.workspace.WorkspaceLock.write(() => action().then(resolve, reject));
    });
  }
}

interface DocumentRecipe {
  isCurrent(document: LangiumDocument): boolean;
  create(uri: URI): LangiumDocument;
}
