import { fileURLToPath, pathToFileURL } from "node:url";
import type * as lsp from "vscode-languageserver";
import type { Files } from "../host/files.js";
import { groupBy } from "../model/collections.js";
import type { Place } from "../model/location.js";
import type { Edit, Point } from "./session.js";

/** Nothing for a document that is no file, such as one side of a diff. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

export function pointOf({ line, character }: lsp.Position): Point {
  return { line: line + 1, column: character + 1 };
}

export function rangeOf({ line = 1, column = 1, endLine = line, endColumn = column }: Partial<Place>): lsp.Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

/** Turns Throughline's places into the protocol's. */
export class Places {
  /** Editors escape a path in different ways, and know a document only by their own spelling. */
  private readonly spellings = new Map<string, string>();

  constructor(private readonly files: Files) {}

  remember(path: string, uri: string): void {
    this.spellings.set(path, uri);
  }

  uri(file: string): string {
    const path = this.files.absolute(file);
    return this.spellings.get(path) ?? pathToFileURL(path).href;
  }

  location(place: Place): lsp.Location {
    return { uri: this.uri(place.file), range: rangeOf(place) };
  }

  workspaceEdit(edits: readonly Edit[]): lsp.WorkspaceEdit {
    const byUri = groupBy(edits, ({ location }) => this.uri(location.file));
    const changes = [...byUri].map(([uri, own]) => [
      uri,
      own.map(({ location, text }) => ({ range: rangeOf(location), newText: text })),
    ]);
    return { changes: Object.fromEntries(changes) };
  }
}
