import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { extractText } from "unpdf";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { chromiumOnPath } from "./chromium.js";

/** Starts Chromium for this file. Returns what opens a report from disk, and fails the test on any error or request. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: chromiumOnPath(), args: ["--disable-quic"] });
  });
  afterAll(() => browser?.close());

  return async (path, options = {}, address = "") => {
    const page = await browser.newPage(options);
    const url = pathToFileURL(path).href;
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => trouble.push(message.text()));
    page.on("request", (request) => request.url() === url || trouble.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url + address);
    return page;
  };
}

/** The text of the page as a PDF, without the white space that line breaks would put anywhere. */
export async function printed(page) {
  const { text } = await extractText(new Uint8Array(await page.pdf({ format: "A4" })), { mergePages: true });
  return text.normalize("NFKC").replace(/\s/g, "");
}
