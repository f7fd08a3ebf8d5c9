import type { InitOptions } from "./init.js";
import type { InitReport } from "./starter.js";

export type { InitOptions, InitReport };

/** `throughline init`: writes whichever is missing of a configuration, a first concern and a first model. */
export async function initProject(options?: InitOptions): Promise<InitReport> {
  return (await import("./init.js")).initProject(options);
}
