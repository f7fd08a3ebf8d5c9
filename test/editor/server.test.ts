import { rmSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { CompletionItemKind, SymbolKind } from "vscode-languageserver";
import { fullIntent, fullModel } from "../../src/language/language.fixture.js";
import { Editor } from "../support/editor.js";
import { Sandbox } from "../support/sandbox.js";

const model = `import "./more.ddd"
requirement US-1 {
  type: UserStory
  title: "A customer can *pay*"
}
testCase TC-1 verifies US-1 {
  covers [ code "src/payments/stripe.ts#StripeClient.charge", Sales.Order ]
  evidence {
    scenario "Pay by card" in "pay.feature"
    concern Payments
  }
}
context Sales { aggregate Order { operation pay() {} } }
system Shop { deployable api { platform: node } }
`;
const more = `requirement AC-1 parent US-1 { type: AcceptanceCriteria  title: "Declined" }\n`;
const payments = `concern Payments {
    use Layers.core
    scope gateways { [*Client] }
    constraint isolation {
        services must_not depend_on gateways
        core must_not depend_on payments
    }
    apply Bulkhead(limit: 2) to StripeClient.charge { refines "Pool.tla" }
    decided because { "Gateways fail independently of us." }
}
`;
const layers = "concern Layers {\n    layer core { [domain] }\n    scope edge { [payments] }\n}\n";
const clean = "export const refund = 1;\n";
const offending = 'import { StripeClient } from "../payments/stripe.js";\nexport const refund = new StripeClient();\n';
const files = {
  "package.json": {},
  "model.ddd": model,
  "more.ddd": more,
  "pay.feature": "Feature: Paying\n  Scenario: Pay by card\n    Given a card\n",
  "Pool.tla": "",
  "intent/payments.intent": payments,
  "intent/layers.intent": layers,
  "src/payments/stripe.ts": "export class StripeClient {\n  charge() {}\n}\n",
  "src/services/refund.ts": clean,
  "src/domain/order.ts": "export class Order {}\n",
};

const project = new Sandbox().write(files);
const editor = new Editor(project);

beforeAll(async () => {
  await editor.start();
});
afterEach(async () => {
  project.write(files);
  await editor.closeAll();
  expect(editor.faults).toEqual([]);
});
afterAll(async () => {
  expect(await editor.stop()).toBe(0);
  rmSync(project.root, { recursive: true });
});

describe("diagnostics", () => {
  test("in a model are those of the command line, and clear when mended", async () => {
    await editor.save("model.ddd", model.replace("verifies US-1", "verifies US-2"));
    const [{ message, range }] = await editor.diagnostics("model.ddd", "unresolved-reference");
    expect(project.ddd("validate", "model.ddd").stderr).toContain(
      `model.ddd:6:${range.start.character + 1}: error: ${message}`,
    );
    await editor.show("model.ddd", model);
    await editor.diagnostics("model.ddd");
  });

  test("in a concern appear and clear", async () => {
    await editor.show("intent/payments.intent", payments.replace("limit: 2", "limit: 2s"));
    await editor.diagnostics("intent/payments.intent", "ill-typed-parameter");
    await editor.show("intent/payments.intent", payments);
    await editor.diagnostics("intent/payments.intent");
  });

  test("see an imported file as part of the model that imports it, and reach files that are not open", async () => {
    await editor.show("more.ddd");
    await editor.diagnostics("more.ddd");
    await editor.show("model.ddd", model.replaceAll("US-1", "US-9"));
    await editor.diagnostics("more.ddd", "unresolved-reference");
    await editor.show("intent/layers.intent", layers.replace("core", "heart"));
    await editor.diagnostics("intent/payments.intent", "unresolved-reference");
    await editor.closeAll();
    await editor.diagnostics("intent/payments.intent");
  });

  test("include what a model names outside itself, and a selector that matches nothing", async () => {
    await editor.show("model.ddd", model.replace(".charge", ".chrage"));
    await editor.diagnostics("model.ddd", "unknown-code-symbol");
    await editor.show("intent/payments.intent", payments.replace("services must", "servises must"));
    await editor.diagnostics("intent/payments.intent", "empty-selector");
  });

  test("mark a requirement that is suspect, even before the edit is saved", async () => {
    project.ddd("approve", "US-1", "--model", "model.ddd");
    onTestFinished(() => void project.remove(".verification"));
    await editor.show("model.ddd", model.replace("can *pay*", "cannot pay"));
    await editor.diagnostics("model.ddd", "suspect-requirement");
    await editor.show("model.ddd", model);
    await editor.diagnostics("model.ddd");
  });

  test("drop that mark once it is approved again, though the editor watches no files", async () => {
    project.ddd("approve", "US-1", "--model", "model.ddd");
    onTestFinished(() => void project.remove(".verification"));
    await editor.save("model.ddd", model.replace("can *pay*", "cannot pay"));
    await editor.diagnostics("model.ddd", "suspect-requirement");
    project.ddd("approve", "US-1", "--model", "model.ddd");
    await editor.diagnostics("model.ddd");
  });

  test("reach past the first syntax error", async () => {
    await editor.show("typo.ddd", "requirement A { type UseCase }\n\nrequirement B { type: UseCase title: }");
    const found = await editor.diagnostics("typo.ddd", "syntax-error", "syntax-error");
    expect(found.map(({ range }) => range.start.line)).toEqual([0, 2]);
  });

  test("run none of the commands that a model names", async () => {
    const gated = `requirement B { type: UseCase title: "t" status: Done proof { gates [ "test:touch ran" ] } }`;
    const commanding = model.replace("concern Payments", 'command "touch ran"  concern Gone');
    await editor.save("model.ddd", `${commanding}${gated}`);
    await editor.diagnostics("model.ddd", "unknown-concern-evidence");
    expect(project.exists("ran")).toBe(false);
  });

  test("name a broken configuration, and go on without it", async () => {
    project.write({ "verification.config.json": { modle: "model.ddd" } });
    await editor.show("model.ddd", `${model}requirement B { type: UseCase }`);
    await editor.diagnostics("verification.config.json", "unknown-key");
    await editor.diagnostics("model.ddd", "missing-property");
    project.remove("verification.config.json");
  });
});

describe("a violation", () => {
  test("shows in the source file on open, with the reason and a link to the rule", async () => {
    project.write({ "src/services/refund.ts": offending });
    await editor.show("src/services/refund.ts");
    const [found] = await editor.diagnostics("src/services/refund.ts", "forbidden-dependency");
    expect(found.range.start.line).toBe(0);
    expect(found.message).toContain("Decided because: Gateways fail independently of us.");
    expect(editor.places([found.relatedInformation[0].location])).toEqual(["intent/payments.intent:5"]);
    expect(found.codeDescription.href).toBe(`${editor.uri("intent/payments.intent")}#L5`);
  });

  test("comes and goes with each save, and with an unsaved change of the rule", async () => {
    await editor.show("src/services/refund.ts");
    await editor.diagnostics("src/services/refund.ts");
    await editor.save("src/services/refund.ts", offending);
    await editor.diagnostics("src/services/refund.ts", "forbidden-dependency");
    await editor.show("intent/payments.intent", payments.replace("services must_not depend_on gateways", ""));
    await editor.diagnostics("src/services/refund.ts");
    await editor.show("intent/payments.intent", payments);
    await editor.diagnostics("src/services/refund.ts", "forbidden-dependency");
    await editor.save("src/services/refund.ts", clean);
    await editor.diagnostics("src/services/refund.ts");
  });

  test("shows in a Rust file of another project in the same folder", async () => {
    project.write({
      "engine/Cargo.toml": '[package]\nname = "engine"\n',
      "engine/intent/a.intent": "concern A { constraint c { core must_not depend_on disk } }",
      "engine/src/lib.rs": "mod core;\nmod disk;\n",
      "engine/src/disk.rs": "pub struct Disk;\n",
      "engine/src/core.rs": "use crate::disk::Disk;\n",
    });
    await editor.show("engine/src/core.rs");
    await editor.diagnostics("engine/src/core.rs", "forbidden-dependency");
    project.remove("engine");
  });
});

describe("completion", () => {
  const inConcern = (item) => [
    "intent/payments.intent",
    payments.replace("    constraint", `    ${item}\n    constraint`),
  ];
  const quotedId = 'requirement "SYS.4" { type: UseCase title: "t" }';
  const inModel = (text) => ["model.ddd", `${text}\n${model}`];

  test.each([
    [inModel("▸"), ["requirement", "testCase", "import"], ["verifies"]],
    [inModel("testCase T verifies ▸"), ["US-1", "AC-1"], ["TC-1", "requirement"]],
    [inModel("requirement B parent U▸"), ["US-1", "AC-1"], ["B"]],
    [inModel(`${quotedId}\ntestCase T verifies US-1, ▸`), ['"SYS.4"', "AC-1"], ["SYS.4"]],
    [inModel(`${quotedId}\ntestCase T verifies "SYS.▸"`), ["SYS.4"], ['"SYS.4"', "TC-1"]],
    [inModel("requirement B { ▸ }"), ["type", "title", "proof"], ["covers"]],
    [inModel("requirement B { type: ▸ }"), ["UserStory"], ["Draft"]],
    [inModel('context C { test "t" verifies ▸ }'), ["TC-1"], ["US-1"]],
    [inModel('test e2e "t" against ▸'), ["api"], ["Order"]],
    [inModel("solution S for US-1 { entitles [ Sales.Order.▸ ] }"), ["pay"], ["code"]],
    [inModel("testCase T verifies US-1 { evidence { concern ▸ } }"), ["Payments", "Layers"], []],
    [inModel('testCase T verifies US-1 { covers [ code "src/▸" ] }'), ["payments", "domain"], ["src", "stripe.ts"]],
    [inModel('testCase T verifies US-1 { covers [ code "src/payments/stripe.ts#▸'), ["StripeClient"], ["Order"]],
    [inModel("ui Web { ▸ }"), [], ["requirement"]],
    [inModel("// ▸"), [], ["requirement"]],
    [inConcern("▸"), ["scope", "apply", "decided"], ["must_not"]],
    [inConcern("constraint k { ▸ }"), ["for", "allow", "because", "severity", "includeTests", "workspace"], ["until"]],
    [inConcern("constraint k { a must_be ▸ }"), ["accessed_through", "reachable", "named"], ["for"]],
    [inConcern('constraint k { for each gone in "*" {} for each part in "*" { ▸ } }'), ["part"], ["gone", "allow"]],
    [inConcern('constraint k { a must_not depend_on dependency "▸" }'), ["dev", "undeclared"], ["dynamic"]],
    [inConcern('constraint k { a must_not depend_on imported "d▸" }'), ["dynamic"], ["dev"]],
    [inConcern("use Layers.▸"), ["core", "edge"], ["gateways"]],
    [inConcern("constraint c { ▸"), ["gateways", "core", "services", "StripeClient", "only"], ["edge"]],
    [inConcern("constraint c { services ▸ }"), ["must_not", "occur_only_in"], ["services"]],
    [inConcern("scope s { [payments.▸] }"), ["stripe"], ["services"]],
    [inConcern("apply ▸"), ["CircuitBreaker", "Retry"], []],
    [inConcern("apply CircuitBreaker(threshold: 1, ▸"), ["timeout", "probe_limit"], ["threshold"]],
    [inConcern("apply Bulkhead(limit: 1) to StripeClient.▸"), ["charge"], []],
  ])("case %# offers what fits, and not what does not", async ([path, marked], offered, withheld) => {
    await editor.show(path, marked.replace("▸", ""));
    const labels = (await editor.askAt("completion", path, marked)).items.map(({ label }) => label);
    expect(labels, marked).toEqual(expect.arrayContaining(offered));
    expect(labels.filter((label) => withheld.includes(label))).toEqual([]);
  });
});

describe("navigation", () => {
  test.each([
    ["more.ddd", "parent U▸S-1", "model.ddd:2"],
    ["model.ddd", "Sales.Or▸der ]", "model.ddd:13"],
    ["model.ddd", "./mo▸re.ddd", "more.ddd:1"],
    ["model.ddd", "#Stripe▸Client", "src/payments/stripe.ts:2"],
    ["model.ddd", "pay.fea▸ture", "pay.feature:2"],
    ["model.ddd", "concern Pay▸ments", "intent/payments.intent:1"],
    ["intent/payments.intent", "co▸re must_not", "intent/layers.intent:2"],
    ["intent/payments.intent", "[*Cli▸ent]", "src/payments/stripe.ts:1"],
    ["intent/payments.intent", "ser▸vices", "src/services/refund.ts:1"],
    ["intent/payments.intent", "to StripeClient.cha▸rge", "src/payments/stripe.ts:2"],
    ["intent/payments.intent", "Po▸ol.tla", "Pool.tla:1"],
  ])("in %s, %s leads to %s", async (path, marked, place) => {
    expect(editor.places(await editor.askAt("definition", path, marked))).toEqual([place]);
  });

  test.each([
    ["model.ddd", "requirement U▸S-1", ["model.ddd:2", "model.ddd:6", "more.ddd:1"]],
    ["intent/payments.intent", "concern Pay▸ments", ["intent/payments.intent:1", "model.ddd:10"]],
    [
      "intent/layers.intent",
      "[pay▸ments]",
      ["src/payments/stripe.ts:1", "intent/layers.intent:3", "intent/payments.intent:6"],
    ],
  ])("in %s, %s has its references", async (path, marked, places) => {
    const found = await editor.askAt("references", path, marked, { context: { includeDeclaration: true } });
    expect(editor.places(found)).toEqual(places);
  });
});

describe("rename", () => {
  const rename = async (path, marked, newName) =>
    editor.edited(await editor.askAt("rename", path, marked, { newName }));

  test("changes an id, a scope and a concern in every file", async () => {
    expect(await rename("more.ddd", "US▸-1", "PAY-7")).toEqual({
      "model.ddd": model.replaceAll("US-1", "PAY-7"),
      "more.ddd": more.replace("US-1", "PAY-7"),
    });
    expect((await rename("more.ddd", "US▸-1", '"PAY.7"'))["more.ddd"]).toBe(more.replace("US-1", '"PAY.7"'));
    expect(await rename("intent/layers.intent", "co▸re", "heart")).toEqual({
      "intent/layers.intent": layers.replace("core", "heart"),
      "intent/payments.intent": payments.replaceAll("core", "heart"),
    });
    expect(await rename("model.ddd", "concern P▸ayments", "Billing")).toEqual({
      "intent/payments.intent": payments.replace("Payments", "Billing"),
      "model.ddd": model.replace("Payments", "Billing"),
    });
  });

  test("refuses a name that is invalid, taken, or would capture a module's", async () => {
    await expect(rename("model.ddd", "US▸-1", "a b")).rejects.toThrow("not a valid name");
    await expect(rename("model.ddd", "US▸-1", "TC-1")).rejects.toThrow("model.ddd:6");
    await expect(rename("intent/layers.intent", "co▸re", "services")).rejects.toThrow("intent/payments.intent:5");
    expect(await editor.askAt("prepareRename", "intent/payments.intent", "Bulk▸head")).toBeNull();
  });
});

describe("hover and lenses", () => {
  const hover = async (path, marked) => (await editor.askAt("hover", path, marked)).contents.value;

  test("show a selector's matches and a concern's reasons", async () => {
    expect(await hover("intent/payments.intent", "depend_on gate▸ways")).toContain(
      "- StripeClient (src/payments/stripe.ts:1:14)",
    );
    expect(await hover("model.ddd", "concern P▸ayments")).toContain("- Gateways fail independently of us.");
  });

  test("show a requirement's title, and its verdict as soon as there is one", async () => {
    expect(await hover("more.ddd", "US▸-1")).toMatch(/A customer can \\\*pay\\\*.*No verdict yet/s);
    expect(await editor.ask("codeLens", "model.ddd")).toEqual([]);
    project.write({
      "model.ddd": `requirement US-1 { type: UseCase title: "t" }\ntestCase TC-1 verifies US-1 { evidence { test "pays" } }`,
      "results.json": { version: 1, results: [{ name: "pays", status: "fail" }] },
    });
    await editor.show("model.ddd");
    expect(project.ddd("verify", "model.ddd", "--results", "results.json").status).toBe(1);
    await vi.waitFor(() => expect(editor.lensRefreshes).toBeGreaterThan(0), 30_000);
    expect(await editor.ask("codeLens", "model.ddd")).toMatchObject([
      { command: { title: "❌ FAILING · 0 of 1 passed" } },
    ]);
    expect(await hover("model.ddd", "US▸-1")).toMatch(/FAILING.*- TC-1: pays \(fail\)/s);
  });
});

test.each([
  ["the suggested name", "model.ddd", model, "verifies US-1", "verifies US-2", "unresolved-reference"],
  ["the suggested keyword", "model.ddd", model, "requirement", "requirment", "lost-declaration"],
  ["the suggested concern", "model.ddd", model, "Payments", "Paymnets", "unknown-concern-evidence"],
  ["the suggested source file", "model.ddd", model, "stripe.ts#", "strpe.ts#", "unknown-code-file"],
  ["the suggested symbol", "model.ddd", model, "Client.charge", "Client.chrage", "unknown-code-symbol"],
  ["the suggested feature file", "model.ddd", model, "pay.feature", "pya.feature", "missing-feature"],
  ["the suggested scenario", "model.ddd", model, "by card", "by crad", "unknown-scenario"],
  ["the suggested target", "intent/payments.intent", payments, "StripeClient", "StripeCleint", "missing-target"],
  ["a missing property", "model.ddd", model, "  type: UserStory\n", "", "missing-property"],
  ["the suggested module", "intent/payments.intent", payments, "services", "servises", "empty-selector"],
  ["a missing use", "intent/payments.intent", payments, "    use Layers.core\n", "", "empty-selector"],
])("a quick fix supplies %s", async (_, path, sound, right, wrong, code) => {
  await editor.show(path, sound.replace(right, wrong));
  const diagnostics = await editor.diagnostics(path, code);
  const [action] = await editor.ask("codeAction", path, { range: diagnostics[0].range, context: { diagnostics } });
  expect(editor.edited(action.edit)).toEqual({ [path]: sound });
  expect(action.diagnostics).toEqual(diagnostics);
});

test("the outline nests, and workspace symbols span both languages", async () => {
  const names = (symbols) =>
    symbols.map(({ name, children }) => (children.length > 0 ? [name, names(children)] : name));
  expect(names(await editor.ask("documentSymbol", "model.ddd"))).toEqual([
    "US-1",
    "TC-1",
    ["Sales", [["Order", ["pay"]]]],
    ["Shop", ["api"]],
  ]);
  const found = await editor.connection.sendRequest("workspace/symbol", { query: "pay" });
  expect(found.map(({ name }) => name).sort()).toEqual(["Payments", "pay"]);
});

test("blocks fold", async () => {
  const folds = await editor.ask("foldingRange", "model.ddd");
  expect(folds.map(({ startLine, endLine }) => `${startLine}-${endLine}`)).toEqual(["1-3", "5-10", "7-9"]);
});

test("semantic tokens tell a keyword from a name that is spelt like it", async () => {
  await editor.show("intent/new.intent", "concern scope { scope layer { [pattern] } }");
  const { data } = await editor.ask("semanticTokens/full", "intent/new.intent");
  const { tokenTypes } = editor.capabilities.semanticTokensProvider.legend;
  expect(data.filter((_, at) => at % 5 === 3).map((type) => tokenTypes[type])).toEqual([
    "keyword",
    "namespace",
    "keyword",
    "variable",
    "type",
  ]);
});

test("formatting tidies a file, and leaves one that does not parse", async () => {
  const format = () => editor.ask("formatting", "more.ddd", { options: { tabSize: 2, insertSpaces: true } });
  await editor.show("more.ddd", more.replace(" { ", "{"));
  expect(editor.edited({ changes: { [editor.uri("more.ddd")]: await format() } })).toEqual({ "more.ddd": more });
  await editor.show("more.ddd", "requirement   {");
  expect(await format()).toEqual([]);
});

test.each([
  ["typed.ddd", fullModel],
  ["intent/typed.intent", fullIntent],
])("every request is answered while %s is half typed", async (path, text) => {
  for (let length = 0; length < text.length; length += 131) {
    await editor.show(path, text.slice(0, length));
    const position = editor.document(path).positionAt(length);
    const params = { position, range: { start: position, end: position }, context: { diagnostics: [] }, options: {} };
    const methods =
      "completion hover definition documentHighlight references prepareRename codeAction documentSymbol foldingRange codeLens formatting";
    await Promise.all([...methods.split(" "), "semanticTokens/full"].map((method) => editor.ask(method, path, params)));
  }
  await editor.show(path, `${text} {`);
  await editor.diagnostics(path, "unclosed");
});

test("an imported requirement is defined, and at fault, in its own file", async () => {
  project.write({ "spec.md": "# Spec\n\n## REQ-1 Pay\n" });
  await editor.show("md.ddd", 'import markdown "spec.md"\ntestCase T verifies REQ-1 {}');
  expect(editor.places(await editor.askAt("definition", "md.ddd", "REQ▸-1"))).toEqual(["spec.md:3"]);
  expect(await editor.askAt("prepareRename", "md.ddd", "REQ▸-1")).toBeNull();
  await editor.show("md.ddd", 'import markdown "spec.md"\ntestCase REQ-1 verifies US-1 {}\nimport "model.ddd"');
  await editor.diagnostics("spec.md", "duplicate-name");
  project.remove("spec.md");
});

test("a quoted id leads to its row of a spreadsheet, and shows its description", async () => {
  project.write({ "r.csv": "id,title,text,risk\nSYS.1,Pay,By card,high\n" });
  await editor.show("csv.ddd", 'import csv "r.csv"\ntestCase T verifies "SYS.1" {}');
  expect(editor.places(await editor.askAt("definition", "csv.ddd", "SYS▸.1"))).toEqual(["r.csv:2"]);
  expect((await editor.askAt("hover", "csv.ddd", "SYS▸.1")).contents.value).toMatch(/risk: high\n\nBy card/);
  project.remove("r.csv");
});

test("a file of several models is resolved in the configured one, else in the first", async () => {
  const other = 'import "more.ddd"\nrequirement US-1 { type: UseCase title: "t" }';
  const definition = async () => editor.places(await editor.askAt("definition", "more.ddd", "US▸-1"));
  project.write({ "a.ddd": other });
  await editor.show("more.ddd");
  expect(await definition()).toEqual(["a.ddd:2"]);
  project.write({ "verification.config.json": { model: "model.ddd" } });
  await editor.save("more.ddd", more);
  expect(await definition()).toEqual(["model.ddd:2"]);
  project.remove("a.ddd");
  project.remove("verification.config.json");
});

test("a quick fix reads no message, and is given only when its kind is asked for", async () => {
  await editor.show("model.ddd", model.replace("Payments", "Paymnets"));
  const [{ range, code }] = await editor.diagnostics("model.ddd", "unknown-concern-evidence");
  const ask = (only) =>
    editor.ask("codeAction", "model.ddd", { range, context: { diagnostics: [{ range, code, message: "" }], only } });
  expect(await ask(["quickfix"])).toMatchObject([{ title: 'Change to "Payments"' }]);
  expect(await ask(["refactor"])).toEqual([]);
});

test("a request about another kind of document has no answer", async () => {
  expect(await editor.ask("codeLens", "src/domain/order.ts")).toBeNull();
  expect(await editor.ask("foldingRange", "", { textDocument: { uri: "untitled:a.ddd" } })).toBeNull();
});

test.each([
  "file://server/share/a.ddd",
  "file:////server/share/b.ddd",
  "file://///server/share/c.ddd",
  "file:///C:/work/a.ddd",
  "file:///d%3A/work/a.ddd",
])("%s is served", async (uri) => {
  const textDocument = { uri, version: 1, languageId: "ddd", text: "requirement A { type: UseCase }" };
  await editor.connection.sendNotification("textDocument/didOpen", { textDocument });
  await vi.waitFor(() => expect(editor.published.get(uri)).toMatchObject([{ code: "missing-property" }]), 30_000);
  expect(await editor.ask("documentSymbol", "", { textDocument })).toMatchObject([{ name: "A" }]);
  await editor.connection.sendNotification("textDocument/didClose", { textDocument });
});

test("a client gets only what it can take, and only between initialize and shutdown", async () => {
  const plain = new Editor(project);
  await expect(plain.ask("documentSymbol", "model.ddd")).rejects.toMatchObject({ code: -32002 });
  await plain.start({ textDocument: { rename: {} } });
  expect(plain.capabilities.renameProvider).toBe(true);
  await plain.show("kinds.ddd", 'requirement A { type: UseCase title: "t" } solution S for A { title: "t" }');
  const { items } = await plain.askAt("completion", "kinds.ddd", "type: ▸");
  const kinds = [...items, ...(await plain.ask("documentSymbol", "kinds.ddd"))].map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set([CompletionItemKind.Text, SymbolKind.Class]));
  expect(await plain.ask("documentSymbol", "model.ddd")).toContainEqual(
    expect.objectContaining({ name: "Order", containerName: "Sales" }),
  );
  const { contents } = await plain.askAt("hover", "model.ddd", "US▸-1");
  expect(contents).toEqual({ kind: "plaintext", value: expect.stringContaining("US-1 A customer can *pay*") });
  await plain.connection.sendRequest("shutdown");
  await expect(plain.ask("documentSymbol", "model.ddd")).rejects.toMatchObject({ code: -32600 });
  await plain.connection.sendNotification("exit");
  expect(await plain.exited).toBe(0);
});
