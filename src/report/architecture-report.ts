import type { IntentReport } from "../model/architecture.js";
import { abridged } from "../model/wording.js";
import { htmlReport } from "./document.js";
import { draw } from "./drawing.js";
import type { ArchitectureData } from "./report-data.js";
import { architectureReservations } from "./reservations.js";

/** The report's architecture part, on its own. */
export function renderArchitectureReport(report: IntentReport): string {
  const { ok, gateFailures, optOuts, warnings, concerns } = report;
  const reservations = architectureReservations(report);
  const names = concerns.map(({ name }) => name);
  return htmlReport({
    gate: { name: "Intent check", ok, gateFailures, optOuts, warnings, reservations },
    subject: abridged(names, 2),
    architecture: withDrawing(report),
  });
}

export function withDrawing(report: IntentReport): ArchitectureData {
  return { ...report, drawing: report.graph && draw(report.graph) };
}
