import { expect, test } from "vitest";
import { findTestRunner } from "./node-runners.js";
import { plainTestTitles } from "./node-tests.js";

const commandFor = (scripts, ...dependencies) =>
  findTestRunner({ scripts: new Map(Object.entries(scripts)), dependencies: new Set(dependencies) }, () => "")?.report
    .command;

test.each([
  ["vitest", "vitest run --reporter=json --outputFile=.loom/tests.json"],
  [
    "eslint . && tsc --noEmit && vitest --config vitest.unit.ts --reporter dot",
    "vitest run --reporter=json --outputFile=.loom/tests.json --config vitest.unit.ts",
  ],
  ["cross-env TZ=UTC jest --watchAll src", "cross-env TZ=UTC jest --json --outputFile=.loom/tests.json src"],
  [
    "node --experimental-vm-modules node_modules/jest/bin/jest.js",
    "node --experimental-vm-modules node_modules/jest/bin/jest.js --json --outputFile=.loom/tests.json",
  ],
  ["mocha -R spec 'test/**/*.js'", "mocha --reporter=xunit --reporter-option=output=.loom/tests.xml 'test/**/*.js'"],
  [
    "tsc && node --enable-source-maps --test dist",
    "tsc && node --enable-source-maps --test --test-reporter=tap --test-reporter-destination=.loom/tests.tap dist",
  ],
  [
    "jest --reporters default jest-junit --ci",
    "jest --json --outputFile=.loom/tests.json --reporters default jest-junit --ci",
  ],
  ["jest --json --outputFile 'my results.json'", "jest --json --outputFile=.loom/tests.json"],
  ["xo && (cd 'my app' && jest)", "cd 'my app' && jest --json --outputFile=.loom/tests.json"],
  ["export TZ=UTC; jest", "export TZ=UTC && jest --json --outputFile=.loom/tests.json"],
  ["vitest dev --ui -w --outputFile.json=a.json", "vitest run --reporter=json --outputFile=.loom/tests.json"],
  ["vitest --root web", 'vitest run --reporter=json --outputFile="$PWD/.loom/tests.json" --root web'],
  ["react-scripts test", "react-scripts test --watchAll=false --json --outputFile=.loom/tests.json"],
  ["mocha -O output=a.xml", "mocha --reporter=xunit --reporter-option=output=.loom/tests.xml"],
  ["ava > out.txt 2>&1", "ava --tap > .loom/tests.tap"],
  ["pnpm --filter api exec vitest", undefined],
  ["yarn workspace api jest", undefined],
  ["eslint --plugin jest . && eslint --ignore-pattern build . && ava", "ava --tap > .loom/tests.tap"],
  ["npm run -s check:types && npx prettier -c . && yarn test:types && ava", "ava --tap > .loom/tests.tap"],
  ["playwright test && ava", "ava --tap > .loom/tests.tap"],
  ["prisma generate && npm run db:up && ava", "prisma generate && npm run db:up && ava --tap > .loom/tests.tap"],
  ["node gen.js > a.js && rm b || true && ava", "node gen.js > a.js && rm b || true && ava --tap > .loom/tests.tap"],
  ["npm start & wait-on tcp:80 && ava", "npm start & wait-on tcp:80 && ava --tap > .loom/tests.tap"],
  ["xo && ava && tsd", "ava --tap > .loom/tests.tap"],
  ["playwright test", "playwright test --reporter=json > .loom/tests.json"],
])("the script %s is made to write a report", (script, command) => {
  expect(commandFor({ test: script })).toBe(command);
});

test("a unit-test runner is preferred, and is found by its package when no script starts it", () => {
  expect(commandFor({ test: "playwright test", "test:watch": "vitest --ui" }, "vitest")).toMatch(
    /^vitest run \S+ \S+$/,
  );
  expect(commandFor({ test: "./run-jest-like.sh" }, "typescript")).toBeUndefined();
});

test.each([
  [
    { test: "npm run lint && npm run unit -- --bail", lint: "xo", unit: "ava src" },
    "ava --tap src --bail > .loom/tests.tap",
  ],
  [{ pretest: "npm run build", build: "tsc", test: "ava" }, "npm run build && ava --tap > .loom/tests.tap"],
  [{ test: "ava --tap | tap-spec" }, "ava --tap > .loom/tests.tap"],
  [{ pretest: "cd lib && tsc", test: "ava" }, "(cd lib && tsc) && ava --tap > .loom/tests.tap"],
  [{ test: "(cd docs && xo) && ava -m 'a; b'" }, "ava --tap -m 'a; b' > .loom/tests.tap"],
  [{ test: "xo; ava" }, "ava --tap > .loom/tests.tap"],
  [{ test: "yarn again", again: "npm test", "test:build": "ava" }, "ava --tap > .loom/tests.tap"],
])("the scripts %j are followed to the runner", (scripts, command) => {
  expect(commandFor(scripts)).toBe(command);
});

test("the runner of the test script outranks one that is only installed, or in another script", () => {
  expect(commandFor({ test: "mocha", "test:browser": "vitest" }, "vitest", "mocha")).toMatch(/^mocha /);
});

test("only titles that will be reported as they are written are offered", () => {
  expect(plainTestTitles("it('adds', f)\n// it('old', f)\ntest(`row ${n}`, f)\n  test(\n\"pays\", f)")).toEqual([
    "adds",
    "pays",
  ]);
  expect(plainTestTitles("describe.skip('x', () => {\nit('adds', f)})")).toEqual([]);
});
