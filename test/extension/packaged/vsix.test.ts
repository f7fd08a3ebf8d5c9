import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { version } from "../../../src/host/package.js";
import { Editor } from "../../support/editor.js";
import { example, repository, sandbox } from "../../support/sandbox.js";

const { unzipSync } = createRequire(join(repository, "editor/package.json"))("fflate");
const packed = unzipSync(readFileSync(join(repository, `throughline-${version}.vsix`)));

/** The extension as VS Code installs it, far from any `node_modules`. */
const installed = () => sandbox(packed).in("extension");

async function editorOn(name) {
  const editor = new Editor(example(name).remove("node_modules"), [installed().path("dist/server.js")]);
  onTestFinished(() => editor.server.kill());
  return editor.start();
}

test("the package holds every file that its manifest names, and the licences of what it bundles", () => {
  const extension = installed();
  const manifest = extension.readJson("package.json");
  const named = [...new Set(JSON.stringify(manifest).match(/(?<=")\.\/[^"]+/g))];
  expect(named).toHaveLength(7);
  expect(named.filter((path) => !extension.exists(path))).toEqual([]);
  expect(manifest.version).toBe(version);
  expect(Object.keys(packed).filter((path) => path.includes("node_modules"))).toEqual([]);
  for (const name of ["langium", "vscode-languageclient", "@ts-morph/common", "tree-sitter-rust", "TypeScript"]) {
    expect(extension.read("THIRD-PARTY-NOTICES.txt")).toMatch(new RegExp(`^${name}[ ,]`, "m"));
  }
});

test("its server reports a fault in a model, and a violation in TypeScript with the reason", async () => {
  const editor = await editorOn("shop");
  await editor.show("model.ddd", editor.text("model.ddd").replace("parent BR-001", "parent BR-002"));
  await editor.diagnostics("model.ddd", "unresolved-reference");

  await editor.save("src/services/refund.ts", 'export const refund = () => fetch("/refunds");\n');
  const [violation] = await editor.diagnostics("src/services/refund.ts", "misplaced-code");
  expect(violation.message).toContain("Gateways fail independently of us.");
  expect([await editor.stop(), editor.faults]).toEqual([0, []]);
});

test("its type checker has the standard library", async () => {
  const editor = await editorOn("shop");
  await editor.show(
    "intent/extra.intent",
    'concern Extra { constraint c { services must_not reference Order.cancel } decided because { "Only staff may." } }',
  );
  await editor.save(
    "src/services/sweep.ts",
    `import type { Order } from "../domain/order.js";
    export const sweep = (orders: Map<string, Order>) => orders.forEach((order) => order.cancel());`,
  );
  const [violation] = await editor.diagnostics("src/services/sweep.ts", "forbidden-reference");
  expect(violation.range.start.line).toBe(1);
});

test.each([
  ["py", "import stripe"],
  ["go", 'package services\nimport "stripe"\n'],
  ["java", "import stripe.Client;"],
])("its server reads a .%s file", async (extension, text) => {
  const editor = await editorOn("shop");
  await editor.show(
    "intent/extra.intent",
    'concern Extra { constraint c { services must_not depend_on package "stripe" } }',
  );
  await editor.save(`src/services/pay.${extension}`, text);
  const [violation] = await editor.diagnostics(`src/services/pay.${extension}`, "forbidden-dependency");
  expect(violation.message).toContain("stripe");
});

test("its server reads Rust", async () => {
  const editor = await editorOn("ledger");
  const path = "src/services/teller.rs";
  await editor.save(path, `${editor.text(path)}\nuse crate::commands;\n`);
  const [violation] = await editor.diagnostics(path, "layer-violation");
  expect(violation.message).toContain("commands");
});
