import type { GateSettings } from "./gate.js";
import type { ReportSource } from "./results.js";

export const configurationFileName = "verification.config.json";

/** `verification.config.json`. Its paths are relative to its own folder. */
export interface Configuration {
  readonly model?: string;
  readonly intent?: string;
  readonly codebase?: string | readonly string[];
  readonly includeTests?: boolean;
  readonly exclude?: readonly string[];
  readonly reports?: readonly ReportSource[];
  readonly docs?: {
    readonly include: readonly string[];
    readonly exclude?: readonly string[];
    readonly inputs?: readonly string[];
  };
  readonly steps?: readonly string[];
  readonly baseline?: string;
  readonly gate?: GateSettings;
  readonly proofs?: { readonly enforce?: "off" | "warn" | "fail" };
  readonly timeouts?: {
    readonly commandSeconds?: number;
    readonly stepSeconds?: number;
    readonly mutationSeconds?: number;
    readonly obligationSeconds?: number;
  };
}
