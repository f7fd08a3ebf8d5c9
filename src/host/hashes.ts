import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { inputError } from "../model/diagnostic.js";
import { type Files, systemCause } from "./files.js";

export interface FileDigest {
  /** `sha256:` and 64 hexadecimal digits. */
  readonly hash: string;
  readonly size: number;
}

export function hashText(text: string): string {
  return new Hasher().add(text).finish().hash;
}

/** Hashes what arrives in pieces. */
export class Hasher {
  private readonly state = createHash("sha256");
  private size = 0;

  add(piece: Buffer | string): this {
    this.state.update(piece);
    this.size += Buffer.byteLength(piece);
    return this;
  }

  finish(): FileDigest {
    return { hash: `sha256:${this.state.digest("hex")}`, size: this.size };
  }
}

/** The digest of a file's exact bytes, as `sha256sum` gives it. */
export function hashBytes(files: Files, path: string, what: string = "artifact"): FileDigest {
  const hasher = new Hasher();
  for (const piece of piecesOf(files, path, what)) hasher.add(piece);
  return hasher.finish();
}

/** A digest that git's line-ending conversion does not change. As for git, a file with a NUL byte is not text. */
export function hashContent(files: Files, path: string, what: string = "artifact"): FileDigest {
  const hasher = new Hasher();
  // A carriage return at the end of one piece may belong to a line feed at the start of the next.
  let held = "";
  for (const piece of piecesOf(files, path, what)) {
    if (piece.includes(0)) return hashBytes(files, path, what);
    if (held === "" && !piece.includes("\r")) {
      hasher.add(piece);
      continue;
    }
    const text = (held + piece.toString("latin1")).replaceAll("\r\n", "\n");
    held = text.endsWith("\r") ? "\r" : "";
    hasher.add(Buffer.from(text.slice(0, text.length - held.length), "latin1"));
  }
  return hasher.add(held).finish();
}

/** A file of any size in constant memory. Each piece is overwritten by the next. */
function* piecesOf(files: Files, path: string, what: string): Generator<Buffer> {
  const absolute = files.absolute(path);
  let file: number | undefined;
  try {
    // Opening a named pipe would wait for ever.
    const status = statSync(absolute);
    if (!status.isFile()) throw new Error("it is not a regular file");
    file = openSync(absolute, "r");
    const buffer = Buffer.allocUnsafe(Math.min(status.size + 1, 64 * 1024));
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } catch (error) {
    throw inputError("unreadable-file", { what, cause: systemCause(error) }, { file: files.shown(path) });
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
