import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { vi } from "vitest";
import { createMessageConnection } from "vscode-jsonrpc/node.js";
import { CompletionItemKind, SymbolKind } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { repository } from "./sandbox.js";

const fullCapabilities = {
  workspace: { codeLens: { refreshSupport: true } },
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    completion: { completionItemKind: { valueSet: Object.values(CompletionItemKind) } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: Object.values(SymbolKind) } },
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true, dataSupport: true },
  },
};

/** An editor with a sandbox open, which talks to the built language server over stdio. */
export class Editor {
  texts = new Map();
  published = new Map();
  /** What the server logged as its own faults. */
  faults = [];
  lensRefreshes = 0;
  version = 0;

  constructor(project, server = [join(repository, "bin/throughline.js"), "lsp"]) {
    this.project = project;
    this.server = spawn(process.execPath, [...server, "--stdio"], {
      env: project.env,
    });
    this.exited = new Promise((resolve) => this.server.on("exit", resolve));
    this.server.stderr.on("data", (data) => this.faults.push(String(data)));
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    this.connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
      this.published.set(uri, diagnostics);
    });
    this.connection.onNotification("window/logMessage", ({ message }) => void this.faults.push(message));
    this.connection.onRequest("workspace/codeLens/refresh", () => void this.lensRefreshes++);
    this.connection.listen();
  }

  async start(capabilities = fullCapabilities) {
    const answer = await this.connection.sendRequest("initialize", {
      processId: null,
      rootUri: this.uri("."),
      capabilities,
    });
    this.capabilities = answer.capabilities;
    await this.connection.sendNotification("initialized", {});
    return this;
  }

  /** Gives the server's exit code. */
  async stop() {
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    return this.exited;
  }

  uri(path) {
    return pathToFileURL(this.project.path(path)).href;
  }

  text(path) {
    return this.texts.get(path) ?? this.project.read(path);
  }

  /** Opens the file, or replaces what it shows, without saving. */
  show(path, text = this.text(path)) {
    const textDocument = { uri: this.uri(path), version: ++this.version };
    const [method, params] = this.texts.has(path)
      ? ["didChange", { textDocument, contentChanges: [{ text }] }]
      : ["didOpen", { textDocument: { ...textDocument, languageId: path.split(".").at(-1), text } }];
    this.texts.set(path, text);
    this.published.delete(textDocument.uri);
    return this.connection.sendNotification(`textDocument/${method}`, params);
  }

  async save(path, text) {
    await this.show(path, text);
    this.project.write({ [path]: text });
    await this.connection.sendNotification("textDocument/didSave", { textDocument: { uri: this.uri(path) } });
  }

  async closeAll() {
    for (const path of this.texts.keys()) {
      await this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uri(path) } });
    }
    this.texts.clear();
  }

  /** The file's diagnostics, once they have exactly these codes. */
  diagnostics(path, ...codes) {
    const settled = () => {
      const diagnostics = this.published.get(this.uri(path));
      if (diagnostics?.map(({ code }) => code).join() === codes.join()) return diagnostics;
      throw new Error(`${path} has ${JSON.stringify(diagnostics)}, not ${codes}. ${this.faults}`);
    };
    return vi.waitFor(settled, { timeout: 60_000, interval: 20 });
  }

  ask(method, path, params = {}) {
    return this.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: this.uri(path) }, ...params });
  }

  /** Asks at the `▸` in `marked`, which is a piece of the file's text. */
  askAt(method, path, marked, params = {}) {
    const start = this.text(path).indexOf(marked.replace("▸", ""));
    if (start < 0) throw new Error(`${path} does not contain ${marked}`);
    const position = this.document(path).positionAt(start + marked.indexOf("▸"));
    return this.ask(method, path, { position, ...params });
  }

  document(path) {
    return TextDocument.create(path, "", 0, this.text(path));
  }

  pathOf(uri) {
    return decodeURIComponent(uri.slice(this.uri(".").length + 1));
  }

  /** Each location as `path:line`. */
  places(locations) {
    return locations.map(({ uri, range }) => `${this.pathOf(uri)}:${range.start.line + 1}`);
  }

  /** The text that each file would have after the edit. */
  edited({ changes }) {
    const apply = (path, edits) => [path, TextDocument.applyEdits(this.document(path), edits)];
    return Object.fromEntries(Object.entries(changes).map(([uri, edits]) => apply(this.pathOf(uri), edits)));
  }
}
