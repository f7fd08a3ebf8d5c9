import { extname } from "node:path";
import type { Files } from "../host/files.js";
import { packagePath } from "../host/package.js";
import { uniqueBy } from "../model/collections.js";

export type Language = "ddd" | "intent";

/** What an error calls a file that cannot be read. */
export const roles: Readonly<Record<Language, string>> = { ddd: "model", intent: "intent file" };

/** By the extension, in any letter case. */
export function languageOf(path: string): Language | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return extension === "ddd" || extension === "intent" ? extension : undefined;
}

/** A glob for the files of some languages. */
export function filesOf(...languages: Language[]): string[] {
  return languages.map(
    (language) => `**/*.${language.replace(/./g, (letter) => `{${letter},${letter.toUpperCase()}}`)}`,
  );
}

/** The `.intent` files in a folder and below it, each once. */
export function concernFilesIn(files: Files, folder: string): string[] {
  return uniqueBy(files.glob(filesOf("intent"), folder), (path) => files.real(path));
}

/** The files of the patterns that ship with Throughline. */
export function libraryFiles(files: Files): string[] {
  return files.glob(["**/*.intent"], packagePath("tla"));
}
