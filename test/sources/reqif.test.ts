import { expect, test } from "vitest";
import { zip } from "../support/zip.js";
import { read } from "./sources.fixture.js";

const ref = (role, id) => `<${role}><X-REF>${id}</X-REF></${role}>`;
const value = (name, text) =>
  `<ATTRIBUTE-VALUE-STRING THE-VALUE="${text}">${ref("DEFINITION", name)}</ATTRIBUTE-VALUE-STRING>`;
const object = (id, ...values) =>
  `<SPEC-OBJECT IDENTIFIER="${id}">${ref("TYPE", "t")}<VALUES>${values.join("")}</VALUES></SPEC-OBJECT>`;
const under = (id, ...children) =>
  `<CHILDREN><SPEC-HIERARCHY>${ref("OBJECT", id)}${children.join("")}</SPEC-HIERARCHY></CHILDREN>`;
const relation = (type, source, target) =>
  `<SPEC-RELATION>${ref("TYPE", type)}${ref("SOURCE", source)}${ref("TARGET", target)}</SPEC-RELATION>`;
const names = { id: "ReqIF.ForeignID", text: "ReqIF.Text", chapter: "ReqIF.ChapterName", prefix: "ReqIF.Prefix" };
const relationTypes = ["satisfies", "is refined by", "conflicts with", "Type 1"];

const reqif = (...relations) => `<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns:h="http://www.w3.org/1999/xhtml"><CORE-CONTENT><REQ-IF-CONTENT>
<DATATYPES><D><SPECIFIED-VALUES><ENUM-VALUE IDENTIFIER="e" LONG-NAME="high"/></SPECIFIED-VALUES></D></DATATYPES>
<SPEC-TYPES>${relationTypes.map((name) => `<SPEC-RELATION-TYPE IDENTIFIER="${name}" LONG-NAME="${name}"/>`).join("")}
<SPEC-OBJECT-TYPE IDENTIFIER="t" LONG-NAME="System"><SPEC-ATTRIBUTES>${Object.entries(names)
  .map(([id, name]) => `<A IDENTIFIER="${id}" LONG-NAME="${name}"/>`)
  .join("")}
<A IDENTIFIER="risk" LONG-NAME="Risk"><DEFAULT-VALUE><V>${ref("DEFINITION", "risk")}${ref("VALUES", "e")}</V></DEFAULT-VALUE></A>
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE></SPEC-TYPES><SPEC-OBJECTS>
${object("a", value("id", "1"), `<V>${ref("DEFINITION", "text")}<THE-VALUE><h:div><h:p>Pay <h:b>by</h:b>  card &amp; cash</h:p><h:ul><h:li>fast</h:li> <h:li>safe<h:br/>too</h:li></h:ul></h:div></THE-VALUE></V>`)}
${object("c", value("id", "2"), value("chapter", "Refunds"))}
${object("b", value("id", "3"), value("text", "Refund"), value("risk", "low"))}
${object("d", value("id", "LOG"), value("text", "Log"))}
</SPEC-OBJECTS><SPEC-RELATIONS>
${relations.join("")}
</SPEC-RELATIONS><SPECIFICATIONS><SPECIFICATION><VALUES>${value("prefix", "SYS-")}</VALUES>
${under("a", under("c", under("b")))}</SPECIFICATION></SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;

const imported = (content, name = "r.reqif", mapping = "") =>
  read({ "model.ddd": `import reqif "${name}" ${mapping}`, [name]: content });

test.each([
  ["r.reqif", reqif()],
  ["r.reqif", reqif().replaceAll("\n", "\r\n")],
  ["r.reqif", reqif().replaceAll("\n", "\r")],
  ["r.reqif", Buffer.from(`\ufeff${reqif().replace("UTF-8", "UTF-16")}`, "utf16le")],
  ["r.reqif", reqif().replace("  card &amp; cash", "<![CDATA[ card & ]]><!-- or -->&#99;ash")],
  ["r.reqifz", zip("in/r.reqif", Buffer.from(reqif()))],
])("%s gives its objects, under the nearest one that is no chapter (%#)", async (name, content) => {
  const { model, ...result } = await imported(content, name);
  expect(result).toEqual({
    problems: [],
    passedOver: ["1 it is a chapter"],
    requirements: [
      `SYS-1 <  | Pay by card & cash | ${name}:8:1`,
      `SYS-3 < SYS-1 | Refund | ${name}:10:1`,
      `LOG <  | Log | ${name}:11:1`,
    ],
  });
  expect(model.requirements).toMatchObject([
    { type: "System", description: "Pay by card & cash\n\n- fast\n- safe\ntoo", attributes: { Risk: "high" } },
    { attributes: { Risk: "low" } },
    {},
  ]);
});

test.each([
  [relation("satisfies", "b", "d"), { parents: ["SYS-1", "LOG"] }],
  [relation("Type 1", "b", "d"), { parents: ["SYS-1", "LOG"] }],
  [relation("is refined by", "d", "b"), { parents: ["SYS-1", "LOG"] }],
  [relation("conflicts with", "b", "d"), { parents: ["SYS-1"], attributes: { "conflicts with": "LOG" } }],
  [
    relation("Type 1", "d", "b") + relation("Type 1", "b", "d"),
    { parents: ["SYS-1"], attributes: { "Type 1": "LOG" } },
  ],
])("a relation's name decides whether it gives a parent: %#", async (relations, expected) => {
  const { model, problems } = await imported(reqif(relations));
  expect([model.requirements[1], problems]).toMatchObject([expected, []]);
});

test("a line break in an attribute is a space, unless it is written as a reference", async () => {
  const { model } = await imported(reqif().replace('"Refund"', '"Refund\nin&#10;full"'));
  expect(model.requirements[1].description).toBe("Refund in\nfull");
});

test("a mapping may name an object's own identifier", async () => {
  const { model } = await imported(reqif(), "r.reqif", '{ id: "IDENTIFIER" }');
  expect(model.requirements.map(({ id }) => id)).toEqual(["a", "b", "d"]);
});

test.each([
  [reqif(relation("satisfies", "b", "gone")), "unresolved-link r.reqif:13:1"],
  [reqif(relation("satisfies", "b", "c")), "passed-over-link r.reqif:13:1"],
  [reqif(relation("satisfies", "a", "b")), "parent-cycle r.reqif:8:1"],
  [reqif().replace('"LOG"', '"SYS-1"'), "duplicate-name r.reqif:11:1"],
  [reqif().replace(/THE-VALUE="(\d|LOG)"/g, 'THE-VALUE="x"'), "uniform-ids r.reqif"],
  [reqif().slice(0, -30), "malformed-source r.reqif"],
  [reqif().replace("</SPEC-OBJECTS>", "</SPEC-OBJECT>"), "malformed-source r.reqif:12:1"],
  ["id,title", "malformed-source r.reqif:1:1"],
  ["<html/>", "malformed-source r.reqif"],
  [zip("r.reqif", Buffer.from(reqif()), 2 ** 31), "file-too-large r.reqif"],
  [zip("r.reqif", Buffer.alloc(2 ** 20, " "), 100), "malformed-source r.reqif"],
  [zip("r.png", Buffer.from("")), "malformed-source r.reqif"],
])("a mistake is reported at its own place: %#", async (content, problem) => {
  expect((await imported(content)).problems).toEqual([problem]);
});
