import { commands, type ExtensionContext } from "vscode";
import {
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  LanguageClient,
  type StaticFeature,
  type TextDocumentFilter,
  TransportKind,
} from "vscode-languageclient/node.js";

const ownLanguages = ["ddd", "intent"];
const sourceLanguages = [
  "typescript",
  "typescriptreact",
  "javascript",
  "javascriptreact",
  "vue",
  "svelte",
  "rust",
  "python",
  "go",
  "java",
];

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = { module: context.asAbsolutePath("dist/server.js"), transport: TransportKind.stdio };
  client = new LanguageClient("throughline", "Throughline", server, { documentSelector: filesIn(ownLanguages) });
  client.registerFeature(sourceFileEvents(client));
  context.subscriptions.push(commands.registerCommand("throughline.restart", () => client?.restart()));
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.dispose();
}

/**
 * Tells the server which source files are open and when they are saved. In the client's own selector they would
 * get a second formatter and a second provider of colours, beside those of their language.
 */
function sourceFileEvents(client: LanguageClient): StaticFeature {
  return {
    initialize() {
      const registration = { id: "source-files", registerOptions: { documentSelector: filesIn(sourceLanguages) } };
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration);
      client.getFeature(DidSaveTextDocumentNotification.method).register(registration);
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration);
    },
    fillClientCapabilities() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}

function filesIn(languages: readonly string[]): TextDocumentFilter[] {
  return languages.map((language) => ({ scheme: "file", language }));
}
