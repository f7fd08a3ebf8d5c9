import { join, posix } from "node:path";
import { type Files, relativePath } from "../host/files.js";
import { quoted } from "../model/wording.js";

/** Other people's specifications, and samples. */
const notOurs = ["**/{test,tests,fixtures,testdata,example,examples,vendor,third_party,target,dist,venv}/**"];

/** The imports for the OpenSpec, spec-kit and Doorstop folders of a project, as lines of a model in `modelFolder`. */
export function detectImports(files: Files, root: string, modelFolder: string = root): string[] {
  const find = (glob: string): string[] => files.search([glob], root, notOurs).map((path) => relativePath(root, path));
  const holds = (sign: RegExp) => (path: string) => sign.test(files.readText(join(root, path), "requirements"));

  const openSpec = find("**/openspec/specs/**/spec.md")
    .filter(holds(/^#+ +Requirement:/im))
    .map((path) => path.replace(/(?<=(^|\/)openspec\/specs)\/.*/, ""));
  const specKit = find("**/specs/*/spec.md")
    .filter((path) => /\/\d{3,}-[^/]*\/spec\.md$/.test(path))
    .filter(holds(/\bFR-\d|^#+ +User Story \d/m))
    .map((path) => path.replace(/[^/]+\/spec\.md$/, "*/spec.md"));
  const documents = find("**/.doorstop.yml").map((path) => posix.dirname(path));
  const outermost = documents.filter(
    (folder) => !documents.some((other) => other !== folder && (other === "." || folder.startsWith(`${other}/`))),
  );
  // Links between documents are resolved by the model, so each tree can have an import of its own.
  const found = { openspec: openSpec, markdown: specKit, doorstop: outermost };
  return Object.entries(found).flatMap(([kind, paths]) =>
    [...new Set(paths)].map((path) => `import ${kind} ${quoted(relativePath(modelFolder, join(root, path)))}`),
  );
}
