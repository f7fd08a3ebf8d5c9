import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { agentIn } from "./agent.fixture.js";

const concern = "concern Apart { constraint apart { domain must_not depend_on storage } }";

/** A project in `app`, beside files that are none of its business. */
function neighbours() {
  return sandbox({
    "app/verification.config.json": { model: "model.ddd" },
    "app/model.ddd": 'requirement A { type: UserStory title: "A" }',
    "app/intent/apart.intent": concern,
    "app/src/domain/order.ts": "export const order = 1;",
    "app/src/storage/store.ts": "export const store = 1;",
    "app-private/model.ddd": 'requirement Private { type: UserStory title: "Private" }',
    "app-private/other.intent": concern.replace("Apart", "Private"),
    "app-private/code.ts": "export const secret = 1;",
  });
}

test("no argument leads out of the project root", async () => {
  const place = neighbours();
  symlinkSync("../app-private", place.path("app/link"));
  const agent = await agentIn(place.in("app"), { allowRun: true });
  const ways = ["../app-private", "src/../../app-private", "..\\app-private", place.path("app-private"), "link"];
  for (const path of ways.map((way) => `${way}/model.ddd`)) {
    for (const [tool, input] of [
      ["rationale_for", { file: path }],
      ["check_intent", { files: [path] }],
      ["verify_requirements", { model: path }],
      ["impact", { files: [path] }],
      ["impact", { files: [], model: path }],
      ["report_criteria", { id: "Private", model: path }],
    ]) {
      expect(await agent.refusal(tool, input)).toBe(`${JSON.stringify(path)} is outside the project root.`);
    }
  }
});

test("nor does an import, a configured path or a link that the project holds", async () => {
  const place = neighbours();
  const app = place.in("app");
  const agent = await agentIn(app);
  const outside = (path) => `"${path}" is outside the project root.`;

  app.write({ "model.ddd": 'import "../app-private/model.ddd"' });
  expect(await agent.refusal("verify_requirements")).toBe(outside("../app-private/model.ddd"));

  symlinkSync("../../app-private/other.intent", app.path("intent/linked.intent"));
  expect(await agent.refusal("check_intent")).toBe(outside("intent/linked.intent"));
  app.remove("intent/linked.intent");

  symlinkSync("../../../app-private/code.ts", app.path("src/domain/linked.ts"));
  expect(await agent.refusal("check_intent")).toBe(outside("src/domain/linked.ts"));
  app.remove("src/domain/linked.ts");

  app.write({ "verification.config.json": { intent: "../app-private" } });
  expect(await agent.refusal("rationale_for", { file: "src/domain/order.ts" })).toContain("outside the project root");
});

test("a package of a monorepo still follows the settings that it shares", async () => {
  const place = neighbours().write({
    ".git/HEAD": "",
    ".gitignore": "generated.ts\n",
    "tsconfig.base.json": { compilerOptions: { paths: { "@storage/*": ["./app/src/storage/*"] } } },
    "app/tsconfig.json": { extends: "../tsconfig.base.json" },
    "app/src/domain/order.ts": 'export { store } from "@storage/store";',
    "app/src/domain/generated.ts": 'export { store } from "@storage/store";',
  });
  const { violations } = await (await agentIn(place.in("app"))).ask("check_intent");
  expect(violations.map(({ at }) => at.split(":")[0])).toEqual(["src/domain/order.ts"]);
});
