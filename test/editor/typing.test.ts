import { EventEmitter, once } from "node:events";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { DiagnosticPublisher } from "../../src/lsp/diagnostics.js";
import { createEditorServices } from "../../src/lsp/module.js";
import { sandbox } from "../support/sandbox.js";

const concern = "concern C { constraint k { app must_not depend_on db } }";
const packageAt = (folder) => ({
  [`${folder}/package.json`]: {},
  [`${folder}/intent/c.intent`]: concern,
  [`${folder}/src/app.ts`]: "",
});

test.each([
  ["its own project", "a", 1],
  ["another project", "b", 2],
])("a source file is judged while someone goes on typing in %s", async (_, folder, questionsNeeded) => {
  const project = sandbox({ ...packageAt("a"), ...packageAt("b") });
  const [typed, source] = [project.path("a/intent/c.intent"), project.path(`${folder}/src/app.ts`)];
  const workspace = createEditorServices().workspace.WorkspaceManager;
  workspace.initialize({ rootUri: pathToFileURL(project.root).href });

  const published = new EventEmitter();
  const Connection = {
    sendDiagnostics: ({ uri, diagnostics }) => published.emit(uri, diagnostics),
    console: { error: (fault) => published.emit("error", new Error(fault)) },
  };
  const type = (text) => {
    workspace.edit(typed, text);
    publisher.touch(typed, "edit");
    publisher.updateIn(0);
    return once(published, workspace.uriOf(typed));
  };
  // Each answer takes until the next edit has been seen, as with a large codebase, for twenty edits.
  let questions = 0;
  const ask = async (_question, { root }) => {
    if (++questions <= 20) await type(concern + " ".repeat(questions));
    const found = { code: "unresolved-import", location: { file: `${root}/src/app.ts` } };
    return { violations: [], blindSpots: [found], warnings: [] };
  };
  const publisher = new DiagnosticPublisher(workspace, { ask }, { Connection, LanguageServer: { client: {} } });

  const judged = new Promise((resolve) => {
    published.once(workspace.uriOf(source), (diagnostics) => resolve({ diagnostics, questions }));
  });
  publisher.touch(source, "open");
  await type(concern);
  expect(await judged).toMatchObject({ diagnostics: [{ code: "unresolved-import" }], questions: questionsNeeded });
});
