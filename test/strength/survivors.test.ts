import { expect, onTestFinished, test } from "vitest";
import { agentIn } from "../mcp/agent.fixture.js";
import { Editor } from "../support/editor.js";
import { allKilled, mutant, mutation, orders, source } from "./project.fixture.js";

const weak = mutation([...allKilled, mutant("pay", "cents >= 0", "Survived", { coveredBy: ["pays"] })]);

test("an agent is given each survivor, and each requirement's score", async () => {
  const project = orders({ "m.json": weak });
  project.edit("verification.config.json", "[", '[{"adapter":"mutation","reportPath":"m.json"},');
  const agent = await agentIn(project);
  expect(await agent.ask("verify_requirements", { id: "PAY" })).toMatchObject({
    requirements: [{ id: "PAY", strength: { killed: 1, total: 2, score: 50 } }],
    survivors: [{ requirement: "PAY", at: "src/order.ts:3:12", original: "cents > 0", replacement: "cents >= 0" }],
  });
  expect((await agent.ask("verify_requirements", { id: "CANCEL" })).survivors).toBeUndefined();
});

test("the editor marks a survivor once it is measured, and until its code changes", async () => {
  const project = orders({ "m.json": weak });
  const editor = new Editor(project);
  await editor.start();
  onTestFinished(() => editor.stop());
  await editor.show("src/order.ts");
  await editor.diagnostics("src/order.ts");

  project.ddd("strength", "--from-mutation", "m.json");
  expect(await editor.diagnostics("src/order.ts", "surviving-mutant")).toMatchObject([
    {
      message: "Replaced by cents >= 0: this change breaks nothing that PAY checks.",
      range: { start: { line: 2, character: 11 }, end: { line: 2, character: 20 } },
    },
  ]);
  project.ddd("verify", "--from-mutation", "m.json");
  await editor.show("model.ddd");
  expect((await editor.ask("codeLens", "model.ddd"))[1].command.title).toMatch(/1 of 1 passed · strength 50%$/);

  await editor.save("src/order.ts", source.replace("> 0", "> 1"));
  await editor.diagnostics("src/order.ts");
  expect(editor.faults).toEqual([]);
});
