import { DefaultDocumentUpdateHandler, DefaultLanguageServer, type LangiumSharedServices } from "langium/lsp";
import {
  type ClientCapabilities,
  CodeActionKind,
  CodeLensRefreshRequest,
  DidChangeWatchedFilesNotification,
  type DidChangeWatchedFilesParams,
  type InitializeParams,
  type InitializeResult,
  type TextDocumentChangeEvent,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { version } from "../host/package.js";
import { languageOf } from "../language/file-kinds.js";
import type { DiagnosticPublisher } from "./diagnostics.js";
import { type EditorWorkspace, pathOf } from "./workspace.js";

export class ThroughlineServer extends DefaultLanguageServer {
  client: ClientCapabilities = {};

  /** Services are built when first used, so that the answer to `initialize` waits for no parser. */
  protected override eagerLoadServices(): void {}

  /** The server takes no settings from the editor. */
  protected override fireInitializedOnDefaultServices(): void {}

  protected override buildInitializeResult(params: InitializeParams): InitializeResult {
    this.client = params.capabilities;
    const { capabilities } = super.buildInitializeResult(params);
    const actions = this.client.textDocument?.codeAction;
    // A quick fix is an edit, which a client that knows only commands cannot take.
    const codeActionProvider = actions?.codeActionLiteralSupport
      ? { codeActionKinds: [CodeActionKind.QuickFix] }
      : !actions;
    const rename = this.client.textDocument?.rename;
    const renameProvider = rename && !rename.prepareSupport ? true : capabilities.renameProvider;
    return {
      capabilities: { ...capabilities, codeActionProvider, renameProvider, documentRangeFormattingProvider: false },
      serverInfo: { name: "throughline", version },
    };
  }

  refreshLenses(): void {
    if (!this.client.workspace?.codeLens?.refreshSupport) return;
    this.services.lsp.Connection?.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
  }
}

/** Long enough for the next key of a word, and short enough to feel immediate. */
const typingPauseMilliseconds = 100;

/** What a model, a concern or a rule's verdict can depend on is any file but these. The server itself writes `.loom`. */
const unwatched = /\/(\.loom|\.git|node_modules)\//;

type Event = TextDocumentChangeEvent<TextDocument>;

/** Tells the workspace what the editor does, to source files too. */
export class EditorUpdateHandler extends DefaultDocumentUpdateHandler {
  constructor(
    private readonly services: LangiumSharedServices,
    private readonly workspace: EditorWorkspace,
    private readonly diagnostics: DiagnosticPublisher,
  ) {
    super(services);
  }

  /** Where the client cannot watch after all, opening and saving still bring the server up to date. */
  protected override registerFileWatcher(): void {
    const watchers = this.getWatchers();
    this.services.lsp.Connection?.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
  }

  didOpenDocument({ document }: Event): void {
    this.handle(document, "open");
  }

  override didChangeContent({ document }: Event): void {
    this.handle(document, "edit");
  }

  didSaveDocument({ document }: Event): void {
    this.handle(document, "save");
  }

  didCloseDocument({ document }: Event): void {
    this.handle(document, "close");
  }

  override didChangeWatchedFiles({ changes }: DidChangeWatchedFilesParams): void {
    const { workspace } = this;
    const paths = changes
      .flatMap(({ uri }) => pathOf(uri) ?? [])
      .filter((path) => !unwatched.test(`/${workspace.files.shown(path)}`));
    if (paths.length === 0) return;
    workspace.forgetDisk();
    for (const path of paths) this.diagnostics.touch(path, "save");
    this.diagnostics.updateIn(typingPauseMilliseconds);
  }

  private handle(document: TextDocument, event: "open" | "edit" | "save" | "close"): void {
    const { workspace } = this;
    const path = pathOf(document.uri);
    if (path === undefined || (event === "edit" && !languageOf(path))) return;
    if (event === "close") workspace.files.texts.delete(path);
    if (event === "edit") workspace.edit(path, document.getText());
    else workspace.forgetDisk();
    this.diagnostics.touch(path, event);
    this.diagnostics.updateIn(event === "edit" ? typingPauseMilliseconds : 0);
  }
}
