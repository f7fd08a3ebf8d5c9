import { decode, encodeLike, type Files } from "../host/files.js";
import { findProject, type ProjectFolder, type ProjectOptions } from "../host/project-folder.js";
import { uniqueBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, InputError, inputError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import { compareText } from "../model/location.js";
import { counted } from "../model/wording.js";
import { linesOf } from "../output/text.js";
import { syntaxErrorsIn } from "./documents.js";
import { filesOf, languageOf } from "./file-kinds.js";
import { withoutFix } from "./fixes.js";
import type { Services } from "./module.js";
import { withServices } from "./module.js";

export interface FormatOptions extends ProjectOptions {
  /** Files, and folders to search. Default: the working directory. */
  readonly paths?: readonly string[];
  /** Write nothing, and fail if any file would change. */
  readonly check?: boolean;
}

export interface FormatReport extends Gated {
  readonly version: 1;
  readonly written: boolean;
  readonly files: readonly { readonly file: string; readonly changed: boolean }[];
}

/** Formats `.ddd` and `.intent` files. If one of them does not parse, none is written. */
export async function formatFiles(options: FormatOptions = {}): Promise<FormatReport> {
  const { paths = [], check = false } = options;
  const project = await findProject(options);
  const { files } = project;
  const found = (paths.length > 0 ? paths : ["."]).flatMap((path) => filesToFormat(project, path)).sort(compareText);
  const distinct = uniqueBy(found, (path) => files.real(path));
  const changes = await withServices((services) => reformat(services, files, distinct));
  for (const { file, bytes } of check ? [] : changes) if (bytes) files.write(file, bytes);

  const untidy = changes.filter(({ bytes }) => bytes).length;
  const failed = check && untidy > 0;
  return {
    version: 1,
    ok: !failed,
    written: !check,
    files: changes.map(({ file, bytes }) => ({ file, changed: bytes !== undefined })),
    gateFailures: failed ? [`${counted(untidy, "file")} would change; run "throughline format".`] : [],
    optOuts: [],
    warnings: [],
  };
}

function filesToFormat(project: ProjectFolder, path: string): string[] {
  const { files, configuration } = project;
  if (files.kind(path) !== "folder") return [files.absolute(path)];
  const excluded = new Set(files.search(configuration.exclude ?? [], project.root));
  const found = files.glob(filesOf("ddd", "intent"), path).filter((file) => !excluded.has(file));
  if (found.length === 0) throw inputError("nothing-to-format", { isFolder: true }, { file: files.shown(path) });
  return found;
}

/** Each file, with its new content if that differs. */
function reformat(services: Services, files: Files, paths: readonly string[]): { file: string; bytes?: Buffer }[] {
  const refusals: Diagnostic[] = [];
  const changes = paths.map((path) => {
    const file = files.shown(path);
    const before = files.readBytes(path, "file");
    const language = languageOf(path);
    if (!language) throw inputError("nothing-to-format", { isFolder: false }, { file });
    const document = services.shared.workspace.DocumentLoader.read(files, path, language);
    const written = decode(before);
    const errors = syntaxErrorsIn(document).map(withoutFix);
    const lossy = errors.length === 0 && !encodeLike(before, written).equals(before);
    refusals.push(...(lossy ? [diagnostic("not-unicode", {}, { file })] : errors));
    const text = services[language].lsp.Formatter.format(document);
    return { file, bytes: text === written ? undefined : encodeLike(before, text) };
  });
  if (refusals.length > 0) throw new InputError(files.withSourceLines(refusals));
  return changes;
}

interface Formatted {
  readonly written: boolean;
  readonly files: readonly { readonly file: string; readonly changed: boolean }[];
}

export function renderFormatted({ written, files }: Formatted): string {
  const changed = files.filter((file) => file.changed);
  const all = counted(files.length, "file");
  if (changed.length === 0) return linesOf([`${all} already formatted.`]);
  const summary = written ? `Formatted ${changed.length} of ${all}.` : `${changed.length} of ${all} not formatted.`;
  return linesOf([...changed.map(({ file }) => file), summary]);
}
