import { parse, TomlError } from "smol-toml";
import type { Files } from "../host/files.js";
import { inputError } from "../model/diagnostic.js";

export type Table = Readonly<Record<string, unknown>>;

/** Nothing if there is no such file. `what` names it in an error. */
export function readToml(files: Files, path: string, what: string): Table | undefined {
  if (files.kind(path) !== "file") return undefined;
  try {
    return parse(files.readText(path, what));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = `it is not valid TOML (${error.message.replace(/^Invalid TOML document: |\n[\s\S]*/g, "")})`;
    const { line, column } = error;
    throw inputError("unreadable-file", { what, cause }, { file: files.shown(path), line, column });
  }
}

/** The table that the keys lead to, or else an empty one. */
export function tableOf(value: unknown, ...keys: string[]): Table {
  const table = typeof value === "object" && value !== null ? (value as Table) : {};
  const [key, ...rest] = keys;
  return key === undefined ? table : tableOf(table[key], ...rest);
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
