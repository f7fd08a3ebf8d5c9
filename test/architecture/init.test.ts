import { expect, test } from "vitest";
import { checkIntent } from "../../src/architecture/check.js";
import { draftConcern } from "../../src/architecture/draft.js";
import { sandbox } from "../support/sandbox.js";
import { places } from "./project.js";

test("the draft has the code's order and notes its tangle; it passes, bites, and is never overwritten", async () => {
  const code = sandbox({
    "package.json": {},
    "src/main.ts": 'import "./a/x";',
    "src/a/x.ts": 'import "../b/x";',
    "src/b/x.ts": 'import "../a/x";\nimport "../base";',
    "src/base.ts": "",
  });
  expect(code.intent("init").stdout).toContain("Wrote intent/layers.intent: 4 modules in 3 layers.");
  const draft = code.read("intent/layers.intent");
  expect(draft).toContain(`
    layer level_3 { [main] }
    // A tangle: a, b depend on each other, so they share a layer.
    layer level_2 { [a, b] }
    layer level_1 { [base] }
`);
  expect((await checkIntent({ cwd: code.root })).ok).toBe(true);

  code.write({ "src/base.ts": 'import "./main";' });
  expect(places(await checkIntent({ cwd: code.root }))).toEqual(["base.ts:1 layer-violation"]);
  expect(code.intent("init").status).toBe(2);
  expect(code.read("intent/layers.intent")).toBe(draft);
});

test("the draft passes whatever the folders are called, beside a concern of the same name", async () => {
  const names = [
    "level_1",
    "package",
    "optional",
    "except",
    "my folder",
    "[id]",
    "{a,b}",
    "v1.2",
    "2024",
    "données",
    "__proto__",
  ];
  const code = sandbox({
    "package.json": {},
    "intent/mine.intent": "concern Layers {}",
    "src/app.ts": 'import "./app.config";',
    "src/app.config.ts": "",
    "src/package.ts": 'import "./app";',
    ...Object.fromEntries(names.map((name) => [`src/${name}/x.ts`, ""])),
  });
  await draftConcern({ cwd: code.root });
  expect(await checkIntent({ cwd: code.root })).toMatchObject({ ok: true, summary: { concerns: 2 } });
});

test("a codebase with one top folder is drafted from inside it", async () => {
  const code = sandbox({
    "package.json": {},
    "src/app/ui.ts": 'import "./db";',
    "src/app/db.ts": "",
    "src/app.ts": 'import "./app/ui";',
  });
  const { layers } = await draftConcern({ cwd: code.root });
  expect(layers.map(({ modules }) => modules)).toEqual([['"app.ts"'], ["app.ui"], ["app.db"]]);
});
