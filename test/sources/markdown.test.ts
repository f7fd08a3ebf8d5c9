import { expect, test } from "vitest";
import { example, sandbox, savedForms } from "../support/sandbox.js";
import { read } from "./sources.fixture.js";

const spec = `---
id: REQ-99
---
# Shop

## REQ-1 A customer can *pay*

- **FR-001**: By card
  - [ ] \`FR-001a\` - Even abroad
- UTF-8 is not an id
- Nor is REQ-7 in the middle

### Notes

1. AC-2. Declined cards are refused

\`\`\`md
## REQ-8 In a fence
\`\`\`

## Later

- REQ-3 Refunds
`;

test.each(Object.entries({ ...savedForms(spec), "a web page has it": spec.replace(/([#-]) /g, "$1\u00A0") }))(
  "markdown saved as %s gives its headings and list items",
  async (_, text) => {
    expect(await read({ "model.ddd": 'import markdown "spec.md"', "spec.md": text })).toMatchObject({
      problems: [],
      requirements: [
        "REQ-1 <  | A customer can pay | spec.md:6:4",
        "FR-001 < REQ-1 | By card | spec.md:8:3",
        "FR-001a < FR-001 | Even abroad | spec.md:9:5",
        "AC-2 < REQ-1 | Declined cards are refused | spec.md:15:4",
        "REQ-3 <  | Refunds | spec.md:23:3",
      ],
    });
  },
);

test("a model refers to imported requirements as to its own, and a file is read once", async () => {
  const { model, problems } = await read({
    "model.ddd": `import markdown "docs" import markdown "docs/*.md"
      requirement Own parent REQ-1 { type: UseCase title: "t" }  testCase T verifies FR-001 {}`,
    "docs/spec.md": spec,
  });
  expect([problems, model.requirements[0].parent, model.testCases[0].requirement]).toEqual([[], "REQ-1", "FR-001"]);
});

test("spec-kit's features keep their ids apart", async () => {
  const feature = "### User Story 1 - Browse (Priority: P2)\n\n## Requirements\n\n- **SC-001**: Quick\n";
  const { model } = await read({
    "model.ddd": 'import markdown "specs/*/spec.md"',
    "specs/001-a/spec.md": feature,
    "specs/002-b/spec.md": feature,
  });
  expect(model.requirements.map(({ id }) => id)).toEqual(["001-a/US-1", "001-a/SC-001", "002-b/US-1", "002-b/SC-001"]);
  expect(model.requirements[0]).toMatchObject({ type: "UserStory", title: "Browse", priority: 2 });
});

test.each([
  ['import markdown "a.md"', "# R-1 a\n\n# R-1 b", "duplicate-name a.md:3:3"],
  ['import markdown "a.md" requirement R-1 { type: UseCase title: "t" }', "# R-1 a", "duplicate-name a.md:1:3"],
  ['import markdown "a.md" testCase T verifies R-2 {}', "# R-1 a", "unresolved-reference model.ddd:1:44"],
  ['import markdown "a.md"', "# R-1 a\n\n| Id |\n| - |\n| R-1 |\n| R-2 |", "passed-over-item a.md:6:3"],
  ['import markdown "a.md"', "# R-1 a\n\n##R-2 b", "passed-over-item a.md:3:1"],
  ['import markdown "a.md"', "# Nothing", "empty-source model.ddd:1:17"],
  ['import markdown "docs/*.md"', "", "missing-import model.ddd:1:17"],
  ['import markdwn "a.md"', "", "unknown-source model.ddd:1:8"],
])("%s with %j is reported at its own place", async (model, markdown, problem) => {
  expect((await read({ "model.ddd": model, "a.md": markdown })).problems).toEqual([problem]);
});

test("markdown that nests past the limit is refused", async () => {
  const { problems } = await read({ "model.ddd": 'import markdown "a.md"', "a.md": `${"> ".repeat(150)}# R-1 a` });
  expect(problems).toEqual(["nested-too-deep a.md:1"]);
});

test("a long file is read as a short one, wherever its fences and lists fall", async () => {
  const section = (n) =>
    `## R-${n} a\n\n~~~\n${"## X-1 no\n- X-2 no\n".repeat(n % 40)}~~~\n\n- S-${n} b\n- T-${n} c\n  more\n`;
  const text = Array.from({ length: 80 }, (_, n) => section(n)).join("");
  const { model, requirements } = await read({ "model.ddd": 'import markdown "a.md"', "a.md": text });
  expect(requirements).toHaveLength(240);
  expect(requirements.at(-1)).toBe(`T-79 < R-79 | c more | a.md:${text.split("\n").length - 2}:3`);
  expect(model.requirements.filter(({ description }) => /^~~~\n[^~]*~~~$/.test(description))).toHaveLength(80);
});

test("a description is the text under a requirement that no other has", async () => {
  const text =
    "## R-1 Pay <amount>\n\nWhy.\n\n- R-2 By card\n  - in euros\n- or not\n\n### Notes\n\n    code\n\n---\n\n## End\n\nNo.";
  const { model } = await read({ "model.ddd": 'import markdown "a.md"', "a.md": text });
  expect(model.requirements.map(({ title, description }) => [title, description])).toEqual([
    ["Pay <amount>", "Why.\n\n- or not\n\n### Notes\n\n    code"],
    ["By card", "By card\n- in euros"],
  ]);
});

test("spec-kit's plans and tasks only mention requirements", async () => {
  const text = "- **FR-001**: Quick";
  const files = { "model.ddd": 'import markdown "specs"', "specs/001-a/spec.md": text, "specs/001-a/plan.md": text };
  expect(await read(files)).toMatchObject({
    requirements: ["001-a/FR-001 <  | Quick | specs/001-a/spec.md:1:3"],
    passedOver: ["1 it is a file of spec-kit's working notes"],
  });
});

test("the example goes from a specification and tagged tests to a verdict, with a one-line model", () => {
  const project = example("spec-first");
  expect(project.read("model.ddd")).toBe('import markdown "spec.md"\n');
  expect(project.ddd("verify", "--run", "--strict")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Verified 5/5 requirements"),
  });
  project.edit("src/password.ts", ">= 12", ">= 8");
  expect(project.ddd("verify", "--run")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("tagged @FR-001 failed"),
  });
});

const withFirst = (text) => read({ "model.ddd": 'import markdown "a.md"', "a.md": `# R-1 a\n\n${text}` });

test.each([
  ["- **FR-2**:Pays", "FR-2"],
  ["- **FR-2**：Pays", "FR-2"],
  ["## SYS.4.1 Pays", "SYS.4.1"],
])("%j declares a requirement", async (text, id) => {
  expect((await withFirst(text)).requirements[1]).toContain(`${id} < R-1 | Pays |`);
});

test.each([
  ["- FR-2, FR-3: b", "3:3", "one id"],
  ["- **NFR001**: b", "3:3", "one id"],
  ["## REQ_9: b", "3:4", "one id"],
  ["<details>\nb\n</details>\n## R-2 b", "6:1", "HTML that starts on line 3"],
  ["```\ncode\n\n## R-2 b", "6:1", "fence on line 3 is never closed"],
  ["<!-- note\n\n## R-2 b", "5:1", "comment on line 3 is never closed"],
  ["Text\n\n    - **R-2**: b", "5:5", "indented"],
  ["Needs:\n**R-2**: b", "4:1", "only a heading"],
])("%j is not lost in silence", async (text, place, cause) => {
  expect(await withFirst(text)).toMatchObject({
    problems: [`passed-over-item a.md:${place}`],
    passedOver: [expect.stringContaining(cause)],
  });
});

test.each([
  "- X.509 certificates\n- SHA256: a hash\n- HTTP2: on\n- R-1's owner\n- UTF-8, always\n- R-1–R-5 are old",
  "<!--\n## R-2 b\n-->",
  "- Item\n  ```\n  ## R-2 b\n  ```",
  "As is said in\nR-2 of another document",
])("%j is not taken for a requirement", async (text) => {
  const { requirements, passedOver } = await withFirst(text);
  expect([requirements.length, passedOver]).toEqual([1, []]);
});

test("a requirement that is struck out is counted, with no warning", async () => {
  expect(await withFirst("- ~~**R-2**: b~~")).toMatchObject({ problems: [], passedOver: ["1 it is struck out"] });
});

test("a test that carries a spec-kit id without its feature is told the whole id", () => {
  const project = sandbox({
    "model.ddd": 'import markdown "specs"',
    "specs/001-a/spec.md": "- **FR-001**: Quick",
    "r.xml": '<testsuite name="s"><testcase name="is quick @FR-001"/></testsuite>',
  });
  expect(project.ddd("verify", "--from-junit", "r.xml").stderr).toContain('Did you mean "001-a/FR-001"?');
});
