import { InputError } from "../../model/diagnostic.js";
import type { ReportFormat } from "../../model/results.js";
import { formatOfDocument, parseDocument } from "./json-document.js";

const xmlFormats: ReadonlyMap<string | undefined, ReportFormat> = new Map([
  ["testsuites", "junit"],
  ["testsuite", "junit"],
  ["TestRun", "trx"],
]);

/** The format that a report's text shows, whatever it was said to be. */
export function detectFormat(text: string): ReportFormat | undefined {
  if (isXml(text)) return xmlFormats.get(rootTag(text));
  if (isCucumberMessages(text)) return "cucumber";
  try {
    return formatOfDocument(parseDocument(text, "").value);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return isTap(text) ? "tap" : undefined;
  }
}

export function isXml(text: string): boolean {
  return text.trimStart().startsWith("<");
}

export function isCucumberMessages(text: string): boolean {
  return /^\s*\{\s*"(meta|source|gherkinDocument|pickle|parseError|testRunStarted)"\s*:\s*\{/.test(text);
}

export function isTap(text: string): boolean {
  return !isXml(text) && /^(TAP version \d+\s*$|\d+\.\.\d+(\s|$)|(not )?ok( |\r?$)|Bail out!)/m.test(text);
}

function rootTag(text: string): string | undefined {
  for (const [, tag] of text.matchAll(/<!--.*?(?:-->|$)|<(?:[\w.-]+:)?([\w.-]+)/gs)) if (tag) return tag;
  return undefined;
}
