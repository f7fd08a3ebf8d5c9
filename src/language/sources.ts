import type { Files } from "../host/files.js";
import { type Diagnostic, InputError, isError } from "../model/diagnostic.js";
import type { Finding } from "./finding.js";
import { Source } from "./parse.js";
import type { Language } from "./services.js";

const roles: Readonly<Record<Language, string>> = { ddd: "model", intent: "intent file" };

/** An editor asks again after every key, and by then only one file has changed. */
const parsed = new WeakMap<Files, Map<string, Source>>();

export function readSource<Kind extends Language>(files: Files, path: string, language: Kind): Source<Kind> {
  const file = files.shown(path);
  const text = files.readText(path, roles[language]);
  const known = parsed.get(files) ?? new Map<string, Source>();
  const earlier = known.get(file);
  if (earlier?.language === language && earlier.text === text) return earlier as Source<Kind>;
  const source = new Source(language, file, text);
  parsed.set(files, known.set(file, source));
  return source;
}

/** The findings as every other diagnostic is reported: with its line, and without an editor's fix. */
export function asDiagnostics(files: Files, findings: readonly Finding[]): Diagnostic[] {
  return files.withSourceLines(findings.map(({ fix: _, ...diagnostic }) => diagnostic));
}

/** The diagnostics, once it is sure that all are warnings. */
export function warningsOnly(diagnostics: Diagnostic[]): Diagnostic[] {
  if (diagnostics.some(isError)) throw new InputError(diagnostics);
  return diagnostics;
}
