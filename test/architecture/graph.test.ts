import { expect, test } from "vitest";
import { graphArchitecture } from "../../src/architecture/graph.js";
import { renderDot, renderMermaid } from "../../src/architecture/output/diagrams.js";
import { project } from "./project.js";

const layered = () =>
  project("layer top { [ui] }\nlayer bottom { [core.db, core.cache] }", {
    "ui/a.ts": 'import "../core/db";',
    "core/db.ts": 'import "../ui/a";',
    "core/cache.ts": "",
    "tools/deep/a.ts": 'import "../../core/cache";',
  });

test("modules are grouped by layer, and a violating edge is marked", () => {
  expect(layered().intent("graph")).toEqual({
    status: 0,
    stderr: "",
    stdout: `flowchart TD
  subgraph layer0["top"]
    m0["ui"]
  end
  subgraph layer1["bottom"]
    m1["core.cache"]
    m2["core.db"]
  end
  m3["tools"]
  m0 --> m2
  m2 ==>|"violates C.layers"| m0
  m3 --> m1
  linkStyle 1 stroke:#d1242f,color:#d1242f
`,
  });
});

test("--format dot draws the same, and --depth opens the modules that no rule names", () => {
  const { stdout } = layered().intent("graph", "--format", "dot", "--depth", "2");
  expect(stdout).toContain('subgraph cluster_layer0 { label="top";');
  expect(stdout).toContain('m3 [label="tools.deep"];');
  expect(stdout).toContain('m2 -> m0 [label="violates C.layers"');
});

test("a forbidden package is drawn, a cycle inside a module is a loop, and names stay text", async () => {
  const { root } = project('constraint k { app must_not depend_on package "pg"\napp must_be acyclic }', {
    "app/a.ts": 'import "pg";\nimport "./b";',
    "app/b.ts": 'import "./a";',
  });
  const graph = await graphArchitecture({ cwd: root });
  expect(graph.edges).toEqual([
    { from: "m0", to: "m0", files: 1, violates: ["C.k"] },
    { from: "m0", to: "m1", files: 1, violates: ["C.k"] },
  ]);
  expect(renderMermaid(graph)).toContain('m1(["package #34;pg#34;"])');
  expect(renderDot(graph)).toContain('m1 [label="package \\"pg\\"", shape=ellipse];');
});

test("what is left of a module beside a named part is labelled as the rest", async () => {
  const { root } = project("constraint k { app.util must_be acyclic }", { "app/util.ts": "", "app/a.ts": "" });
  expect((await graphArchitecture({ cwd: root })).nodes.map(({ name }) => name)).toEqual(["app (rest)", "app.util"]);
});
