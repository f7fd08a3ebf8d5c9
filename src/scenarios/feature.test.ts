import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../model/diagnostic.js";
import { parseFeature } from "./feature.js";

const french = `# language: fr
Fonctionnalité: Panier
  Contexte:
    Soit un panier
  Scénario: payer
    Quand je paie
      """
      Scénario: du texte
      """
  Règle: livraison
    @lent @id:livrer
    Plan du scénario: livrer <n>
      Quand je livre <n>
      Exemples:
        | n |
        | 1 |
        | 2 |
`;

describe("a feature", () => {
  it("has one key for each scenario and outline, in rules too and in any language", () => {
    expect(parseFeature(french, "f").scenarios).toMatchObject([
      { name: "payer", key: "payer", title: "payer", location: { line: 5 } },
      { name: "livrer <n>", key: "livrer", title: "@id:livrer", location: { line: 12 } },
    ]);
  });

  it("names the rows of an outline as Cucumber does, whatever its columns are called", () => {
    const [{ rows }] = parseFeature("Feature: F\nScenario: a <b (>\nExamples:\n| b ( |\n| $& |", "f").scenarios;
    expect(rows).toEqual([
      { name: "a <b (>", line: 2 },
      { name: "a $&", line: 5 },
    ]);
  });

  it.each([
    ["", "no scenarios"],
    ["feature: Cart", /f:1:1: .*must begin with "Feature:"/],
    ["# language: xx\nFeature: Cart", "language not supported: xx"],
    ["# language: constructor\nFeature: Cart", "language not supported"],
    ["Feature: Cart\nScenario: a\nWhen b\nthen c", /f:4:1: .*"then c" is not a step/],
    ['Feature: Cart\nScenario: a\nWhen b\n"""', "ends in the middle"],
    ["Feature: Cart\n@id:a\nScenario: b\n@id:a\nScenario: c", /f:5:1: .*line 3 also has the key "@id:a"/],
    ["Feature: Cart\nScenario: é\nScenario: e\u0301", "also has the key"],
  ])("is refused for %j", (text, message) => {
    expect(() => parseFeature(text, "f")).toThrow(message);
  });

  it.each(["scenario", "Scenaro", "Scenario "])("warns of the heading %j, which Gherkin takes for prose", (heading) => {
    const { warnings } = parseFeature(`Feature: Cart\n  Note: prose\n  ${heading}: a\n  Scenario: b\n`, "f");
    expect(warnings).toMatchObject([{ code: "scenario-read-as-text", location: { line: 3 } }]);
  });

  it.each([
    "Feature: Cart\n  Scenario: a\n  Scenario b\n",
    "Feature: Cart\n\n  Scenario b\n    Given c\n  Scenario: a\n",
    "Feature: Cart\n  Scenario: a\n  Scenario Outline b: c\n",
    "# language: fr\nFonctionnalité: Panier\n  Scénario b\n    Quand je paie\n  Scénario: a\n",
  ])("is refused when a heading has no colon: %j", (text) => {
    expect(() => parseFeature(text, "f")).toThrow(/f:3: With no colon after "Sc/);
  });

  it.each([
    ["Feature: Cart\n  Example of a basket that is paid.\n  * first\n  Scenario: a\n", []],
    ["Feature: Cart\n  Scenario: a\n    Scenario planning is hard.\n    Given b\n", []],
    ["Feature: Cart\n  Scenario planning is hard.\n  Scenario: a\n", ["warning"]],
  ])("is not refused for prose that begins with a keyword: %j", (text, severities) => {
    expect(parseFeature(text, "f").warnings.map(({ severity }) => severity)).toEqual(severities);
  });

  it("reads the same with a carriage return alone at the end of each line", () => {
    expect(parseFeature(french.replaceAll("\n", "\r"), "f")).toEqual(parseFeature(french, "f"));
  });

  it("is read or refused, and nothing else, whatever is done to it", () => {
    const tokens = french.match(/[\p{L}]+|\s+|./gsu);
    const edit = fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom(...tokens, "", "constructor", "(", "\\", "$&"));
    const property = fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const mutant = edits.reduce((all, [index, token]) => all.with(index, token), tokens).join("");
      try {
        return parseFeature(mutant, "f").scenarios.length > 0;
      } catch (error) {
        return error instanceof InputError;
      }
    });
    fc.assert(property, { seed: 5, numRuns: 1000 });
  });
});
