import type { Place } from "../../model/location.js";

/** `path:line` or `path:line:column`. */
export function parsePlace(text: string): Place {
  const [suffix = "", line, column] = /:(\d{1,9})(?::(\d{1,9}))?$/.exec(text) ?? [];
  return placeIn(text.slice(0, text.length - suffix.length), line, column);
}

/** Runners write 0, null or nothing for a line that they do not know. */
export function placeIn(file: string, line?: unknown, column?: unknown): Place {
  const known = (value: unknown): number | undefined =>
    Number.isSafeInteger(Number(value)) && Number(value) > 0 ? Number(value) : undefined;
  return { file, line: known(line), column: known(line) && known(column) };
}

/** The line of the test's own file at which a stack trace says that it failed. */
export function failurePlace(file: string, trace: string | undefined): Place | undefined {
  const name = `${file.split(/[\\/]/).at(-1)}:`;
  for (const frame of trace?.split("\n") ?? []) {
    const start = frame.lastIndexOf(name);
    if (start < 0 || /[^\s(\\/]/.test(frame.charAt(start - 1))) continue;
    const [, line, column] = /^(\d+)(?::(\d+))?/.exec(frame.slice(start + name.length)) ?? [];
    if (line) return placeIn(file, line, column);
  }
  return undefined;
}
