import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import type { Files } from "./files.js";
import { packagePath } from "./package.js";

interface Frame {
  /** Absolute. */
  readonly file: string;
  readonly line: number;
}

/** The frames of a V8 stack that are in files, innermost first. */
export function framesOf(stack: string): Frame[] {
  const frames = stack.matchAll(/^ +at (?:async )?(?:[^\n(]*\()?((?:file:|\/|[A-Za-z]:[\\/]).*?):(\d+):\d+\)?$/gm);
  return Array.from(frames, ([, path = "", line]) => ({
    file: path.startsWith("file:") ? fileURLToPath(path) : path,
    line: Number(line),
  }));
}

/** Whether a module is the project's own: neither an installed package nor a part of Throughline. */
export function isUsersFile(path: string): boolean {
  return isAbsolute(path) && !path.includes("node_modules") && !path.startsWith(packagePath("dist"));
}

/** Each `file:line` of a stack that is in the project's own code. */
export function ownFrames(stack: string, files: Files): string[] {
  return framesOf(stack)
    .filter(({ file }) => isUsersFile(file))
    .map(({ file, line }) => `${files.shown(file)}:${line}`);
}

/** Why a module did not load, on one line. Loaders name files by their absolute paths, and list what led there. */
export function loadingCause(error: string, realRoot: string): string {
  return error
    .replace(/^Error: /, "")
    .replace(/\nRequire stack:[\s\S]*/, "")
    .replaceAll(`${realRoot}/`, "")
    .replace(/\s+/g, " ")
    .trim();
}
