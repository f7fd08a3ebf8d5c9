import { describe, expect, test } from "vitest";
import { chainOf, check, checkRule, db, messages, payments, places } from "./project.js";

describe("must_not depend_on", () => {
  test("follows a name through a barrel, and spares the barrel's other user", async () => {
    const report = await checkRule("app must_not depend_on StripeClient", {
      ...payments,
      "app/refund.ts": 'import { StripeClient } from "../payments";\nnew StripeClient();\nnew StripeClient();',
      "app/fine.ts":
        'import { ok } from "../payments";\n// StripeClient\nconst f = (StripeClient) => StripeClient + ok;',
    });
    expect(report.violations).toMatchObject([
      { concern: "C", constraint: "k", code: "forbidden-dependency", file: "src/app/refund.ts", line: 1, column: 10 },
    ]);
    expect(chainOf(report.violations[0])).toEqual(["payments/index.ts:1", "payments/stripe.ts:2"]);
  });

  test("tells all that a file takes from one file as one violation", async () => {
    const report = await checkRule("app must_not depend_on db", {
      ...db,
      "app/x.ts": 'import { a, b, Pool } from "../db/pool";\nnew Pool(a, b);',
      "app/y.ts": 'export * from "../db/pool";',
    });
    expect(places(report)).toEqual(["app/x.ts:1 forbidden-dependency", "app/y.ts:1 forbidden-dependency"]);
    expect(messages(report)[0]).toBe("This imports a, b and Pool from src/db/pool.ts, but app must not depend on db.");
  });

  test("tells an `export *` that reaches several forbidden files as one violation", async () => {
    const report = await checkRule("app must_not depend_on payments except payments.index", {
      ...payments,
      "app.ts": 'export * from "./payments";',
    });
    expect(messages(report)).toEqual([
      expect.stringContaining("re-exports StripeClient and ok from src/payments/stripe.ts and src/payments/ok.ts, but"),
    ]);
  });

  test("does not say that a barrel has the default export of a file behind it", async () => {
    const report = await checkRule("app must_not depend_on locales", {
      "locales/index.ts": 'export { default as ar } from "./ar";',
      "locales/ar.ts": "export default {};",
      "app.ts": 'import { ar } from "./locales";',
    });
    expect(messages(report)).toEqual(["This imports src/locales/index.ts, but app must not depend on locales."]);
  });

  test("counts a forbidden barrel even when the name is declared elsewhere", async () => {
    const report = await checkRule("app must_not depend_on db", {
      "core.ts": "export const x = 1;",
      "db/index.ts": 'export { x } from "../core";',
      "app.ts": 'import { x } from "./db";',
    });
    expect(report.violations).toMatchObject([{ file: "src/app.ts", target: "src/db/index.ts" }]);
  });

  test("an excepted symbol may come through its module's barrel", async () => {
    const report = await checkRule("app must_not depend_on payments except ok", {
      ...payments,
      "app/fine.ts": 'import { ok } from "../payments";',
      "app/refund.ts": 'import { StripeClient } from "../payments";',
    });
    expect(places(report)).toEqual(["app/refund.ts:1 forbidden-dependency"]);
  });

  test("`ignoring types` lets only type-only dependencies pass", async () => {
    const report = await checkRule("app must_not depend_on db ignoring types", {
      ...db,
      "app/type.ts": 'import type { Pool } from "../db/pool";\nlet p: Pool;',
      "app/value.ts": 'import { Pool } from "../db/pool";\nnew Pool();',
    });
    expect(places(report)).toEqual(["app/value.ts:1 forbidden-dependency"]);
  });

  test("of a symbol's file, accuses only the symbol", async () => {
    const report = await checkRule("*Handler must_not depend_on db", {
      ...db,
      "app.ts": 'import { a } from "./db/pool";\nconst job = a;\nconst PayHandler = () => a;\nclass OkHandler {}',
    });
    expect(places(report)).toEqual(["app.ts:3 forbidden-dependency"]);
    expect(messages(report)[0]).toMatch(/^PayHandler uses a from/);
  });

  test("a symbol's own file may use it", async () => {
    const report = await checkRule("db must_not depend_on Pool", {
      "db.ts": "class Pool {}\nexport const p = new Pool();",
    });
    expect(report.ok).toBe(true);
  });
});

describe("must_not reference", () => {
  test("counts naming a symbol, not importing or re-exporting it", async () => {
    const report = await checkRule("app must_not reference [Pool]", {
      ...db,
      "app/names.ts": 'import { Pool as P } from "../db/pool";\nlet p: P;',
      "app/hands-on.ts": 'export { Pool } from "../db/pool";',
    });
    expect(places(report)).toEqual(["app/names.ts:2 forbidden-reference"]);
  });

  test("finds a member through the type of a value, and no other member", async () => {
    const report = await checkRule("app must_not reference StripeClient.pay", {
      ...payments,
      "app.ts": `import type { StripeClient } from "./payments";
        export function f(c: StripeClient, d: { pay(): void }) {
          c.refund(); d.pay();
          c.pay();
        }`,
    });
    expect(places(report)).toEqual(["app.ts:4 forbidden-reference"]);
    expect(messages(report)[0]).toContain("uses StripeClient.pay from");
  });
});

describe("must_only depend_on", () => {
  test("allows itself, what is listed and globals, and nothing else", async () => {
    const report = await checkRule('app must_only depend_on [core, package "zod"]', {
      ...db,
      "core.ts": "export const c = 1;",
      "app/a.ts": 'import "./b";\nimport "../core";\nimport "zod/mini";\nimport "./a.css";\nMath.max();',
      "app/b.ts": 'import "../db/pool";\nimport "pg";\nimport "fs";',
    });
    expect(report.violations.map(({ target }) => target)).toEqual([
      "src/db/pool.ts",
      'package "pg"',
      'package "node:fs"',
    ]);
  });
});

describe("occur_only_in", () => {
  test("confines declarations, imports and references, of packages' symbols too", async () => {
    const report = await checkRule("*Client occur_only_in [payments]", {
      ...payments,
      "app/declares.ts": "\nclass MailClient {}\nnew MailClient();",
      "app/imports.ts": 'import { StripeClient as S, ok } from "../payments";\nnew S();',
      "app/package.ts": 'import { S3Client } from "@aws-sdk/client-s3";',
      "app/fine.ts": 'import { ok } from "../payments";',
    });
    expect(places(report)).toEqual([
      "app/declares.ts:2 misplaced-code",
      "app/imports.ts:1 misplaced-code",
      "app/package.ts:1 misplaced-code",
    ]);
  });
});

describe("only … accesses", () => {
  const sources = {
    ...db,
    "db/seed.ts": 'import "./pool";',
    "storage.ts": 'import "./db/pool";',
    "app.ts": 'import "./db/pool";',
    "scripts.ts": 'import "./db/pool";',
  };

  test("accuses what is outside both sides", async () => {
    const report = await check("scope edge { only [storage] accesses db }", sources);
    expect(places(report)).toEqual(["app.ts:1 forbidden-access", "scripts.ts:1 forbidden-access"]);
    expect(report.violations[0].constraint).toBe("edge");
  });

  test("`within` limits the code examined", async () => {
    const report = await check("scope edge { only [storage] accesses db within [app] }", sources);
    expect(places(report)).toEqual(["app.ts:1 forbidden-access"]);
  });

  test("an allowed symbol's import is innocent, and its neighbour's use is not", async () => {
    const report = await checkRule("only *Repository accesses db", {
      ...db,
      "fine.ts": 'import { a } from "./db/pool";\nexport class ARepository { x = a; }',
      "mixed.ts": 'import { a } from "./db/pool";\nexport class BRepository { x = a; }\nexport const leak = a;',
    });
    expect(places(report)).toEqual(["mixed.ts:3 forbidden-access"]);
  });
});

describe("layers", () => {
  const layers = "layer top { [ui] }\nlayer middle { [app] }\nlayer bottom { [db] }";
  const sources = {
    "ui.ts": 'import "./db";',
    "app.ts": 'import "./db";',
    "db.ts": 'import "./ui";',
    "misc.ts": 'import "./ui";',
  };

  test("no layer depends on any before it, adjacent or not", async () => {
    expect(messages(await check(layers, sources))).toEqual([
      "This imports src/ui.ts, but the layer bottom must not depend on top, which is above it.",
    ]);
  });

  test("`layers exhaustive` finds the files in no layer", async () => {
    const report = await check(`${layers}\nlayers exhaustive`, { ...sources, "db.ts": "" });
    expect(places(report)).toEqual(["misc.ts:1 unlayered-file"]);
  });

  test("code in two layers is reported once, and accused of nothing", async () => {
    const report = await check("layer top { [app] }\nlayer bottom { [app.old] }", {
      "app/old/a.ts": 'import "./b";',
      "app/old/b.ts": "",
    });
    expect(messages(report)).toEqual(["The layers top and bottom both hold src/app/old/a.ts, src/app/old/b.ts."]);
  });
});
