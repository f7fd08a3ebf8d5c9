import type { FormatOptions, FormatReport } from "../language/format-files.js";
import type { InitOptions } from "../setup/init.js";
import type { InitReport } from "../setup/starter.js";

export type { InitOptions, InitReport };

/** `throughline init`: writes whichever is missing of a configuration, a first concern and a first model. */
export async function initProject(options?: InitOptions): Promise<InitReport> {
  return (await import("../setup/init.js")).initProject(options);
}

export type { FormatOptions, FormatReport };

/** Formats `.ddd` and `.intent` files, as `throughline format` does. */
export async function formatFiles(options: FormatOptions = {}): Promise<FormatReport> {
  return (await import("../language/format-files.js")).formatFiles(options);
}
