import type { IntentReport } from "../model/architecture.js";
import { abridged } from "../model/wording.js";
import { htmlReport, readReportPage } from "./document.js";

/** The report's architecture part, on its own. */
export function renderArchitectureReport(architecture: IntentReport): string {
  const { ok, gateFailures, optOuts, warnings, concerns } = architecture;
  const subject = abridged(
    concerns.map(({ name }) => name),
    2,
  );
  return htmlReport(
    { gate: { name: "Intent check", ok, gateFailures, optOuts, warnings }, subject, architecture },
    readReportPage(),
  );
}
