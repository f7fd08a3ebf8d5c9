import type { StrengthOptions, StrengthReport } from "../strength/measure.js";

export type { CodeCoverage, Strength, Survivor } from "../model/verification.js";
export type { StrengthOptions, StrengthReport };

/** `ddd strength`: scores requirements by the mutants that their own tests kill. With no report to read, it runs Stryker. */
export async function measureStrength(options?: StrengthOptions): Promise<StrengthReport> {
  return (await import("../strength/measure.js")).measureStrength(options);
}
