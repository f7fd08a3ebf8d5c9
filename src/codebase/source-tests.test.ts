import { expect, it } from "vitest";
import { sandbox } from "../../test/support/sandbox.js";
import { openProject } from "../project/project.js";
import { backingTests } from "../results/index.js";
import { findSourceTests, sourceTestsIn } from "./source-tests.js";

const model = `
requirement R { type: UserStory title: "R" }
testCase TC-1 verifies R { evidence { test "pays" in "Order" } }
testCase TC-2 verifies R { evidence { test "adds 2" } }
testCase TC-3 verifies R { }
`;

it("finds the tests that back each test case, outside the codebase and whatever is excluded", async () => {
  const box = sandbox({
    "verification.config.json": { exclude: ["test/**"] },
    ".gitignore": "dist",
    "model.ddd": model,
    "test/order.ts": `describe("Order", () => { it("pays", f); it.each([1, 2])("adds %i", f); it(title, f); });
      describe("Cart", () => { it("pays", f); it("empties @TC-3", f); });`,
    "dist/order.test.js": `it("built @TC-3", f)`,
    "example/verification.config.json": {},
    "example/a.test.js": `it("of another project @TC-3", f)`,
  });
  const project = await openProject({ cwd: box.root });
  const backing = backingTests((await project.model()).model, await findSourceTests(project));
  expect(
    [...backing].map(([id, tests]) => [id, ...tests.map((test) => `${test.file} ${test.groups} ${test.name}`)]),
  ).toEqual([
    ["TC-1", "test/order.ts Order pays"],
    ["TC-2", "test/order.ts Order adds %i"],
    ["TC-3", "test/order.ts Cart empties @TC-3"],
  ]);
});

it("reads a text that the file does not hold", async () => {
  const box = sandbox({ "a.test.ts": `it("today", f)` });
  const { tests } = await sourceTestsIn(box, "a.test.ts", `\r\nit("earlier", f)`);
  expect(tests).toMatchObject([{ name: "earlier", line: 2 }]);
});
