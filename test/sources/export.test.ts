import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exportRequirements } from "../../src/export/export.js";
import { sandbox } from "../support/sandbox.js";

const model = String.raw`requirement "SYS.1" { type: "Heading" title: "=1+1" status: Draft priority: 2
  description: "Line one\n\n  <b>&amp; \"two\"</b>;=2, C:\\new" attributes { ASIL: "B" title: "-x" verdict: "'@a" } }
requirement "a, b" { type: UseCase title: "Café 🙂" attributes { __proto__: "p" "ddd:status": "Done" } }
requirement Both parent "a, b", "SYS.1" { type: UserStory title: "t" }`;

/** All that an export says, but for where each requirement is. */
async function meaning(cwd, model) {
  const { requirements } = JSON.parse((await exportRequirements({ cwd, model })).text);
  return requirements.map(({ location, ...rest }) => rest);
}

async function roundTrip(project, format) {
  const cwd = project.root;
  await exportRequirements({ cwd, model: "model.ddd", format, out: `out/all.${format}` });
  project.write({ "again.ddd": `import ${format === "ddd" ? "" : format} "out/all.${format}"` });
  expect(await meaning(cwd, "again.ddd")).toEqual(await meaning(cwd, "model.ddd"));
}

test.each(["json", "csv", "reqif", "ddd"])("exporting as %s and importing again loses nothing", async (format) => {
  const project = sandbox({ "model.ddd": model });
  await roundTrip(project, format);

  const piece = fc.constantFrom(..."aZé1 ,;|\"'=-@\\<&{}".split(""), "id", "attribute:", "\n", "\t");
  const text = fc.string({ unit: piece, maxLength: 6 }).map((it) => JSON.stringify(it.trim() || "x"));
  const line = text.map((it) => it.replace(/\\[nt]/g, "_").replace(/^"@/, '"_'));
  const fields = fc.uniqueArray(fc.tuple(line, text, text, line), {
    selector: ([id]) => id,
    minLength: 60,
    maxLength: 60,
  });
  const [rows] = fc.sample(fields, { seed: 19, numRuns: 1 });
  const declarations = rows.map(
    (
      [id, title, more, name],
      at,
    ) => `requirement ${id} ${at > 1 ? `parent ${rows[at - 1][0]}, ${rows[at >> 2][0]}` : ""}
      { type: ${name} title: ${title} description: ${more} attributes { ${name}: ${title} } }`,
  );
  await roundTrip(project.write({ "model.ddd": declarations.join("\n") }), format);
});

test("JSON goes to stdout, with the verdicts when they are given", () => {
  const project = sandbox({
    "model.ddd": model,
    "v.json": { version: 1, requirements: { Both: { verdict: "FAILING" } } },
  });
  const { status, stdout, stderr } = project.ddd("export", "--verdicts", "v.json");
  expect([status, stderr]).toEqual([0, expect.stringContaining("no verdict for SYS.1, a, b")]);
  expect(JSON.parse(stdout).requirements[2]).toEqual({
    id: "Both",
    title: "t",
    description: "",
    type: "UserStory",
    parents: ["a, b", "SYS.1"],
    attributes: {},
    location: { file: "model.ddd", line: 4, column: 13 },
    verdict: "FAILING",
  });
  for (const format of ["csv", "reqif", "ddd"])
    expect(project.ddd("export", "--format", format, "--verdicts", "v.json").stdout).toContain("FAILING");
});

test("no cell of a CSV starts a formula", () => {
  const { stdout } = sandbox({ "model.ddd": model }).ddd("export", "--format", "csv");
  const cells = parse(stdout, { bom: true }).flat();
  expect(cells).toContain("'=1+1");
  expect(cells.filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
});

test("ReqIF says when it leaves a character out", () => {
  const project = sandbox({ "model.ddd": String.raw`requirement A { type: UseCase title: "a\0" }` });
  expect(project.ddd("export", "--format", "reqif").stderr).toContain("Control characters are left out of A");
});

test("an export never replaces what it is made from", () => {
  const project = sandbox({ "model.ddd": 'import csv "r.csv"', "r.csv": "id,title\nA,a" });
  expect(project.ddd("export", "--format", "csv", "--out", "./r.csv").status).toBe(2);
  expect(project.read("r.csv")).toBe("id,title\nA,a");
});
