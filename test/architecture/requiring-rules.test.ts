import { describe, expect, test } from "vitest";
import { checkRule, db, messages, places } from "./project.js";

describe("must_depend_on and must_reference", () => {
  test("hold for each listed module, and blame no single file of a folder", async () => {
    const report = await checkRule("[app, jobs, cron] must_depend_on db", {
      ...db,
      "app/a.ts": 'import "../db/pool";',
      "app/b.ts": "",
      "jobs/a.ts": "",
      "jobs/b.ts": "",
      "cron.ts": "",
    });
    expect(places(report)).toEqual(["intent/c.intent:2 missing-dependency", "cron.ts:1 missing-dependency"]);
    expect(messages(report)[0]).toBe("jobs must depend on db, and does not.");
  });

  test("hold for each symbol, which its neighbour's reference does not satisfy", async () => {
    const report = await checkRule("*Handler must_reference [Logger]", {
      "log.ts": "export class Logger {}",
      "app.ts":
        'import { Logger } from "./log";\nexport class AHandler { log = new Logger(); }\nexport class BHandler {}',
    });
    expect(messages(report)).toEqual(["BHandler must reference Logger, and does not."]);
    expect(places(report)).toEqual(["app.ts:3 missing-reference"]);
  });

  test("an unused import is a dependency and no reference", async () => {
    const sources = { ...db, "app.ts": 'import { a } from "./db/pool";' };
    expect((await checkRule("app must_depend_on db", sources)).ok).toBe(true);
    expect(places(await checkRule("app must_reference db", sources))).toEqual(["app.ts:1 missing-reference"]);
  });

  test("a module inside the target still has to depend on it", async () => {
    const report = await checkRule("db.admin must_depend_on db", { ...db, "db/admin.ts": "export {};" });
    expect(places(report)).toEqual(["db/admin.ts:1 missing-dependency"]);
  });
});

describe("must_implement", () => {
  test("accepts inheritance, and asks nothing of the interface or of values", async () => {
    const report = await checkRule("*Gateway must_implement PaymentGateway", {
      "port.ts": "export interface PaymentGateway {}\nexport interface Refunding extends PaymentGateway {}",
      "base.ts": 'import type { Refunding } from "./port";\nexport class Base implements Refunding {}',
      "good.ts":
        'import { Base } from "./base";\nexport class GoodGateway extends Base {}\nexport const createGateway = 1;',
      "bad.ts": "export class BadGateway {}\nclass LoopGateway extends LoopGateway {}",
    });
    expect(places(report)).toEqual(["bad.ts:1 missing-implementation", "bad.ts:2 missing-implementation"]);
  });

  test("takes a built-in type by its plain name", async () => {
    const report = await checkRule("*Fault must_implement Error", {
      "a.ts": "class AFault extends Error {}\nclass BFault {}",
    });
    expect(places(report)).toEqual(["a.ts:2 missing-implementation"]);
  });

  test("fails when it matches no type at all", async () => {
    const report = await checkRule("make* must_implement Port", { "a.ts": "interface Port {}\nconst makePort = 1;" });
    expect(places(report)).toEqual(["intent/c.intent:2 empty-selector"]);
  });
});

test("must_implement sees what a mixin adds, and what a variable stands for", async () => {
  const report = await checkRule("*Impl must_implement Gateway", {
    "mixins.ts": `export interface Gateway {}
      export class Base implements Gateway {}
      export function Paying(Base) { return class extends Base implements Gateway {}; }
      export const Named = (Base) => { class Made extends Base implements Gateway {} return Made; };
      export const Logged = (Base) => class extends Base {};
      export const Mixed = Logged(Base), Same = Base;`,
    "good.ts": `import * as m from "./mixins";
      class AImpl extends m.Paying(Object) {}
      class BImpl extends m.Logged(m.Named(Object)) {}
      class CImpl extends m.Mixed {}
      class DImpl extends (m.Same as any) {}`,
    "bad.ts": 'import { Logged } from "./mixins";\nclass EImpl extends Logged(Object) {}',
  });
  expect(places(report)).toEqual(["bad.ts:2 missing-implementation"]);
});
