import { expect, test } from "vitest";
import { sandbox, savedForms } from "../support/sandbox.js";
import { read } from "./sources.fixture.js";

const sheet = `ID,Title,Description,Parent,Risk
SYS.1,Pay,"By card,
or ""cash""",,high
SYS.2,Refund,,SYS.1,
SYS.3,Log,,"SYS.1, SYS.2",low
`;
const csv = (text, mapping = "") => read({ "model.ddd": `import csv "r.csv" ${mapping}`, "r.csv": text });
const delimited = (sign) => sheet.replace(/"[^"]*"|,/g, (match) => (match === "," ? sign : match));

test.each(
  Object.entries({
    plain: sheet,
    ...savedForms(sheet),
    semicolons: delimited(";"),
    tabs: delimited("\t"),
    "a hint for Excel": `sep=;\n${delimited(";")}`,
    "a title": `Requirements, by id,,,\n\n${sheet}`,
    "empty rows": sheet.replace("SYS.2,R", ",,,,\n\nSYS.2,R"),
    "spaces around commas": delimited(" , "),
    capitals: sheet.replace(/.*/, (header) => header.toUpperCase()),
    "other usual headers": sheet.replace(/.*/, "Issue key,Summary,Text,Links,risk"),
  }),
)("a sheet with %s gives the same requirements", async (_, text) => {
  const { model, problems } = await csv(text);
  expect(problems).toEqual([]);
  expect(model.requirements.map((it) => [it.id, it.title, it.description, it.parents, it.attributes])).toEqual([
    ["SYS.1", "Pay", 'By card,\nor "cash"', [], { risk: "high" }],
    ["SYS.2", "Refund", undefined, ["SYS.1"], undefined],
    ["SYS.3", "Log", undefined, ["SYS.1", "SYS.2"], { risk: "low" }],
  ]);
});

test("a mapping names the columns, or says that there is none", async () => {
  const { model } = await csv('Nr;Text;Links;ID\n1;A 5" disk;wiki;x', '{ id: "nr", title: "Text", parent: "" }');
  expect(model.requirements).toMatchObject([
    { id: "1", title: 'A 5" disk', parents: [], attributes: { links: "wiki", id: "x" } },
  ]);
});

test.each([
  [`${sheet}SYS.2,Again`, "", "duplicate-name r.csv:6:1"],
  [`${sheet}SYS.4,Lost,,SYS.9`, "", "unresolved-link r.csv:6:1"],
  [`${sheet},No id`, "", "passed-over-item r.csv:6:1"],
  [`${sheet}Total,,,,3`, "", "passed-over-item r.csv:6:1"],
  [`${sheet}SYS.4,One, two,,,low`, "", "malformed-source r.csv:6"],
  [`${sheet}SYS.4,"Open\nSYS.5,"Swallowed"`, "", "malformed-source r.csv:6"],
  [Buffer.from(`${sheet}SYS.4,Café`, "latin1"), "", "malformed-source r.csv:6"],
  ["Nr,Title\n1,Pay", "", "malformed-source r.csv"],
  [sheet, '{ title: "Name" }', "malformed-source r.csv:1"],
  [sheet, '{ titel: "Title" }', "unknown-property model.ddd:1:22"],
  ["id,title\n", "", "empty-source model.ddd:1:12"],
])("a mistake is reported at its own place: %#", async (text, mapping, problem) => {
  expect((await csv(text, mapping)).problems).toEqual([problem]);
});

test("editing an imported sheet leaves test reports fresh, and makes an approval suspect", () => {
  const project = sandbox({ "model.ddd": 'import csv "r.csv"', "r.csv": sheet, "data.csv": "1" });
  project.write({ "out.json": { results: [{ name: "logs @SYS.3", status: "pass" }] } });
  const verify = () => project.ddd("verify", "--results", "out.json", "--require-fresh");
  project.ddd("stamp", "out.json");
  project.ddd("approve", "SYS.2", "--by", "tester");
  project.edit("r.csv", "Log,", "Log all,");
  expect(verify()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Read 3 requirements from csv "r.csv", and passed over nothing.'),
  });
  project.edit("r.csv", "By card", "By cheque");
  expect(verify().stderr).toContain("1 suspect requirement (SYS.2)");
  project.write({ "data.csv": "2" });
  expect(verify().stderr).toContain("is stale: data.csv");
});

test("the rows of a table above the one that is read are not lost in silence", async () => {
  expect((await csv(`ID,Note\nOLD-1,a\n\nSecond part\n${sheet}`)).problems).toEqual(["passed-over-item r.csv:2:1"]);
});
