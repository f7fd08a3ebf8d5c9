import { dirname, join } from "node:path";
import { type ParseError, parse as parseJsonc, stripComments } from "jsonc-parser";
import { readToml, tableOf } from "../../codebase/toml.js";
import { isWithin } from "../../host/confined-files.js";
import { relativePath } from "../../host/files.js";
import { formatFiles } from "../../language/format-files.js";
import type { TranslatedRule } from "../../model/architecture.js";
import { groupBy } from "../../model/collections.js";
import { inputError } from "../../model/diagnostic.js";
import { parseJson } from "../../model/json.js";
import { counted } from "../../model/wording.js";
import { linesOf, oneLine } from "../../output/text.js";
import { openProject, type Project } from "../../project/project.js";
import { type DraftConcernOptions, newIntentFile, unusedName } from "../draft.js";
import { translateCruiser } from "./dependency-cruiser.js";
import { readIni, translateImportLinter } from "./import-linter.js";
import { renderTranslation, statusWords, type Translation } from "./translation.js";

export interface TranslateRulesOptions extends DraftConcernOptions {
  /** A dependency-cruiser configuration or report in JSON, or a file with import-linter's contracts. */
  readonly from: string;
}

export interface TranslationReport {
  readonly file: string;
  readonly concern: string;
  /** Every rule of the other tool, translated or not. */
  readonly rules: readonly TranslatedRule[];
  /** What was not carried over of the settings that belong to no one rule. */
  readonly notes: readonly string[];
}

/** Writes another tool's rules as a concern, and says of each how well it came over. It overwrites nothing. */
export async function translateRules(options: TranslateRulesOptions): Promise<TranslationReport> {
  const project = await openProject(options, options.path);
  const { files } = project;
  const path = newIntentFile(project, options.path, "translated.intent");
  const read = await translationOf(project, options);
  if (read.drafts.length === 0) {
    const advice = read.notes.join(" ") || "It should hold dependency-cruiser's rules or import-linter's contracts.";
    throw inputError("nothing-to-translate", { advice }, { file: files.shown(options.from) });
  }
  const folders = project.codebaseFolders(options.codebase).map((folder) => project.fromRoot(folder) || ".");
  const notes = [
    `The rules examine only the codebase, ${folders.join(", ")}, and their globs hold only for that.`,
    ...read.notes,
  ];
  const concern = await unusedName(project, dirname(path), read.concern);
  files.write(path, renderTranslation({ ...read, notes }, concern, project.fromRoot(options.from)));
  await formatFiles({ cwd: files.cwd, paths: [path] });
  return { file: files.shown(path), concern, rules: read.drafts.map(({ outcome }) => outcome), notes };
}

async function translationOf(project: Project, options: TranslateRulesOptions): Promise<Translation> {
  const { files } = project;
  const [file, what] = [files.shown(options.from), "file of rules"];
  if (/\.[cm]?[jt]s$/i.test(file)) {
    const advice =
      "It is a program, and reading runs nothing. Write its rules out with `depcruise src --output-type json > rules.json`, and translate that.";
    throw inputError("nothing-to-translate", { advice }, { file });
  }
  const text = files.readText(options.from, what);
  const codebase = project.codebasePath(options.codebase);
  // Both tools are run in the folder of their configuration. A report may have been put anywhere.
  const own = dirname(files.absolute(options.from));
  const base = isWithin(project.root, own) && isWithin(own, codebase) ? own : project.root;
  const root = relativePath(base, codebase).replace(/^\.$/, "");

  if (/\.json$/i.test(file) || text.trimStart().startsWith("{")) {
    // dependency-cruiser allows comments and trailing commas. Any other fault is worded as for plain JSON.
    const faults: ParseError[] = [];
    const commented: unknown = parseJsonc(text, faults, { allowTrailingComma: true });
    const json = faults.length === 0 ? commented : parseJson(stripComments(text, " "), what, file);
    const { index } = await project.codebase({ ...options, includeTests: true });
    return translateCruiser(json, file, { root, paths: index.files.map(({ path }) => path) });
  }
  const settings = /\.toml$/i.test(file)
    ? tableOf(readToml(files, options.from, what), "tool", "importlinter")
    : readIni(text);
  return translateImportLinter(settings, { root, kind: (path) => files.kind(join(base, path)) });
}

export function renderTranslationSummary({ file, rules, notes }: TranslationReport): string {
  const byStatus = groupBy(rules, ({ status }) => status);
  const sections = (["untranslated", "partial", "stricter", "off"] as const).flatMap((status) => {
    const lines = byStatus.get(status)?.map(({ name, notes }) => oneLine(`${name}: ${notes.join("; ")}.`)) ?? [];
    return lines.length === 0 ? [] : ["", `${statusWords[status]}:`, ...lines.map((line) => `  ${line}`)];
  });
  return linesOf([
    `Wrote ${file}: ${byStatus.get("exact")?.length ?? 0} of ${counted(rules.length, "rule")} came over exactly.`,
    ...sections,
    "",
    ...notes.map(oneLine),
    "Next: run `intent check`, and keep the other tool for what is not translated, or only in part.",
  ]);
}
