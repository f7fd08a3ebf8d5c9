import { expect, test } from "vitest";
import { likeliestCodebase } from "./codebase.js";

test.each([
  ["src lib", "src"],
  ["lib test examples", "lib"],
  ["app components lib", "."],
  ["apps packages", "."],
  ["test", "."],
])("among the folders %s the codebase is %s", (folders, codebase) => {
  expect(likeliestCodebase((name) => folders.split(" ").includes(name))).toBe(codebase);
});
