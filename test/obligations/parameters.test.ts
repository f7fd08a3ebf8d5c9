import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { referenceSpec, resultOf } from "./obligations.fixture.js";

function reading(source, argument = 'code "src/limits.ts#N"', others = {}) {
  return sandbox({
    "Bulkhead.tla": referenceSpec("Bulkhead"),
    "src/limits.ts": source,
    "src/base.ts": 'export const TWO = 2; export default { four: 4 }; export * from "./barrel.js";',
    "src/barrel.ts":
      'export * from "./base.js"; export { TWO as PAIR } from "./base.js"; export * as all from "./base.js";',
    "intent/a.intent": `concern C { apply Bulkhead(limit: ${argument}) to N { refines "Bulkhead.tla" } }`,
    ...others,
  });
}

test.each([
  ["N", "const N = (1_0 - 0b10) / 2 as number;"],
  ["N", "const A = -2, B = A * A; export const N = B! satisfies number;"],
  ["N", 'import { PAIR as P, all } from "./barrel.js"; export const N = P * all.TWO;'],
  ["N", 'import base, * as rest from "./base"; const { four } = base; export const N = four + rest.PAIR - 2;'],
  ["N.four", 'export { default as N } from "./base.js";'],
  ["N.a.b", 'const b = 4; export const N = Object.freeze({ "a": { b } } as const);'],
  ["N.a", "const D = { a: 9, c: 1 }; const E = { z: 0 }; export const N = { ...D, a: 4, ...E }; N.c = 2;"],
  ["N.C", "export enum N { A = 1, B = A + 2, C }"],
  ["N.MAX", "export class N { static readonly MAX = N.HALF * 2; static readonly HALF = 2; }"],
])("%s is read from %s", async (name, source) => {
  expect(await resultOf(reading(source, `code "src/limits.ts#${name}"`), "none")).toMatchObject({
    status: "skipped",
    parameters: [{ name: "limit", value: 4, code: `src/limits.ts#${name}` }],
  });
});

test.each([
  ["N", "export let N = 4;", "it is not declared with const, so it may change (src/limits.ts:1:12)."],
  ["N", "export const N = Number(process.env.N);", "it is the result of a call"],
  ["N", "export const N = process.env.N ?? 4;", "process is known only when the code runs (src/limits.ts:1:18)."],
  ["N", "const A = N; export const N = A;", "goes round in a circle"],
  ["N", 'import { N } from "some-package";', '"some-package" is no source file of the project'],
  ["N", "export const N = 4 / 3;", "which is not a whole number from 0 up"],
  ["N", 'export const N = "4";', 'it is "4" (src/limits.ts:1:18), which is not a whole number'],
  ["N", "export const N = { a: 4 };", "it is an object. Name one of its members"],
  ["N", "export const N = 4; }{", "the file has a syntax error"],
  ["Limit", "export const Limits = 4;", 'the file has no "Limit". Did you mean "Limits"?'],
  ["N.a", "export const N = { a: 4, ...load() };", "it is the result of a call"],
  ["N.a", "export const N = { a: 4, [key]: 5 };", "a computed key may replace it"],
  ["N.a", "export const N = { a: 4 };\nif (big) N.a *= 100;", "the code changes it when it runs (src/limits.ts:2:10)."],
  ["N.a", "export const N = { a: 4 }; Object.assign(N, overrides);", "the code changes it when it runs"],
  ["N.a.b", "export const N = { a: { b: 4 }, ...{ a: {} } };", 'the object has no "b"'],
  ["N.a", "export class N { static a = 4; }", "it is not static readonly"],
])("%s cannot be known from %s", async (name, source, cause) => {
  const { status, detail } = await resultOf(reading(source, `code "src/limits.ts#${name}"`), "none");
  expect([status, detail]).toEqual(["error", expect.stringContaining(cause)]);
  expect(detail).toContain(`intent/a.intent:1:40: limit cannot be read from ${name}: `);
});

test("the spec is checked with the value that the code has today", async () => {
  const project = reading('export { TWO as N } from "./base.js";');
  expect(await resultOf(project, "embedded")).toMatchObject({ status: "pass", states: 3 });
  expect(await resultOf(project.edit("src/base.ts", "2", "7"), "embedded")).toMatchObject({
    states: 8,
    parameters: [{ location: { file: "src/base.ts", line: 1, column: 20 } }],
  });
});

test("a value that is not the one after == fails the check and the compile, whatever the engine", async () => {
  const project = reading("export const N = 300;", 'code "src/limits.ts#N" == 3');
  const detail = expect.stringContaining("limit must be 3, and N is 300 at src/limits.ts:1:18.");
  expect(await resultOf(project, "none")).toMatchObject({ status: "fail", detail, parameters: [{ expected: 3 }] });
  expect(project.intent("check").stderr).toContain("Mend the code");
  expect(project.intent("compile")).toMatchObject({ status: 1, stdout: detail });
  expect(await resultOf(project.edit("src/limits.ts", "300", "3"), "embedded")).toMatchObject({ status: "pass" });
});

test.each([
  ["120_000", "in ms == 2m", { status: "skipped", parameters: [{ value: 120 }] }],
  ["2", "in m", { status: "skipped", parameters: [{ value: 120 }] }],
  ["1500", "in ms", { status: "error", detail: expect.stringContaining("it is 1.5s") }],
])("a duration of %s %s", async (value, rest, result) => {
  const project = reading(`export const N = ${value};`, "", {
    "Retry.tla": referenceSpec("Retry"),
    "intent/a.intent": `concern C { apply Retry(max_attempts: 2, backoff: code "src/limits.ts#N" ${rest}) to N { refines "Retry.tla" } }`,
  });
  expect(await resultOf(project, "none")).toMatchObject(result);
});

test.each([
  ["src/limits.rs", "values cannot be read from .rs files"],
  ["src/gone.ts", "there is no file src/gone.ts"],
])("a value in %s is an error that says why", async (path, cause) => {
  const project = reading("", `code "${path}#N"`, { "src/limits.rs": "pub const N: u32 = 4;" });
  expect(await resultOf(project, "none")).toMatchObject({ status: "error", detail: expect.stringContaining(cause) });
});

test.each([
  ['Bulkhead(limit: code "src/limits.ts") to N { refines "a" }', 'must be "file#Symbol"'],
  ['Bulkhead(limit: code "a#N" in ms) to N { refines "a" }', "What has a unit must be a duration"],
  ['Bulkhead(limit: code "a#N" == 3s) to N { refines "a" }', "[ill-typed-parameter]"],
  [
    'Retry(max_attempts: 2, backoff: code "a#N") to N { refines "a" }',
    '"in ms", "in s", "in m" or "in h", not left out',
  ],
  ['Bulkhead(limit: code "a#N") to N', "[needs-a-spec]"],
  ['Bulkhead(limit: 1) to N { driver "a" }', "[needs-a-spec]"],
  ['Bulkhead(limit: 1) to N { refines "a" traces "b" traces "c" }', "[repeated-property]"],
])("apply %s is refused", (application, cause) => {
  const project = reading("", "", { "intent/a.intent": `concern C { apply ${application} }` });
  expect(project.intent("check")).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
