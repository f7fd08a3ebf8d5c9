import {
  type ClientCapabilities,
  CodeLensRefreshRequest,
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  TextDocuments,
} from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import { version } from "../host/package.js";
import { Indexer } from "./indexer.js";
import { Places, pathOf } from "./places.js";
import { capabilities, Requests } from "./requests.js";
import { Standings } from "./standings.js";
import { synchronise } from "./synchronise.js";
import { Workspace } from "./workspace.js";

/** What a model, a concern or a rule's verdict can depend on. */
const watchedFiles = "**/*.{ddd,intent,ts,tsx,mts,cts,js,jsx,mjs,cjs,vue,svelte,rs,feature,md,json,toml}";

/** Serves both languages until the client says `exit` or goes away. */
export function startLanguageServer(connection: Connection = createConnection(process.stdin, process.stdout)): void {
  const documents = new TextDocuments(TextDocument);
  connection.onInitialize((params) => {
    const workspace = new Workspace(foldersOf(params));
    const client: ClientCapabilities["workspace"] = params.capabilities.workspace;
    const refreshLenses = (): void => {
      if (client?.codeLens?.refreshSupport) connection.sendRequest(CodeLensRefreshRequest.type).catch(() => {});
    };
    const session = { workspace, indexer: new Indexer(workspace.files), standings: new Standings(refreshLenses) };
    const places = new Places(workspace.files);
    synchronise(connection, documents, session, places);
    new Requests(connection, session, places).listen();
    connection.onInitialized(() => {
      if (!client?.didChangeWatchedFiles?.dynamicRegistration) return;
      const watchers = [{ globPattern: watchedFiles }];
      // Where the client cannot watch after all, opening and saving still bring the server up to date.
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
    });
    return { capabilities, serverInfo: { name: "throughline", version } };
  });
  documents.listen(connection);
  connection.listen();
}

function foldersOf({ workspaceFolders, rootUri }: InitializeParams): string[] {
  const uris = workspaceFolders?.length ? workspaceFolders.map(({ uri }) => uri) : [rootUri ?? ""];
  return uris.flatMap((uri) => pathOf(uri)?.replace(/(?<=[^:/\\])[/\\]$/, "") ?? []);
}
