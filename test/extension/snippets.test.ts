import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Files } from "../../src/host/files.js";
import { buildConcerns, buildModel } from "../../src/language/build.js";
import { repository, sandbox } from "../support/sandbox.js";

const read = (path) => JSON.parse(readFileSync(join(repository, "editor", path), "utf8"));

/** Each snippet by its prefix, as it stands when the user accepts every default and types a title. */
function accepted(language, choice = 0) {
  const texts = Object.values(read(`snippets/${language}.json`)).map(({ prefix, body }) => {
    const defaults = new Map();
    const text = body
      .join("\n")
      .replace(/\$(\d)|\$\{(\d)(?::([^}]*)|\|([^|]*)\|)\}/g, (_, again, stop, given, choices) => {
        const options = choices?.split(",") ?? [given];
        if (stop) defaults.set(stop, options[choice % options.length]);
        return defaults.get(stop ?? again) ?? "Typed";
      });
    return [prefix, text];
  });
  return Object.fromEntries(texts);
}

test.each([0, 1, 2, 3])("the .ddd snippets make a model with nothing wrong in it, with choice %i", async (choice) => {
  const { scenario, spec, command, proof, ...declarations } = accepted("ddd", choice);
  const { root } = sandbox({
    "model.ddd": `${Object.values(declarations).join("\n")}
      requirement R { type: UserStory title: "R" ${proof} }
      testCase T verifies R { evidence { ${scenario} ${spec} ${command} } }`,
  });
  const { model, diagnostics } = await buildModel(new Files(root), "model.ddd");
  expect(diagnostics).toEqual([]);
  expect(model.testCases.flatMap(({ evidence }) => evidence)).toHaveLength(4);
});

test.each([0, 1, 2, 3, 4, 5, 6])(
  "the .intent snippets make concerns with nothing wrong in them, with choice %i",
  async (choice) => {
    const { concern, pattern, ...items } = accepted("intent", choice);
    const { root } = sandbox({
      "a.intent": `${concern} ${pattern} concern Rest { ${Object.values(items).join("\n")} decided because { "R" } }`,
    });
    const { model, diagnostics } = await buildConcerns(new Files(root), ["a.intent"]);
    expect(diagnostics).toEqual([]);
    expect(model.concerns).toHaveLength(2);
  },
);

test("the editor takes a hyphenated id as one word", () => {
  const { pattern, flags } = read("language-configuration.json").wordPattern;
  expect("parent REQ-Größe-007, a.b".match(new RegExp(pattern, `${flags}g`))).toEqual([
    "parent",
    "REQ-Größe-007",
    "a",
    "b",
  ]);
});
