import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../model/diagnostic.js";
import { reportFlag, reportFormats } from "../../model/results.js";
import { outline, read, sampleOutline, samples } from "./formats.fixture.js";
import { detectFormat } from "./formats.js";

/** The reading, or nothing for a clean refusal. Any other error fails the test. */
async function attempt(format, text) {
  try {
    return await read(format, text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

describe.each(reportFormats)("a %s report", (format) => {
  const sample = samples[format];

  it("gives the same names, suites and statuses as every other format", async () => {
    expect(await outline(format, sample)).toEqual(sampleOutline);
  });

  it("is recognised, and under any other flag is pointed to its own", async () => {
    expect(await detectFormat(sample)).toBe(format);
    for (const other of reportFormats.filter((each) => each !== format)) {
      await expect(read(other, sample)).rejects.toThrow(`Pass it with ${reportFlag(format)},`);
    }
  });

  it("is refused when it is empty or is no report", async () => {
    await expect(read(format, " \n")).rejects.toThrow("is empty");
    for (const text of ["hello", "null", "{}", "<html></html>"])
      await expect(read(format, text)).rejects.toThrow(InputError);
  });

  it("never reads as a whole run when it is cut off, wherever that is", async () => {
    for (let length = 1; length < sample.trimEnd().length; length++) {
      const reading = await attempt(format, sample.slice(0, length));
      expect(reading === undefined || reading.runErrors.length > 0, sample.slice(0, length)).toBe(true);
    }
  });

  it("is read or refused, and nothing else, whatever is done to it", async () => {
    const tokens = sample.match(/"[^"\n]*"|\w+|\s+|./gsu);
    const hostile = [
      "",
      "null",
      "7",
      "[]",
      "{}",
      '""',
      "__proto__",
      '"constructor"',
      "\0",
      "\r",
      "\u2028",
      "&#x110000;",
    ];
    const markup = [
      "<!--",
      "<![CDATA[",
      "<!DOCTYPE a [",
      "<?",
      "<a>",
      "    ",
      "---\n",
      "Bail out!\n",
      "1..0\n",
      " {\n",
    ];
    const edit = fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom(...tokens, ...hostile, ...markup));
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const mutant = edits.reduce((all, [index, token]) => all.with(index, token), tokens).join("");
      for (const { name, status, message = "" } of (await attempt(format, mutant))?.results ?? []) {
        expect([typeof name, typeof message]).toEqual(["string", "string"]);
        expect(["pass", "fail", "skip"]).toContain(status);
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 400 });
  });
});

describe("the nesting limit", () => {
  const nested = {
    results: (depth) => `{"results":[],"extra":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`,
    cucumber: (depth) => `{"meta":{"a":${"[".repeat(depth - 2)}${"]".repeat(depth - 2)}}}\n{"testRunFinished":{}}`,
    junit: (depth) => `${"<testsuite>".repeat(depth)}${"</testsuite>".repeat(depth)}`,
    tap: (depth) => `1..1\n${"    ".repeat(depth)}ok 1\n`,
  };

  it.each(Object.keys(nested))("lets 100 levels of %s through, and refuses more", async (format) => {
    await expect(read(format, nested[format](100))).resolves.toHaveProperty("results");
    await expect(read(format, nested[format](101))).rejects.toThrow("deeper than the limit of 100");
    await expect(read(format, nested[format](20_000))).rejects.toThrow("deeper than the limit of 100");
  });

  it("does not count brackets in a title", async () => {
    const name = `\\"${"[".repeat(200)}`;
    expect(await outline("results", { results: [{ name, status: "pass" }] })).toEqual([`pass /${name}`]);
  });
});
