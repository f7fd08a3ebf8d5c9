import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { DddLanguageMetaData, IntentLanguageMetaData } from "../../../generated/langium/module.js";
import { ddd, fullIntent, fullModel, intent, meaning, services } from "../language.fixture.js";
import { createServices } from "../module.js";

describe.each([
  { language: "ddd", text: fullModel, analyse: ddd, metaData: DddLanguageMetaData },
  { language: "intent", text: fullIntent, analyse: intent, metaData: IntentLanguageMetaData },
])("the $language language", ({ language, text, analyse, metaData }) => {
  test("has no ambiguity for Langium's development mode to log", () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    const { parser } = createServices({
      [language]: { LanguageMetaData: () => ({ ...metaData, mode: "development" }) },
    })[language];
    expect(parser.LangiumParser.parse(text).parserErrors).toEqual([]);
    expect(log.mock.calls).toEqual([]);
    log.mockRestore();
  });

  test.each([
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["tabs", text.replace(/^ +/gm, "\t")],
    ["no-break spaces", text.replace(/^ +/gm, "\u00a0")],
    ["no newlines", text.replace(/\/\/.*/g, "").replaceAll("\n", " ")],
  ])("means the same with %s", async (_, variant) => {
    expect(meaning((await analyse(variant)).model)).toEqual(meaning((await analyse(text)).model));
  });

  const { Lexer, LangiumParser } = services[language].parser;

  test("stops recovering from errors once it is plain that the file is something else", () => {
    const junk = { ddd: "requirement A { , : } ", intent: "concern A { scope , apply } " }[language];
    expect(Lexer.scan(`${junk}\n`.repeat(500)).mistakes.length).toBeLessThan(60);
  });

  const pieces = Lexer.scan(text).tokens.map(({ image }) => image);
  const piece = fc.oneof(
    fc.constantFrom(...pieces),
    fc.constantFrom(..."\"`'\\{}[]()*/\n\0“é😀"),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(pieces.length), fc.nat(4), fc.array(piece, { maxLength: 3 })), {
    maxLength: 4,
  });
  const damaged = fc.oneof(
    edits.map((all) => all.reduce((now, [at, cut, added]) => now.toSpliced(at, cut, ...added), pieces).join(" ")),
    fc.nat(text.length).map((length) => text.slice(0, length)),
    fc.array(piece, { maxLength: 30 }).map((soup) => soup.join(" ")),
  );

  test("answers any damaged text with a model and located, fully worded diagnostics", async () => {
    const holds = fc.asyncProperty(damaged, async (input) => {
      for (const { message, location } of (await analyse(input)).diagnostics) {
        expect(message).not.toMatch(/undefined|NaN|\[object|\n/);
        expect(location.line * location.column).toBeGreaterThan(0);
      }
      // Messages come from following the grammar, and what it lets through the parser must take.
      expect(LangiumParser.parse(input).parserErrors).toEqual([]);
    });
    await fc.assert(holds, { seed: 11, numRuns: 300 });
  });
});
