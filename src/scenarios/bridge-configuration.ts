import { parse, TomlError } from "smol-toml";
import * as z from "zod/mini";
import { reportSourceSchema } from "../host/configuration.js";
import type { Files } from "../host/files.js";
import { checkSettings } from "../host/settings.js";
import { inputError } from "../model/diagnostic.js";
import type { ReportSource } from "../model/results.js";

const schema = z.strictObject({ source: z.array(reportSourceSchema).check(z.minLength(1)) });

/** The `[[source]]` tables of `scenario-bridge.toml`. */
export function readBridgeConfiguration(files: Files, path: string): ReportSource[] {
  const what = "bridge configuration";
  const file = files.shown(path);
  return checkSettings(schema, parseToml(files.readText(path, what), file), what, file).source;
}

function parseToml(text: string, file: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause = ""] = error.message.replace(/^Invalid TOML document: /, "").split("\n");
    throw inputError("malformed-toml", { cause }, { file, line: error.line, column: error.column });
  }
}
