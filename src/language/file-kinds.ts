import { extname, join } from "node:path";
import type { Files } from "../host/files.js";
import { packagePath } from "../host/package.js";
import { compareText } from "../model/location.js";

export type Language = "ddd" | "intent";

/** By the extension, in any letter case. */
export function languageOf(path: string): Language | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return extension === "ddd" || extension === "intent" ? extension : undefined;
}

/** The `.intent` files in a folder and below it. Unlike a glob, it refuses a folder that cannot be read. */
export function concernFilesIn(files: Files, folder: string): string[] {
  const found: string[] = [];
  const seen = new Set([files.real(folder)]);
  const folders = [files.absolute(folder)];
  for (const parent of folders) {
    for (const name of files.list(parent, "intent folder").filter((it) => it !== "node_modules" && it !== ".git")) {
      const path = join(parent, name);
      const list = files.kind(path) === "folder" ? folders : languageOf(name) === "intent" ? found : undefined;
      if (!list || seen.has(files.real(path))) continue;
      seen.add(files.real(path));
      list.push(path);
    }
  }
  return found.sort((a, b) => compareText(files.shown(a), files.shown(b)));
}

/** The files of the patterns that ship with Throughline. */
export function libraryFiles(files: Files): string[] {
  return files.glob(["**/*.intent"], packagePath("tla"));
}
