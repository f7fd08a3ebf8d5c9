import { type Dirent, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, relative, resolve, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import writeFileAtomic from "write-file-atomic";
import { type Diagnostic, inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import { compareText } from "../model/location.js";
import { FileTree } from "./file-tree.js";

export type DirectoryEntry = Pick<Dirent, "name" | "isFile" | "isDirectory" | "isSymbolicLink">;

/** The file system, seen from a working directory. Paths may be absolute or relative to it. */
export class Files {
  readonly cwd: string;

  constructor(cwd: string) {
    this.cwd = resolve(cwd);
  }

  absolute(path: string): string {
    return resolve(this.cwd, path);
  }

  /** A path as output shows it: relative to the working directory, with `/`. */
  shown(path: string): string {
    return relativePath(this.cwd, this.absolute(path));
  }

  /** What is at the path, through symbolic links. */
  kind(path: string): "file" | "folder" | undefined {
    try {
      return statSync(this.absolute(path)).isDirectory() ? "folder" : "file";
    } catch {
      return undefined;
    }
  }

  /** The path with its symbolic links resolved, as far as it exists. */
  real(path: string): string {
    const absolute = this.absolute(path);
    if (this.kind(absolute)) return realpathSync(absolute);
    const parent = dirname(absolute);
    return parent === absolute ? absolute : resolve(this.real(parent), relative(parent, absolute));
  }

  /** In bytes. */
  size(path: string, what: string): number {
    return this.reading(path, what, () => statSync(this.absolute(path)).size);
  }

  /** `what` names the file's role in an error: "model", "test report". */
  readBytes(path: string, what: string, limitBytes: number = limits.fileBytes): Buffer {
    const absolute = this.absolute(path);
    if (this.size(path, what) > limitBytes) {
      throw inputError("file-too-large", { what, limitBytes }, { file: this.shown(path) });
    }
    return this.reading(path, what, () => readFileSync(absolute));
  }

  /** The text of a UTF-8 or UTF-16 file, without its byte-order mark. Line ends stay as they are. */
  readText(path: string, what: string, limitBytes?: number): string {
    return decode(this.readBytes(path, what, limitBytes));
  }

  /** The names in a folder, sorted. */
  list(folder: string, what: string): string[] {
    return this.reading(folder, what, () => readdirSync(this.absolute(folder))).sort(compareText);
  }

  /** What a folder holds, in no order. */
  entries(folder: string, what: string): DirectoryEntry[] {
    return this.reading(folder, what, () => readdirSync(this.absolute(folder), { withFileTypes: true }));
  }

  /** The absolute paths of the files that match, sorted. Installed packages and git's own files never do. */
  glob(patterns: readonly string[], folder: string, exclude: readonly string[] = []): string[] {
    return this.tree().glob(patterns, this.absolute(folder), exclude);
  }

  /** Like `glob`, for a search that no verdict rests on: it passes over what cannot be read. */
  search(patterns: readonly string[], folder: string, exclude: readonly string[] = []): string[] {
    return new FileTree().glob(patterns, this.absolute(folder), exclude);
  }

  /** For many globs at one time. A folder or link that one of them reaches and cannot read is an error. */
  tree(): FileTree {
    return new FileTree((path, what, error) => {
      throw inputError("unreadable-file", { what, cause: systemCause(error) }, { file: this.shown(path) });
    });
  }

  /**
   * Replaces the file in one step, so that a reader or a crash sees the old content or the new.
   * What can be derived again need not be `durable`, which means waiting for the disk.
   */
  write(path: string, content: string | Buffer, { durable = true }: { durable?: boolean } = {}): void {
    const absolute = this.absolute(path);
    this.writing(path, () => {
      mkdirSync(dirname(absolute), { recursive: true });
      // The library makes one write and would not notice a full disk cutting it short; `writeFileSync` does.
      writeFileAtomic.sync(absolute, "", {
        fsync: durable,
        tmpfileCreated: (temporary) => writeFileSync(temporary, content),
      });
    });
  }

  makeFolder(path: string): void {
    this.writing(path, () => mkdirSync(this.absolute(path), { recursive: true }));
  }

  /** Adds to each diagnostic or violation the text of the line that it points at. Each file is read once. */
  withSourceLines<Located extends Pick<Diagnostic, "location" | "sourceLine">>(items: readonly Located[]): Located[] {
    const linesByFile = new Map<string, string[]>();
    return items.map((item) => {
      const { file, line } = item.location ?? {};
      if (file === undefined || line === undefined || item.sourceLine !== undefined) return item;
      const lines = linesByFile.get(file) ?? (this.kind(file) === "file" ? this.linesToShow(file) : []);
      linesByFile.set(file, lines);
      return { ...item, sourceLine: lines[line - 1] };
    });
  }

  /** None for an archive, whose places are those of the document inside it. */
  private linesToShow(file: string): string[] {
    const text = this.readText(file, "file", limits.sourceBytes);
    return text.startsWith("PK\x03\x04") ? [] : splitLines(text);
  }

  private writing(path: string, write: () => void): void {
    try {
      write();
    } catch (error) {
      throw inputError("unwritable-file", { cause: systemCause(error) }, { file: this.shown(path) });
    }
  }

  private reading<Result>(path: string, what: string, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw inputError("unreadable-file", { what, cause: systemCause(error) }, { file: this.shown(path) });
    }
  }
}

export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** From one absolute path to another, with `/`; `.` when they are the same. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/") || ".";
}

/** The middle of Node's "ENOENT: no such file or directory, open '/abs/path'". */
export function systemCause(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  if (message.startsWith("EISDIR")) return "it is a folder";
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

/** The text as bytes, with the byte-order mark and the encoding that `original` has. */
export function encodeLike(original: Buffer, text: string): Buffer {
  const mark = original.toString("hex", 0, 3);
  if (mark.startsWith("fffe")) return Buffer.from(`\uFEFF${text}`, "utf16le");
  if (mark.startsWith("feff")) return Buffer.from(`\uFEFF${text}`, "utf16le").swap16();
  return Buffer.from(mark === "efbbbf" ? `\uFEFF${text}` : text);
}

/** A text that changes whenever the file is written or replaced, even with the same content. */
export function fileState(path: string): string | undefined {
  const status = statSync(path, { bigint: true, throwIfNoEntry: false });
  return status && `${status.ino} ${status.size} ${status.mtimeNs} ${status.ctimeNs}`;
}

/** The absolute path of an installed program, looked up on the PATH without starting anything. */
export function findProgram(files: Files, name: string): string | undefined {
  const endings = process.platform === "win32" ? [".exe", ".bat", ".cmd"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => folder !== "");
  return folders
    .flatMap((folder) => endings.map((ending) => files.absolute(join(folder, name + ending))))
    .find((path) => files.kind(path) === "file");
}

/** The coarsest clock that a file system keeps (FAT's) ticks this seldom. */
const tickMilliseconds = 2000;

/** Like `fileState`, but nothing for a file written so lately that a second write could still get the same times. */
export function settledFileState(path: string, now: number): string | undefined {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    const settled = Math.max(mtimeMs, ctimeMs) < now - tickMilliseconds;
    return settled ? `${ino} ${size} ${Math.round(mtimeMs)} ${Math.round(ctimeMs)}` : undefined;
  } catch {
    return undefined;
  }
}

/** When the file was last written, in milliseconds; 0 if it is not there. */
export function writtenAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
