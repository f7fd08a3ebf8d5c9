import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { read } from "./sources.fixture.js";

const spec = `# Auth
## Requirements
### Requirement: Login \`works\`!
Users SHALL sign in.

#### Scenario: Wrong password (twice)
- **WHEN** it is wrong

\`\`\`md
### Requirement: In a fence
\`\`\`
`;
const openSpec = { "openspec/specs/auth/spec.md": spec, "openspec/changes/add-otp/specs/auth/spec.md": spec };

describe("OpenSpec", () => {
  test.each(["openspec", "openspec/specs"])("%s gives requirements and their scenarios", async (path) => {
    const { model, requirements } = await read({ "model.ddd": `import openspec "${path}"`, ...openSpec });
    expect(requirements).toEqual([
      "auth/login-works <  | Login works! | openspec/specs/auth/spec.md:3:5",
      "auth/login-works/wrong-password-twice < auth/login-works | Wrong password (twice) | openspec/specs/auth/spec.md:6:6",
    ]);
    expect(model.requirements[0]).toMatchObject({
      description: "Users SHALL sign in.",
      attributes: { capability: "auth" },
    });
  });

  test("a change is read when it is asked for, without what it removes", async () => {
    const delta = "## ADDED Requirements\n### Requirement: Otp\n## REMOVED Requirements\n### Requirement: Sms";
    const files = { "model.ddd": 'import openspec "changes/otp"', "changes/otp/specs/id/auth/spec.md": delta };
    const { model, passedOver } = await read(files);
    expect([model.requirements.map(({ id }) => id), passedOver]).toEqual([
      ["id/auth/otp"],
      ["1 the change removes or renames it"],
    ]);
  });

  test.each([
    ["### Requirement: login works", "duplicate-name specs/a/spec.md:12:5"],
    ["## Notes\n#### Scenario: Alone", "passed-over-item specs/a/spec.md:13:6"],
    ["#### Scenario 2: Numbered", "passed-over-item specs/a/spec.md:12:6"],
    ["</details>\n#### Scenario: Hidden", "passed-over-item specs/a/spec.md:13:1"],
    ["**Scenario: In bold**", "passed-over-item specs/a/spec.md:12:1"],
  ])("%j is reported", async (more, problem) => {
    const { problems } = await read({ "model.ddd": 'import openspec "specs"', "specs/a/spec.md": spec + more });
    expect(problems).toEqual([problem]);
  });
});

const doorstop = {
  "reqs/.doorstop.yml": "settings:\n  prefix: REQ\n",
  "reqs/REQ001.yml": "header: |\n  Pay\nlevel: 1.10\nlinks: []\nreviewed: null\nref: ''\ntext: |\n  By card.\n",
  "reqs/REQ002.yml": "normative: false\ntext: Chapter\n",
  "reqs/REQ003.yml": "active: false\ntext: Dropped\n",
  "reqs/index.yml": "outline: []\n",
  "reqs/README.md": "# About\n",
  "reqs/tests/.doorstop.yml": "settings:\n  prefix: TST\n  itemformat: markdown\n",
  "reqs/tests/TST-001.md": "---\nlinks:\n- req1: abc=\n---\n\n# Declined\n\nIt says so.\n",
  "reqs/tests/TST-002.md": "---\nlinks:\n- REQ001\n- TST-001: null\n---\n\nNo header.\n\nMore.\n",
};

describe("Doorstop", () => {
  const imported = (more) => read({ "model.ddd": 'import doorstop "reqs"', ...doorstop, ...more });

  test("gives the active, normative items of every document", async () => {
    const { model, ...result } = await imported();
    expect(result).toEqual({
      problems: [],
      passedOver: ["1 it is not normative", "1 it is inactive"],
      requirements: [
        "REQ001 <  | Pay | reqs/REQ001.yml:1:1",
        "TST-001 < REQ001 | Declined | reqs/tests/TST-001.md:1:1",
        "TST-002 < REQ001,TST-001 | No header. | reqs/tests/TST-002.md:1:1",
      ],
    });
    expect(model.requirements[0].attributes).toEqual({ document: "REQ", level: "1.10" });
    expect(model.requirements.map((it) => it.description)).toEqual(["By card.", "It says so.", "No header.\n\nMore."]);
  });

  test.each([
    ["reqs/REQ004.yml", "text: a\nlinks:\n- REQ009: null", "unresolved-link reqs/REQ004.yml:3:3"],
    ["reqs/tests/TST-003.md", "---\nlinks:\n- REQ003\n---\na", "passed-over-link reqs/tests/TST-003.md:3:3"],
    ["reqs/REQ004.yml", "text: a\ntext: b", "malformed-source reqs/REQ004.yml:2:1"],
    ["reqs/REQ004.md", "a", "passed-over-item reqs/REQ004.md"],
  ])("%s with %j is reported", async (path, text, problem) => {
    expect((await imported({ [path]: text })).problems).toEqual([problem]);
  });
});

test("init imports the folders of OpenSpec, spec-kit and Doorstop, but not samples or empty ones", () => {
  const files = {
    ...openSpec,
    ...doorstop,
    "specs/001-albums/spec.md": "- **FR-001**: Albums",
    "docs/specs/001-notes/spec.md": "Only prose",
    "test/fixtures/openspec/specs/a/spec.md": spec,
  };
  const project = sandbox(files);
  expect(project.throughline("init").status).toBe(0);
  expect(project.read("model.ddd").match(/^import .*/gm)).toEqual([
    'import openspec "openspec/specs"',
    'import markdown "specs/*/spec.md"',
    'import doorstop "reqs"',
  ]);
  expect(project.ddd("validate").stdout).toContain("6 requirements");
});

describe("a Doorstop item", () => {
  const document = {
    "model.ddd": 'import doorstop "reqs"',
    "reqs/.doorstop.yml": "settings:\n  prefix: REQ\n",
    "reqs/REQ001.yml": "text: Pays",
  };

  test("whose name is no uid is a warning, and other files are not", async () => {
    const others = { "reqs/REQ002 copy.yml": "text: b", "reqs/index.yml": "", "reqs/REQ.md": "" };
    expect((await read({ ...document, ...others })).problems).toEqual(["passed-over-item reqs/REQ002 copy.yml"]);
  });

  test("can be deleted without making a test report stale", () => {
    const results = '<testsuite name="s"><testcase name="pays @REQ001"/></testsuite>';
    const project = sandbox({ ...document, "reqs/REQ002.yml": "text: b", "reqs/data1.json": "1", "r.xml": results });
    const verify = () => project.ddd("verify", "--from-junit", "r.xml");
    project.stamped("r.xml").remove("reqs/REQ002.yml");
    expect(verify().status).toBe(0);
    project.remove("reqs/data1.json");
    expect(verify().stderr).toContain("is stale: reqs/data1.json is gone");
  });
});
