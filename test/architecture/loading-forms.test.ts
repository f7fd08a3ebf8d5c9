import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

test("a package is seen behind npm: and process.getBuiltinModule, and not behind a look-alike", () => {
  const project = sandbox({
    "intent/a.intent":
      'concern A { constraint c { app must_not depend_on [package "pg", package "@aws/s3", package "fs"] } }',
    "src/app/plain.ts": 'import "npm:pg@8";',
    "src/app/scoped.ts": 'import "npm:@aws/s3@^3.1/client";',
    "src/app/builtin.ts": 'export const { readFile } = process.getBuiltinModule("node:fs");',
    "src/app/innocent.ts": 'import "npm:pg-format@1"; export const a = loader.getBuiltinModule("fs");',
  });
  const { violations } = JSON.parse(project.intent("check", "--json").stdout);
  expect(violations.map(({ file }) => file)).toEqual(["src/app/builtin.ts", "src/app/plain.ts", "src/app/scoped.ts"]);
});
