import { Console } from "node:console";
import { DocumentState } from "langium";
import { createRequestHandler, startLanguageServer } from "langium/lsp";
import {
  type Connection,
  createConnection,
  type DocumentSymbol,
  ErrorCodes,
  Message,
  ResponseError,
  type SymbolInformation,
} from "vscode-languageserver/node.js";
import { languageOf } from "../language/file-kinds.js";
import { createEditorServices } from "./module.js";
import type { EditorSharedServices } from "./services.js";
import { pathOf, usualUri } from "./workspace.js";

/** Serves both languages until the client says `exit` or goes away. */
export function serve(): void {
  // Stdout is the protocol, and Langium logs through the console.
  globalThis.console = new Console(process.stderr);
  const connection = guardedConnection((path, uri) => shared.workspace.WorkspaceManager.remember(path, uri));
  const shared = createEditorServices(connection);
  const inOwnGroup = DocumentState.Validated;
  startLanguageServer(shared, {
    ReferencesProvider: inOwnGroup,
    RenameProvider: inOwnGroup,
    DocumentHighlightProvider: inOwnGroup,
  });
  answerPlainClients(connection, shared);
}

/** Keeps from Langium what comes before `initialize` or after `shutdown`, and requests about other kinds of file. */
function guardedConnection(onFile: (path: string, uri: string) => void): Connection {
  let stage: "new" | "running" | "shut down" = "new";
  const refusal = "throughline/refuse";

  function handleMessage(message: Message, next: (message: Message) => void): void {
    if (!Message.isRequest(message) && !Message.isNotification(message)) {
      next(message);
      return;
    }
    const { method, params } = message;
    const isInTurn = method === "exit" || stage === (method === "initialize" ? "new" : "running");
    const { textDocument } = Object(params);
    const uri: unknown = textDocument?.uri;
    const path = typeof uri === "string" ? pathOf(uri) : undefined;
    if (isInTurn && method === "initialize") stage = "running";
    if (isInTurn && method === "shutdown") stage = "shut down";
    if (isInTurn && path !== undefined) {
      onFile(path, String(uri));
      textDocument.uri = usualUri(String(uri));
    }
    const isServed = isInTurn && (uri === undefined || languageOf(path ?? "") !== undefined);
    const refused = { ...message, method: refusal, params: { isInTurn } };
    if (Message.isRequest(message) && !isServed) next(refused);
    else if (isInTurn) next(message);
  }

  const connection = createConnection(process.stdin, process.stdout, { messageStrategy: { handleMessage } });
  connection.onRequest(refusal, ({ isInTurn }: { isInTurn: boolean }) => {
    if (isInTurn) return null;
    if (stage === "new") return new ResponseError(ErrorCodes.ServerNotInitialized, 'Send "initialize" first.');
    return new ResponseError(ErrorCodes.InvalidRequest, `The server is already ${stage}.`);
  });
  return connection;
}

/** Langium answers with links and nested symbols, which a client must have asked for. */
function answerPlainClients(connection: Connection, shared: EditorSharedServices): void {
  const server = shared.lsp.LanguageServer;
  connection.onDefinition(
    createRequestHandler(
      async ({ lsp }, document, params) => {
        const links = await lsp?.DefinitionProvider?.getDefinition(document, params);
        if (server.client.textDocument?.definition?.linkSupport) return links;
        return links?.map(({ targetUri, targetSelectionRange }) => ({ uri: targetUri, range: targetSelectionRange }));
      },
      shared,
      DocumentState.Linked,
    ),
  );
  connection.onDocumentSymbol(
    createRequestHandler(
      async ({ lsp }, document, params) => {
        const symbols = (await lsp?.DocumentSymbolProvider?.getSymbols(document, params)) ?? [];
        const flat = (nested: readonly DocumentSymbol[], containerName?: string): SymbolInformation[] =>
          nested.flatMap(({ name, kind, range, children = [] }) => [
            { name, kind, containerName, location: { uri: params.textDocument.uri, range } },
            ...flat(children, name),
          ]);
        return server.client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport ? symbols : flat(symbols);
      },
      shared,
      DocumentState.Parsed,
    ),
  );
}
