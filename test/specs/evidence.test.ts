import { describe, expect, test } from "vitest";
import { openProject } from "../../src/project/project.js";
import { provider } from "../../src/specs/evidence.js";
import { counterDocument, counterProject } from "./counter.fixture.js";

const location = { file: "model.ddd", line: 1, column: 1 };
const spec = (section, file = "docs/counter.md") => ({ kind: "spec", file, section, location });

async function outcomes(project, entries, run = false) {
  return (await provider.evaluate(entries, await openProject({ cwd: project.root }), { run, reports: [] })).outcomes;
}

async function statuses(project, run = false) {
  const entries = [spec("Adding"), spec("Starting"), spec("Counter"), spec()];
  return (await outcomes(project, entries, run)).map(({ status }) => status).join(" ");
}

describe("spec evidence", () => {
  test("is missing until a run, and again once the document's text changes", async () => {
    const project = counterProject();
    expect(await statuses(project)).toBe("missing missing missing missing");
    expect(await statuses(project, true)).toBe("pass pass pass pass");
    project.write({ "docs/counter.md": counterDocument.replaceAll("\n", "\r\n") });
    expect(await statuses(project)).toBe("pass pass pass pass");
    project.edit("docs/counter.md", "are old", "are new");
    expect(await outcomes(project, [spec()])).toEqual([
      {
        status: "missing",
        message: "docs/counter.md has changed since the last specs report. Run `ddd specs`, or add --run.",
      },
    ]);
  });

  test("a failure reaches its own section and those around it, and says where", async () => {
    const project = counterProject().edit("src/add.ts", "a + b", "a * b");
    expect(await statuses(project, true)).toBe("fail pass fail fail");
    expect(await outcomes(project, [spec("Adding")])).toMatchObject([
      {
        message: expect.stringContaining("Expected 5, actual 0."),
        location: { file: "docs/counter.md", line: 5, column: 23 },
      },
    ]);
  });

  test("drift fails every section of its file, and no other file", async () => {
    const project = counterProject({ "docs/other.md": "The total is 0." });
    await statuses(project, true);
    expect(await statuses(project.edit("docs/counter.md", "total is 5", "totl is 5"), true)).toBe(
      "fail fail fail fail",
    );
    expect(await outcomes(project, [spec(undefined, "docs\\other.md")])).toEqual([{ status: "pass" }]);
  });

  test("a section with no examples, and a document that is never run, are missing and say why", async () => {
    const project = counterProject({ "notes.md": "The total is 0." });
    expect(await outcomes(project, [spec("History"), spec(undefined, "notes.md")], true)).toEqual([
      { status: "missing", message: expect.stringContaining("has no examples") },
      { status: "missing", message: expect.stringContaining('"docs" in verification.config.json does not include it') },
    ]);
  });

  test("a section that checks nothing is missing, and the run's warnings come with the outcomes", async () => {
    const project = counterProject({ "docs/other.md": "I add 1." }).edit("docs/counter.md", "total is 5", "totl is 5");
    expect(await statuses(project, true)).toBe("missing pass pass pass");
    const evaluate = async () =>
      provider.evaluate([spec("Adding")], await openProject({ cwd: project.path("docs") }), { reports: [] });
    expect(await evaluate()).toMatchObject({
      outcomes: [{ message: expect.stringContaining("checks nothing") }],
      warnings: ["no-sensor", "near-miss"].map((code) => ({
        code,
        severity: "warning",
        location: { file: "counter.md", line: 5 },
      })),
    });
    project.edit("docs/counter.md", "totl", "total");
    expect((await evaluate()).warnings).toEqual([]);
  });

  test("neither a filtered run nor one that breaks off leaves unrun examples passing", async () => {
    const project = counterProject();
    await statuses(project, true);
    project.ddd("specs", "--grep", "Adding");
    expect(await statuses(project)).toBe("pass missing missing missing");
    expect(project.write({ "src/add.ts": "throw 1;" }).ddd("specs").status).toBe(2);
    expect(await statuses(project)).toBe("missing missing missing missing");
  });

  test("a run that finds no steps leaves nothing passing either", async () => {
    const project = counterProject();
    await statuses(project, true);
    await expect(statuses(project.remove("tests/counter.steps.ts"), true)).rejects.toThrow("No file matches");
    expect(await statuses(project)).toBe("missing missing missing missing");
  });

  test("a file or section that does not exist, or exists twice, is a fault in the model", async () => {
    const project = counterProject({ "docs/twice.md": "# A\n\n## Tax\n\n# `B`\n\n## Tax\n\n```\n# Code\n```" });
    const entries = [
      spec(undefined, "docs/countre.md"),
      spec("Addng"),
      spec("Tax", "docs/twice.md"),
      spec("Code", "docs/twice.md"),
      spec("B > Tax", "./docs/twice.md"),
    ];
    const faults = await provider.check(entries, await openProject({ cwd: project.root }));
    expect(faults.map(({ message }) => message)).toEqual([
      'There is no document "docs/countre.md" under the project root. Did you mean "docs/counter.md"?',
      'docs/counter.md has no section "Addng". Did you mean "Adding"?',
      expect.stringContaining('has a section "Tax" at lines 3 and 7.'),
      'docs/twice.md has no section "Code".',
    ]);
  });
});
