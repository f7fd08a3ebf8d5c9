import { describe, expect, test } from "vitest";
import { checkIntent, checkRules } from "../../src/architecture/check.js";
import { selectorMatches } from "../../src/architecture/selectors/matches.js";
import { loadIntent } from "../../src/language/load.js";
import { openProject } from "../../src/project/project.js";
import { check, checkRule, messages, payments, places, project } from "./project.js";

const sources = {
  ...payments,
  "features/cart/ui/view.ts": 'import { Pool } from "pg/lib";\nimport fs from "fs";\nexport const cartView = fetch;',
  "features/cart/model.ts":
    'import { S3Client } from "@aws-sdk/client-s3";\nimport "pg";\nprocess.env.HOME; process.env.PATH;',
  "features/user-admin/ui/view.ts": "const fetch = 1, x = fetch;\nprocess.cwd();\nexport class MailClient {}",
  "features/cart.service.ts": "export class payments {}",
  "app/[id]/(shop)/page.ts": "",
  "cafe\u0301/menu.ts": "",
};

async function open(items) {
  const opened = await openProject({ cwd: project(items, sources).root });
  const { intent } = await loadIntent(opened, opened.intentPath());
  return { opened, concerns: intent.concerns, codebase: await opened.codebase({ cache: false }) };
}

test.each([
  ["payments", ["payments/index.ts", "payments/ok.ts", "payments/stripe.ts"]],
  ["features.cart", ["features/cart/model.ts", "features/cart/ui/view.ts"]],
  ["features.cart.service", ["features/cart.service.ts"]],
  ["features.user-admin", ["features/user-admin/ui/view.ts"]],
  ["caf\u00e9", ["cafe\u0301/menu.ts"]],
  ["StripeClient.refund", ["StripeClient.refund"]],
  ["*Client", ["S3Client", "MailClient", "StripeClient"]],
  ["[*Client] within [payments]", ["StripeClient"]],
  ["[*Client] except [Mail*, S3Client]", ["StripeClient"]],
  ["[features.cart] except [features.cart.ui]", ["features/cart/model.ts"]],
  [
    "[payments except payments.ok, payments except payments.stripe]",
    ["payments/index.ts", "payments/ok.ts", "payments/stripe.ts"],
  ],
  ['"features/*/ui/**"', ["features/cart/ui/view.ts", "features/user-admin/ui/view.ts"]],
  ['"features/*"', ["features/cart.service.ts", "features/cart", "features/user-admin"]],
  ['"app/[id]/(shop)/*.ts"', ["app/[id]/(shop)/page.ts"]],
  ['package "pg"', ["pg", "pg/lib"]],
  ['package "p"', []],
  ['package "@aws-sdk/*"', ["@aws-sdk/client-s3"]],
  ['[package "fs", package "node:fs"]', ["node:fs"]],
  ['global "process.env"', ["process.env.HOME"]],
  ["optional Nothing", []],
])("%s matches %j", async (selector, names) => {
  const { concerns, codebase } = await open(`scope s { ${selector} }`);
  expect((await selectorMatches(codebase, concerns[0].scopes[0].selector)).map(({ name }) => name)).toEqual(names);
});

test("a global is not matched where a local name shadows it", async () => {
  const report = await checkRule('features must_not depend_on global "fetch"', sources);
  expect(messages(report)).toEqual(['This uses the global fetch, but features must not depend on global "fetch".']);
  expect(places(report)).toEqual(["features/cart/ui/view.ts:3 forbidden-dependency"]);
});

test("a workspace package is selected by its name, though it resolves to source", async () => {
  const workspace = project('constraint k { app must_not depend_on package "@acme/db" }', {
    "db/package.json": { name: "@acme/db", main: "index.ts" },
    "db/index.ts": "export const q = 1;",
    "app/a.ts": 'import { q } from "@acme/db";',
  }).write({ "package.json": { workspaces: ["src/*"] } });
  const { violations } = await checkIntent({ cwd: workspace.root });
  expect(violations).toMatchObject([{ file: "src/app/a.ts", target: "src/db/index.ts" }]);
});

describe("a selector that matches nothing", () => {
  test.each([
    ["paymnts", 'paymnts matches no module or symbol in src. Did you mean "payments"?'],
    ["ui", "A module of that name lies deeper: features.cart.ui, features.user-admin.ui."],
    ["StripeClient.pai", 'Did you mean "StripeClient.pay"?'],
    ["pg", 'Did you mean package "pg"?'],
    ["process.env", 'Did you mean global "process.env"?'],
    ["payments.StripeClient", 'Did you mean "StripeClient"?'],
    ["*Cleint", '*Cleint matches no symbol in src. Did you mean "*Client"?'],
    ['"src/payments/**"', 'Did you mean "payments/**"?'],
    ['"featrues/*/ui"', 'Did you mean "features/*/ui"?'],
    ["[payments] except [payments]", "matches no code in src."],
  ])("%s fails with a hint", async (selector, hint) => {
    const report = await checkRule(`app must_not depend_on ${selector}`, sources);
    expect(places(report)).toEqual(["intent/c.intent:2 empty-selector"]);
    expect(messages(report)[0]).toContain(hint);
    expect(report.ok).toBe(false);
  });

  test("leaves the rest of its list, and the other rules, running", async () => {
    const rules = '[nope, features] must_not depend_on package "fs"\nfeatures must_not depend_on global "fetch"';
    expect((await checkRule(rules, sources)).violations.map(({ code }) => code)).toEqual([
      "empty-selector",
      "forbidden-dependency",
      "forbidden-dependency",
    ]);
  });

  test("does not make its rule accuse the code that it was meant to allow", async () => {
    expect(places(await checkRule("StripeClient occur_only_in paymnts", sources))).toEqual([
      "intent/c.intent:2 empty-selector",
    ]);
  });

  test("is reported once for a scope, and fails each constraint that names the scope", async () => {
    const report = await check(
      "scope s { [nope] }\nconstraint k { s must_be acyclic\napp must_not depend_on s }",
      sources,
    );
    expect(report.violations).toMatchObject([{ constraint: "s", code: "empty-selector" }]);
    expect(report.concerns[0].constraints).toMatchObject([{ name: "k", status: "fail" }]);
  });

  test("passes if it is optional, a package or a global", async () => {
    const rules = 'optional old must_not depend_on [optional Old, package "left-pad", global "eval"]';
    expect((await checkRule(rules, sources)).ok).toBe(true);
  });

  test("includes a subject that is only imported, since there is no code to examine", async () => {
    expect(messages(await checkRule("S3Client must_not depend_on payments", sources))).toEqual([
      "S3Client matches no code that is declared in src.",
    ]);
  });
});

test("scopes that each name the last one twice do not double the work", async () => {
  const scopes = Array.from({ length: 30 }, (_, n) => `scope s${n + 1} { [s${n}, s${n} except app] }`);
  const rules = 'constraint k { s30 must_not depend_on package "fs"\napp must_not depend_on s30 }';
  const report = await check(["scope s0 { [features] }", ...scopes, rules].join("\n"), sources);
  expect(places(report)).toEqual(["features/cart/ui/view.ts:2 forbidden-dependency"]);
});

test("a rule between two modules asks the index about no other file", async () => {
  const { opened, concerns, codebase } = await open("constraint k { features.cart must_not depend_on payments }");
  const asked = new Set();
  const index = new Proxy(codebase.index, {
    get(target, key) {
      if (typeof target[key] !== "function" || key === "unread") return target[key];
      return (file, ...rest) => asked.add(file.path) && target[key](file, ...rest);
    },
  });
  expect((await checkRules(opened, { index }, concerns)).ok).toBe(true);
  expect([...asked]).toEqual(["features/cart/model.ts", "features/cart/ui/view.ts"]);
});

describe("revisit triggers", () => {
  test.each([
    ["count(*Client) > 2", true],
    ["count(*Client) > 3", false],
    ["count(*Client) >= 3", true],
    ["count(payments) < 3", false],
    ["count(payments) <= 3", true],
    ['count(package "pg") == 2', true],
    ['count(package "bullmq") > 0', false],
    ["count(*Queue) == 0", true],
  ])("%s holds: %s, and fails nothing", async (condition, holds) => {
    const report = await check(`revisit when { "Why" if ${condition} "Unconditional" }`, sources);
    expect(report.revisit.map(({ reason }) => reason)).toEqual(holds ? ["Why"] : []);
    expect(report.ok).toBe(true);
  });
});

test("a glob that is the name of a package in use suggests the package selector", async () => {
  const report = await checkRule('app must_not depend_on "fs/promises"', { "app.ts": 'import "node:fs/promises";' });
  expect(messages(report)[0]).toContain('Did you mean package "fs/promises"?');
});
