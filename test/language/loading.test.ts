import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fullIntent, fullModel } from "../../src/language/language.fixture.js";
import { loadIntent, readModel } from "../../src/language/load.js";
import { openProject } from "../../src/project/project.js";
import { sandbox, savedForms } from "../support/sandbox.js";

const story = (id, rest = "") => `requirement ${id} ${rest} { type: UserStory title: "t" }\n`;
const open = (files) => openProject({ cwd: sandbox(files).root });

describe("imports", () => {
  test("are relative to their file and transitive, and each file loads once", async () => {
    const project = await open({
      "model.ddd": `import "./parts/a.ddd"; import "parts\\\\b.ddd" import "link.ddd" ${story("M")}`,
      "parts/a.ddd": `import "./b.ddd" ${story("A", "parent M")}`,
      "parts/b.ddd": `import "../model.ddd" ${story("B")}`,
    });
    symlinkSync("parts/a.ddd", project.path("link.ddd"));
    const { model } = await project.model("model.ddd");
    expect(model.files).toEqual(["model.ddd", "parts/a.ddd", "parts/b.ddd"]);
    expect(model.requirements.map(({ id }) => id)).toEqual(["M", "A", "B"]);
  });

  test("that are missing are named with a suggestion, without the errors that follow from them", async () => {
    const project = await open({
      "model.ddd": `import "./billing"\n${story("A", "parent B")}`,
      "billing.ddd": story("B"),
    });
    expect((await readModel(project, "model.ddd")).diagnostics).toMatchObject([
      {
        code: "missing-import",
        message: expect.stringContaining('Did you mean "./billing.ddd"?'),
        sourceLine: 'import "./billing"',
      },
    ]);
  });

  test("may form a long chain", async () => {
    const chain = Array.from({ length: 2000 }, (_, at) => [
      `${at}.ddd`,
      `import "${(at + 1) % 2000}.ddd" ${story(`R-${at}`)}`,
    ]);
    const { model } = await (await open(Object.fromEntries(chain))).model("0.ddd");
    expect(model.requirements).toHaveLength(2000);
  });
});

test.each(Object.keys(savedForms("")))("both languages read the same when saved as %s", async (form) => {
  const load = async (save) => {
    const project = await open({
      "model.ddd": save(fullModel),
      "a.intent": save(fullIntent.replace(/apply Retry.*/, "")),
    });
    return [await project.model("model.ddd"), await loadIntent(project, "a.intent")];
  };
  expect(await load((text) => savedForms(text)[form])).toEqual(await load((text) => text));
});

test.each([
  ["is missing", {}, "unreadable-file"],
  ["has no .intent file", { "intent/README.md": "" }, "no-concerns"],
  ["has only comments", { "intent/a.intent": "// soon" }, "no-concerns"],
  [
    "declares a concern twice",
    { "intent/a.intent": "concern A {}", "intent/deep/b.intent": "concern A {}" },
    "duplicate-name",
  ],
])("an intent folder that %s is refused", async (_, files, code) => {
  await expect(loadIntent(await open(files), "intent")).rejects.toMatchObject({ diagnostics: [{ code }] });
});

test("a syntax error is one sentence with its place and source line, and exit 2", () => {
  const project = sandbox({ "intent/a.intent": "concern A {\n  constraint c { a must_not depend b }\n}\n" });
  expect(project.intent("rationale")).toEqual({
    status: 2,
    stdout: "",
    stderr: [
      'intent/a.intent:2:29: error: Expected "depend_on" or "reference", but found "depend". [syntax-error]',
      "  2 |   constraint c { a must_not depend b }",
      "    |                             ^^^^^^\n",
    ].join("\n"),
  });
});

test("the letter case of an extension does not matter", async () => {
  const project = await open({
    "M.DDD": story("A"),
    "intent/a.Intent": "concern A {}",
    "intent/b.intent": "concern B {}",
  });
  expect((await project.model()).model.requirements).toHaveLength(1);
  expect((await project.concerns()).intent.concerns.map(({ name }) => name)).toEqual(["A", "B"]);
});

test("a concern or a sub-folder that cannot be read is refused", async () => {
  const project = await open({ "intent/a.intent": "concern A {}" });
  symlinkSync("gone", project.path("intent/deep"));
  await expect(project.concerns()).rejects.toMatchObject({
    diagnostics: [{ code: "unreadable-file", location: { file: "intent/deep" } }],
  });
});

test("the cache gives what a fresh read does, and follows every file", async () => {
  const folder = sandbox({ "model.ddd": fullModel, "intent/a.intent": fullIntent.replace(/apply Retry.*/, "") });
  const read = async (cache) => {
    const project = await openProject({ cwd: folder.root, cache });
    return [(await project.model("model.ddd")).model, (await project.concerns()).intent];
  };
  const fresh = await read(false);
  expect(folder.exists(".loom")).toBe(false);
  await read(true);
  expect([folder.exists(".loom/cache/model"), folder.exists(".loom/cache/concerns")]).toEqual([true, true]);
  expect(await read(true)).toEqual(fresh);
  for (const id of ["A", "B"]) {
    folder.write({ "model.ddd": 'import "b.ddd"', "b.ddd": story(id), "intent/b.intent": `concern ${id} {}` });
    const [model, intent] = await read(true);
    expect([model.requirements[0].id, intent.concerns.at(-1).name]).toEqual([id, id]);
  }
});
