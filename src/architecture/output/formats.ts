import type { IntentReport } from "../../model/architecture.js";
import type { Paint } from "../../output/text.js";
import { json } from "../../output/text.js";

export interface CheckFormat {
  readonly load: () => Promise<(report: IntentReport, paint: Paint) => string>;
  /** Whether it draws the module graph, which takes reading every file. */
  readonly needsGraph?: boolean;
}

/** Every `--format` of `intent check`. The first is the default, and each is loaded only when chosen. */
export const checkFormats = {
  text: { load: async () => (await import("./check.js")).renderCheck },
  json: { load: async () => json },
  sarif: { load: async () => (await import("./sarif.js")).renderSarif },
  github: { load: async () => (await import("./github.js")).renderAnnotations },
  junit: { load: async () => (await import("./junit.js")).renderCheckJunit },
  html: {
    load: async () => (await import("../../report/architecture-report.js")).renderArchitectureReport,
    needsGraph: true,
  },
} satisfies Record<string, CheckFormat>;
