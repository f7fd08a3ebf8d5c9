import { Files } from "../host/files.js";
import { inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";

/** The file system as an editor's user sees it: a file that is open reads as it stands there, saved or not. */
export class OpenFiles extends Files {
  /** By absolute path. */
  texts = new Map<string, string>();

  override kind(path: string): "file" | "folder" | undefined {
    return this.texts.has(this.absolute(path)) ? "file" : super.kind(path);
  }

  override real(path: string): string {
    const isUnsaved = this.texts.has(this.absolute(path)) && !super.kind(path);
    return isUnsaved ? this.absolute(path) : super.real(path);
  }

  override readText(path: string, what: string, limitBytes: number = limits.fileBytes): string {
    const text = this.texts.get(this.absolute(path));
    if (text === undefined) return super.readText(path, what, limitBytes);
    if (text.length > limitBytes) throw inputError("file-too-large", { what, limitBytes }, { file: this.shown(path) });
    return text;
  }
}
