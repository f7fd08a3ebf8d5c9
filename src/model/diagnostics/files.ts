import { didYouMean, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export const fileDiagnostics = {
  "unreadable-file": error(
    "A file or folder is missing or cannot be read.",
    ({ what, cause }: { what: string; cause: string }) => `Cannot read the ${what}: ${cause}.`,
  ),
  "unwritable-file": error(
    "An output cannot be written. What was there before is unchanged.",
    ({ cause }: { cause: string }) => `Cannot write this file: ${cause}.`,
  ),
  "file-too-large": error(
    "A file is over its size limit.",
    ({ what, limitBytes }: { what: string; limitBytes: number }) =>
      `The ${what} is larger than the limit of ${limitBytes / 2 ** 20} MiB.`,
  ),
  "nested-too-deep": error(
    "Brackets or elements are nested past the limit.",
    ({ limit }: { limit: number }) => `Nesting here is deeper than the limit of ${limit} levels.`,
  ),
  "malformed-json": error(
    "A file that must be JSON is not.",
    ({ what, cause }: { what: string; cause: string }) => `The ${what} is not valid JSON: ${cause}.`,
  ),
  "unknown-key": error(
    "A configuration or stored file has a key that means nothing.",
    ({ what, key, suggestion }: { what: string; key: string; suggestion?: string }) =>
      `The ${what} has an unknown key ${quoted(key)}.${didYouMean(suggestion)}`,
  ),
  "repeated-key": error(
    "An object in a configuration file has one key twice.",
    ({ what, key }: { what: string; key: string }) =>
      `The ${what} has the key ${quoted(key)} twice, and the first would be lost. Join the two.`,
  ),
  "invalid-setting": error(
    "A value in a configuration file has the wrong shape.",
    ({ what, key, cause }: { what: string; key: string; cause: string }) => `In the ${what}, ${key} ${cause}.`,
  ),
  "damaged-record": error(
    "A file under `.verification/` is damaged. It is never overwritten.",
    ({ what, cause }: { what: string; cause: string }) =>
      `The ${what} is damaged (${cause}) and was left as it is. Restore it from version control, or delete it.`,
  ),
  "newer-record": error(
    "A file under `.verification/` was written by a later release. It is never overwritten.",
    ({ what, version, known }: { what: string; version: number; known: number }) =>
      `The ${what} has version ${version}, and this release reads up to version ${known}. Upgrade Throughline.`,
  ),
  "outside-project": error(
    "A path leads out of the project root.",
    ({ path }: { path: string }) => `${quoted(path)} is outside the project root.`,
  ),
  "no-model": error(
    "No model was named, and there is not exactly one to assume.",
    ({ found }: { found: readonly string[] }) =>
      `${found.length === 0 ? "There is no .ddd file" : `There are several .ddd files (${found.join(", ")})`} in the working directory. Name the model, or set "model" in verification.config.json.${found.length === 0 ? " To draft one, run `throughline init`." : ""}`,
  ),
  "no-test-runner": warning(
    "`throughline init` could not set up a test report.",
    ({ configured, folder = ".", advice }: { configured: boolean; folder?: string; advice?: string }) => {
      const where = folder === "." ? "" : ` in ${folder}`;
      const cause = advice ? `The tests${where} have no report: ${advice}` : `No known test runner was found${where}`;
      return `${configured ? "The configuration lists no reports" : cause}. To use single tests as evidence, add the runner's report under "reports" in verification.config.json.`;
    },
  ),
  "no-first-concern": warning(
    "`throughline init` has no concern that could be evidence.",
    ({ drafted }: { drafted: boolean }) =>
      drafted
        ? "The code is all in one layer, which no change could break, so the model does not rest on this concern. Add a rule to it, and name it as evidence."
        : "No source code was found that architecture rules can read, so no concern was drafted. If there is some, name its folder with --codebase.",
  ),
  "invalid-usage": error("Options are missing or contradict each other.", ({ cause }: { cause: string }) => cause),
};
