import { type Connection, type Diagnostic, DiagnosticSeverity, type TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { languageOf } from "../language/services.js";
import { type Places, pathOf, rangeOf } from "./places.js";
import { type Problem, Problems } from "./problems.js";
import type { Session } from "./session.js";

/** Long enough for the next key of a word, and short enough to feel immediate. */
const typingPauseMilliseconds = 100;

/** Tells the session what the editor does, and the editor what is wrong. */
export function synchronise(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  session: Session,
  places: Places,
): void {
  const { workspace, indexer } = session;
  const fault = (error: unknown): void =>
    connection.console.error(error instanceof Error ? `${error.stack}` : String(error));
  const problems = new Problems(workspace, indexer, {
    fault,
    publish: (path, found) => {
      const uri = places.uri(path);
      void connection.sendDiagnostics({ uri, diagnostics: found.map((problem) => diagnosticOf(problem, places)) });
    },
  });

  let timer: NodeJS.Timeout | undefined;
  let updates = Promise.resolve();
  const updateIn = (milliseconds: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => (updates = updates.then(() => problems.update()).catch(fault)), milliseconds);
  };
  const onEvent =
    (event: "open" | "edit" | "save" | "close") =>
    ({ document }: { document: TextDocument }): void => {
      const path = pathOf(document.uri);
      if (path === undefined || (event === "edit" && !languageOf(path))) return;
      places.remember(path, document.uri);
      if (event === "edit") workspace.edit(path, document.getText());
      else if (event === "close") workspace.close(path);
      else workspace.forgetDisk();
      problems.touch(path, event);
      updateIn(event === "edit" ? typingPauseMilliseconds : 0);
    };
  documents.onDidOpen(onEvent("open"));
  documents.onDidChangeContent(onEvent("edit"));
  documents.onDidSave(onEvent("save"));
  documents.onDidClose(onEvent("close"));

  connection.onDidChangeWatchedFiles(({ changes }) => {
    // The server itself writes caches in `.loom`.
    const paths = changes.flatMap(({ uri }) =>
      /\/(\.loom|\.git|node_modules)\//.test(uri) ? [] : (pathOf(uri) ?? []),
    );
    if (paths.length === 0) return;
    workspace.forgetDisk();
    for (const path of paths) problems.touch(path, "save");
    updateIn(typingPauseMilliseconds);
  });
}

function diagnosticOf({ code, severity, message, location, related }: Problem, places: Places): Diagnostic {
  const rule = related?.[0]?.location;
  return {
    source: "throughline",
    code,
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    message,
    range: rangeOf(location ?? {}),
    codeDescription: rule && { href: `${places.uri(rule.file)}#L${rule.line}` },
    relatedInformation: related?.map((it) => ({ message: it.message, location: places.location(it.location) })),
  };
}
