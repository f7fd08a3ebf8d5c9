import { availableParallelism } from "node:os";
import { expect, it, vi } from "vitest";
import { sandbox } from "../../test/support/sandbox.js";
import { Files } from "../host/files.js";
import { connector } from "./rust/connector.js";
import { Summaries } from "./summaries.js";

const summarise = await connector.summariser();

/** The first file is large enough to call for workers, if there are enough others. */
function summariesOf(count) {
  const paths = Array.from({ length: count }, (_, index) => `m${index}.rs`);
  const project = sandbox(Object.fromEntries(paths.map((path, index) => [path, `struct S${index};`])));
  project.write({ "m0.rs": `// ${"long ".repeat(110_000)}` });
  const parsedHere = vi.fn(summarise);
  const settings = { language: "rust", root: project.root, paths, includeTests: false };
  const summaries = new Summaries(new Files(project.root), settings, parsedHere);
  summaries.of("m0.rs");
  return { project, summaries, parsedHere };
}

it.skipIf(availableParallelism() < 2)(
  "has workers read ahead, and takes their word only for the same bytes",
  async () => {
    const { project, summaries, parsedHere } = summariesOf(120);
    await Promise.all(summaries.workers.map(({ worker }) => new Promise((done) => worker.once("exit", done))));
    project.write({ "m7.rs": "struct Edited;" });
    expect(summaries.of("m9.rs")).toEqual(summarise({ path: "m9.rs", text: "struct S9;", includeTests: false }));
    expect(summaries.of("m7.rs").items).toMatchObject([{ name: "Edited" }]);
    expect(parsedHere.mock.calls.map(([{ path }]) => path)).toEqual(["m0.rs", "m7.rs"]);
  },
);

it("starts no worker for a few files", () => {
  expect(summariesOf(20).summaries.workers).toEqual([]);
});
