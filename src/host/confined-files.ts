import { isAbsolute } from "node:path";
import { inputError } from "../model/diagnostic.js";
import { Files, relativePath } from "./files.js";
import { packagePath } from "./package.js";

/**
 * What a package of a monorepo shares with its neighbours. These decide which files count and where an import
 * leads, so the answer would be wrong without them, and their text is in no report.
 */
const sharedSettings: ReadonlySet<string> = new Set([
  ".gitignore file",
  "configuration",
  "TypeScript configuration",
  "declaration file",
  "Cargo manifest",
]);

/** The file system for a caller who may see only the working directory, wherever a model or a link points. */
export class ConfinedFiles extends Files {
  private readonly readable: readonly string[] = [this.cwd, packagePath("tla"), packagePath("dist")].map((folder) =>
    this.real(folder),
  );

  override readBytes(path: string, what: string, limitBytes?: number): Buffer {
    this.confine(path, what);
    return super.readBytes(path, what, limitBytes);
  }

  override list(folder: string, what: string): string[] {
    this.confine(folder);
    return super.list(folder, what);
  }

  /** `what` is the role of a file that is to be read. */
  confine(path: string, what: string = ""): void {
    if (sharedSettings.has(what)) return;
    const real = this.real(path);
    if (!this.readable.some((folder) => isWithin(folder, real))) {
      throw inputError("outside-project", { path: this.shown(path) });
    }
  }
}

/** Whether one absolute path is another, or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  const inner = relativePath(folder, path);
  return inner !== ".." && !inner.startsWith("../") && !isAbsolute(inner);
}
