import { createHash } from "node:crypto";
import { bundledText } from "../host/package.js";
import { abridged } from "../model/wording.js";
import { xmlText } from "../output/markup.js";
import { linesOf } from "../output/text.js";
import { dataElementId, headline, type ReportData } from "./report-data.js";

/** One file that needs no server. Its policy lets it run its own script and fetch nothing. */
export function htmlReport(data: ReportData): string {
  // The build bundles `page/` into these two.
  const [script, style] = [bundledText("report-page.js"), bundledText("report-page.css")];
  const { gateFailures, optOuts, reservations } = data.gate;
  const answer = headline(data.gate);
  const sentences = [
    ...gateFailures,
    ...reservations.map(({ text, ids }) => (ids ? `${text}: ${abridged(ids)}.` : text)),
    ...optOuts,
  ];
  const scriptHash = createHash("sha256").update(script).digest("base64");
  return linesOf([
    "<!doctype html>",
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">`,
    `<title>${xmlText(`${answer} · ${data.subject}`)}</title>`,
    `<style>${style}</style>`,
    "<body>",
    `<noscript><h1>${xmlText(answer)}</h1>${sentences.map((text) => `<p>${xmlText(text)}</p>`).join("")}<p>The rest of this report needs JavaScript.</p></noscript>`,
    // With no `<` in it, no title or message can end the element.
    `<script type="application/json" id="${dataElementId}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`,
    `<script>${script}</script>`,
    "</html>",
  ]);
}
