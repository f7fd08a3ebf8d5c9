import { createHash } from "node:crypto";
import { bundledText } from "../host/package.js";
import type { IntentReport } from "../model/architecture.js";
import { abridged } from "../model/wording.js";
import { xmlText } from "../output/markup.js";
import { linesOf } from "../output/text.js";
import { dataElementId, type ReportData } from "./report-data.js";

/** `page/`, as the build bundles it. */
export interface PageAssets {
  readonly script: string;
  readonly style: string;
}

/** One file that needs no server. Its policy lets it run its own script and fetch nothing. */
export function htmlReport(data: ReportData, { script, style }: PageAssets): string {
  const { name, ok, gateFailures } = data.gate;
  const answer = `${name} ${ok ? "passed" : "failed"}`;
  const scriptHash = createHash("sha256").update(script).digest("base64");
  return linesOf([
    "<!doctype html>",
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">`,
    `<title>${xmlText(`${answer} · ${data.subject}`)}</title>`,
    `<style>${style}</style>`,
    "<body>",
    `<noscript><h1>${xmlText(answer)}</h1>${gateFailures.map((reason) => `<p>${xmlText(reason)}</p>`).join("")}<p>The rest of this report needs JavaScript.</p></noscript>`,
    // With no `<` in it, no title or message can end the element.
    `<script type="application/json" id="${dataElementId}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`,
    `<script>${script}</script>`,
    "</html>",
  ]);
}

/** The script and style sheet of the HTML report, which the build bundles for the browser. */
export function readReportPage(): { script: string; style: string } {
  return { script: bundledText("report-page.js"), style: bundledText("report-page.css") };
}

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
