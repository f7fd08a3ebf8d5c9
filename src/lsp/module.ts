import { EmptyFileSystem, inject, type Module, URI } from "langium";
import {
  createDefaultModule,
  createDefaultSharedModule,
  type PartialLangiumServices,
  type PartialLangiumSharedServices,
} from "langium/lsp";
import type { Connection } from "vscode-languageserver";
import {
  DddGeneratedModule,
  IntentGeneratedModule,
  ThroughlineGeneratedSharedModule,
} from "../../generated/langium/module.js";
import { DocumentLoader } from "../language/loader.js";
import { DddModule, IntentModule, registerLanguages, SharedModule } from "../language/module.js";
import { QuickFixProvider } from "./code-actions.js";
import { GrammarCompletionProvider } from "./completion.js";
import { DiagnosticPublisher } from "./diagnostics.js";
import { DescriptionProvider } from "./hover.js";
import { Indexer } from "./indexer.js";
import { EditorUpdateHandler, ThroughlineServer } from "./lifecycle.js";
import { CarefulRenameProvider, NavigationProvider } from "./navigation.js";
import { BracketFoldingProvider, DeclarationKindProvider, OutlineProvider, WordHighlighter } from "./outline.js";
import type { AddedEditorServices, EditorServices, EditorSharedServices } from "./services.js";
import { EditorReferences } from "./targets.js";
import { LatestVerdicts } from "./verdicts.js";
import { EditorWorkspace, OnDemandDocumentBuilder, usualUri } from "./workspace.js";

const EditorSharedModule: Module<EditorSharedServices, PartialLangiumSharedServices & AddedEditorServices> = {
  workspace: {
    WorkspaceManager: (services) => new EditorWorkspace(services),
    DocumentBuilder: (services) => new OnDemandDocumentBuilder(services, () => services.workspace.WorkspaceManager),
    DocumentLoader: (services) =>
      new DocumentLoader(services, services.ServiceRegistry, (path) =>
        URI.parse(usualUri(services.workspace.WorkspaceManager.uriOf(path))),
      ),
  },
  lsp: {
    LanguageServer: (services) => new ThroughlineServer(services),
    DocumentUpdateHandler: (services) =>
      new EditorUpdateHandler(services, services.workspace.WorkspaceManager, services.editor.Diagnostics),
    NodeKindProvider: (services) => new DeclarationKindProvider(services),
  },
  editor: {
    Indexer: (services) => new Indexer(() => services.workspace.WorkspaceManager.files),
    Diagnostics: (services) =>
      new DiagnosticPublisher(services.workspace.WorkspaceManager, services.editor.Indexer, services.lsp),
    Verdicts: (services) => new LatestVerdicts(() => services.lsp.LanguageServer.refreshLenses()),
  },
};

/** The same for both languages. Workspace symbols and document highlights are Langium's own. */
const editorModule = (
  shared: EditorSharedServices,
): Module<EditorServices, PartialLangiumServices & Pick<EditorServices, "shared">> => ({
  shared: () => shared,
  references: { References: (services) => new EditorReferences(services) },
  lsp: {
    CompletionProvider: (services) => new GrammarCompletionProvider(services),
    DefinitionProvider: (services) => new NavigationProvider(services),
    ReferencesProvider: (services) => new NavigationProvider(services),
    RenameProvider: (services) => new CarefulRenameProvider(services),
    HoverProvider: (services) => new DescriptionProvider(services),
    CodeLensProvider: (services) => new DescriptionProvider(services),
    CodeActionProvider: (services) => new QuickFixProvider(services),
    DocumentSymbolProvider: (services) => new OutlineProvider(services),
    FoldingRangeProvider: () => new BracketFoldingProvider(),
    SemanticTokenProvider: (services) => new WordHighlighter(services),
  },
});

/** The services of the command line, with those of an editor on top. */
export function createEditorServices(connection?: Connection): EditorSharedServices {
  const shared = inject(
    createDefaultSharedModule({ connection, ...EmptyFileSystem }),
    ThroughlineGeneratedSharedModule,
    SharedModule,
    EditorSharedModule,
  );
  const ddd = inject(createDefaultModule({ shared }), DddGeneratedModule, DddModule, editorModule(shared));
  const intent = inject(createDefaultModule({ shared }), IntentGeneratedModule, IntentModule, editorModule(shared));
  registerLanguages({ shared, ddd, intent });
  return shared;
}
