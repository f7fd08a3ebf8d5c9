import { expect, it, vi } from "vitest";
import { sandbox } from "../../test/support/sandbox.js";
import { openProject } from "../host/project.js";
import { loadIntent } from "../language/load-intent.js";
import { readModel } from "../language/load-model.js";
import { recallIntent, recallModel } from "./recall.js";

vi.mock("./load-intent.js", { spy: true });
vi.mock("./load-model.js", { spy: true });

it("gives what loading would, and loads only when a file, its name or the working directory has changed", async () => {
  const box = sandbox({
    "package.json": {},
    "intent/a.intent": `concern A { apply CircuitBreaker(threshold: 5, timeout: 30s, probe_limit: 2) to B.c }`,
  });
  const loadsIn = async (cwd = box.root, cache = true) => {
    const project = await openProject({ cwd });
    const expected = await loadIntent(project, box.path("intent"));
    loadIntent.mockClear();
    expect(await recallIntent(project, box.path("intent"), cache)).toEqual(expected);
    return loadIntent.mock.calls.length;
  };
  expect([await loadsIn(), await loadsIn(), await loadsIn(box.root, false)]).toEqual([1, 0, 1]);
  box.edit("intent/a.intent", "5", "6");
  expect(await loadsIn()).toBe(1);
  box.write({ "intent/b.intent": box.read("intent/a.intent") }).remove("intent/a.intent");
  expect([await loadsIn(), await loadsIn(box.path("intent"))]).toEqual([1, 1]);
});

it("parses a model again when an import is edited, goes or appears, and makes no .loom of its own", async () => {
  const part = (title) => ({ "part.ddd": `requirement A { type: UserStory  title: "${title}" }` });
  const box = sandbox({ "package.json": {}, "m.ddd": 'import "./part.ddd"', ...part("one") });
  const reads = async () => {
    const project = await openProject({ cwd: box.root });
    const expected = await readModel(project, "m.ddd");
    readModel.mockClear();
    expect(await recallModel(project, "m.ddd")).toEqual(expected);
    return readModel.mock.calls.length;
  };
  expect([await reads(), await reads(), box.exists(".loom")]).toEqual([1, 1, false]);
  for (const change of [{ ".loom/any": "" }, part("two"), undefined, part("two"), { ".loom/cache/model": "damaged" }]) {
    if (change) box.write(change);
    else box.remove("part.ddd");
    expect([await reads(), await reads()]).toEqual([1, 0]);
  }
});
