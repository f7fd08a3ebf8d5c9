import { dirname } from "node:path";
import { isSourceCode, languages } from "../codebase/languages.js";
import { FolderWatch } from "../host/watch.js";
import type { IntentReport } from "../model/architecture.js";
import { InputError } from "../model/diagnostic.js";
import { openProject } from "../project/project.js";
import { baselinePath } from "./baseline.js";
import { type CheckIntentOptions, checkIntent } from "./check.js";

/** The files that can change an answer. Output that is redirected into the project must not start another run. */
function isInput(name: string): boolean {
  return (
    isSourceCode(name) ||
    languages.some(({ manifests }) => manifests.test(name)) ||
    /\.(?:intent|tla|ndjson|jsonl)$|^(?:verification\.config\.json|intent-baseline\.json|\.gitignore)$/i.test(name)
  );
}

/** A report now, and another after each save, until the caller stops asking. Unusable input is a result, not the end. */
export async function* watchIntent(options: CheckIntentOptions = {}): AsyncGenerator<IntentReport | InputError> {
  const { files } = await openProject(options, options.path);
  const watch = new FolderWatch(files, isInput);
  try {
    while (true) {
      try {
        // Watching starts before the check, so that a save during it is not lost.
        const project = await openProject(options, options.path);
        const trees = [project.intentPath(options.path), ...project.codebaseFolders(options.codebase)];
        watch.cover(trees, [project.root, dirname(project.path(baselinePath)), ...trees.map((tree) => dirname(tree))]);
        const report = await checkIntent(options);
        watch.cover(
          [],
          report.obligations
            .flatMap(({ refines, driver, traces }) => [
              ...[refines, driver?.file ?? refines].map((path) => project.path(path)),
              ...(traces?.files ?? []).map((path) => files.absolute(path)),
            ])
            .map((path) => dirname(path)),
        );
        yield report;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        yield error;
      }
      await watch.nextChange();
    }
  } finally {
    watch.close();
  }
}
