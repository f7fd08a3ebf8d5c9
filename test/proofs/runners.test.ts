import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { captureProof, replayProofs } from "../../dist/index.js";
import { sandbox } from "../support/sandbox.js";
import { faultsOf, planned } from "./project.fixture.js";

test("replays of a Vitest gate show no drift, whatever is slow, in another folder too, and a removed test shows", () => {
  // A slow test changes what Vitest lists, and which file finishes first.
  const slowOnRequest = (name) => `import { test } from "vitest";
    test("${name}", () => new Promise((done) => setTimeout(done, process.env.SLOW === "${name}" ? 320 : 0)));`;
  const project = planned(["test:npx vitest run"], "", {
    "cart.test.js": `${slowOnRequest("adds")}
      test("logs", () => console.log(new Date().toISOString(), import.meta.url));
      test("empties", () => {});`,
    "order.test.js": slowOnRequest("pays"),
  });
  const elsewhere = sandbox();
  Object.assign(project.linkPackages().env, { AI_AGENT: "any", VITEST_MAX_WORKERS: "2" });
  expect(project.ddd("done", "US-1").status).toBe(0);
  expect(project.read(".verification/proofs/US-1.json")).not.toContain("throughline ");

  cpSync(project.root, elsewhere.root, { recursive: true, verbatimSymlinks: true });
  Object.assign(elsewhere.env, { CI: "true", FORCE_COLOR: "1", VITEST_MAX_WORKERS: "2" });
  delete elsewhere.env.NO_COLOR;
  for (const [place, slow] of [
    [project, "adds"],
    [elsewhere, "adds"],
    [elsewhere, "pays"],
    [elsewhere, "nothing"],
  ]) {
    place.env.SLOW = slow;
    expect(place.ddd("replay", "--force").stdout, slow).toContain("test:npx vitest run → PASS (no drift)");
  }

  project.edit("cart.test.js", 'test("empties", () => {});', "");
  const { status, stdout } = project.ddd("replay", "US-1");
  expect(status).toBe(1);
  expect(stdout).toMatch(/- ✓ cart.test.js \(3 tests\)\n.*\n +\+ ✓ cart.test.js \(2 tests\)/s);
});

test.each(["tap", "spec"])(
  "node:test replays clean with its %s reporter, and a removed test shows",
  async (reporter) => {
    const project = planned([`test:node --test --test-reporter=${reporter}`], "", {
      "a.test.mjs": 'import { test } from "node:test"; test("adds", () => {}); test("empties", () => {});',
    });
    const options = { cwd: project.root, id: "US-1" };
    await captureProof(options);
    expect(faultsOf(await replayProofs(options))).toEqual([]);
    project.edit("a.test.mjs", 'test("empties", () => {});', "");
    expect((await replayProofs(options)).results[0].proofs[0].diff).toContainEqual(
      expect.stringMatching(/^- .*empties$/),
    );
  },
);
