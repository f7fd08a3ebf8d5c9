import { expect, test } from "vitest";
import { objections } from "../src/password.js";

test("twelve characters will do, and eleven will not @FR-001", () => {
  expect(objections("twelve chars", "admin")).toEqual([]);
  expect(objections("eleven char", "admin")).toEqual(["It is too short."]);
});

test("the name is found in capitals too @FR-002", () => {
  expect(objections("I am the ADMIN here", "admin")).toEqual(["It contains your name."]);
});

test("both objections come together @FR-003", () => {
  expect(objections("admin", "admin")).toHaveLength(2);
});
