import type { LangiumServices, LangiumSharedServices } from "langium/lsp";
import type { DocumentLoader } from "../language/loader.js";
import type { AddedServices, AddedSharedServices } from "../language/module.js";
import type { DiagnosticPublisher } from "./diagnostics.js";
import type { Indexer } from "./indexer.js";
import type { ThroughlineServer } from "./lifecycle.js";
import type { LatestVerdicts } from "./verdicts.js";
import type { EditorWorkspace } from "./workspace.js";

export interface AddedEditorServices {
  readonly workspace: { readonly WorkspaceManager: EditorWorkspace; readonly DocumentLoader: DocumentLoader };
  readonly lsp: { readonly LanguageServer: ThroughlineServer };
  readonly editor: {
    readonly Indexer: Indexer;
    readonly Diagnostics: DiagnosticPublisher;
    readonly Verdicts: LatestVerdicts;
  };
}

export type EditorSharedServices = AddedEditorServices & AddedSharedServices & LangiumSharedServices;
export type EditorServices = { readonly shared: EditorSharedServices } & AddedServices<unknown> & LangiumServices;
