import { expect, test } from "vitest";
import { likeliestToRun } from "./node-tests.js";

const paths = ["test/a/deep/x.test.ts", "test/integration/db.test.ts", "test/unit/sum.test.ts"];

test.each([
  [["--bail", "unit"], ""],
  [["./test/unit/**/*.ts"], ""],
  [[], 'export default { test: { include: [\n  "test/{unit,[xy]}/*.test.ts",\n] } };'],
  [[], "module.exports = { testMatch: ['<rootDir>/test/unit/**/*.test.ts'] };"],
  [[], '{ "spec": "test/unit" }'],
  [[], '{ "testPathIgnorePatterns": ["/integration/"] }'],
])("the arguments %j and the configuration %j put the unit tests first", (words, configuration) => {
  expect(likeliestToRun(paths, { arguments: words, configuration })[0]).toBe("test/unit/sum.test.ts");
});

test("with nothing to go by, shallow files come first", () => {
  expect(likeliestToRun(paths, { arguments: [], configuration: "" })).toEqual([paths[1], paths[2], paths[0]]);
});
