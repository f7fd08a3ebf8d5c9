import { hashText } from "../host/hashes.js";
import { groupBy } from "../model/collections.js";
import { diagnostic } from "../model/diagnostic.js";
import { notInXml, xmlText } from "../output/markup.js";
import { ourTool } from "../sources/reqif/reqif.js";
import { type ExportContext, type Exported, otherCells } from "./exported.js";

/** XML parsers limit nesting. A requirement below this depth goes at the top, and its relations say where it belongs. */
const deepest = 40;

/** ReqIF 1.2: an object for each requirement, under its first parent, and a relation to each of its parents. */
export function writeReqif(requirements: readonly Exported[], { title, now, warn }: ExportContext): string {
  const time = now.toISOString();
  const objects = requirements.map((requirement) => ({ ...requirement, values: valuesOf(requirement) }));
  const ids = objects
    .filter(({ type, values }) => [type, ...values.flat()].some((text) => text.search(notInXml) >= 0))
    .map(({ id }) => id);
  if (ids.length > 0) warn(diagnostic("characters-left-out", { ids }));

  const identified = (tag: string, key: Key, more: Attributes, ...content: Content): string =>
    element(tag, { IDENTIFIER: identifier(tag, key), "LAST-CHANGE": time, ...more }, ...content);
  const longest = objects
    .flatMap(({ values }) => values)
    .reduce((most, [, text]) => Math.max(most, text.length), 32_000);
  const types = [...groupBy(objects, ({ type }) => type)].map(([type, members]) => {
    const names = new Set(members.flatMap(({ values }) => values.map(([name]) => name)));
    const text = reference("TYPE", "DATATYPE-DEFINITION-STRING", []);
    const definitions = [...names].map((name) => identified(definition, [type, name], { "LONG-NAME": name }, text));
    return identified("SPEC-OBJECT-TYPE", [type], { "LONG-NAME": type }, element("SPEC-ATTRIBUTES", {}, definitions));
  });
  const specObjects = objects.map(({ id, type, values }) => {
    const written = values.map(([name, text]) =>
      element("ATTRIBUTE-VALUE-STRING", { "THE-VALUE": text }, reference("DEFINITION", definition, [type, name])),
    );
    const content = [reference("TYPE", "SPEC-OBJECT-TYPE", [type]), element("VALUES", {}, written)];
    return identified("SPEC-OBJECT", [id], {}, content);
  });
  const relations = requirements.flatMap(({ id, parents }) =>
    parents.map((parent) =>
      identified("SPEC-RELATION", [id, parent], {}, [
        reference("TYPE", "SPEC-RELATION-TYPE", []),
        reference("SOURCE", "SPEC-OBJECT", [id]),
        reference("TARGET", "SPEC-OBJECT", [parent]),
      ]),
    ),
  );

  const children = groupBy(requirements, ({ parent }) => parent);
  const tops = children.get(undefined) ?? [];
  const hierarchy = ({ id }: Exported, depth: number): string => {
    const below = children.get(id) ?? [];
    if (depth === deepest) for (const child of below) tops.push(child);
    const nested = depth === deepest ? [] : below.map((child) => hierarchy(child, depth + 1));
    const inner = nested.length > 0 ? [element("CHILDREN", {}, nested)] : [];
    return identified("SPEC-HIERARCHY", [id], {}, reference("OBJECT", "SPEC-OBJECT", [id]), inner);
  };
  const outline: string[] = [];
  for (const top of tops) outline.push(hierarchy(top, 1));

  const header = {
    "CREATION-TIME": time,
    "REQ-IF-TOOL-ID": ourTool,
    "REQ-IF-VERSION": "1.0",
    "SOURCE-TOOL-ID": ourTool,
  };
  const facts = Object.entries({ ...header, TITLE: title }).map(([tag, text]) => `<${tag}>${xmlText(text)}</${tag}>`);
  const specification = [reference("TYPE", "SPECIFICATION-TYPE", []), element("CHILDREN", {}, outline)];
  const content = Object.entries({
    DATATYPES: [identified("DATATYPE-DEFINITION-STRING", [], { "LONG-NAME": "Text", "MAX-LENGTH": `${longest}` })],
    "SPEC-TYPES": [
      ...types,
      identified("SPEC-RELATION-TYPE", [], { "LONG-NAME": "has parent" }),
      identified("SPECIFICATION-TYPE", [], { "LONG-NAME": "Model" }),
    ],
    "SPEC-OBJECTS": specObjects,
    "SPEC-RELATIONS": relations,
    SPECIFICATIONS: [identified("SPECIFICATION", [title], { "LONG-NAME": title }, specification)],
  }).map(([tag, members]) => element(tag, {}, members));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element(
    "REQ-IF",
    { xmlns: "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" },
    element("THE-HEADER", {}, element("REQ-IF-HEADER", { IDENTIFIER: identifier("header", [title]) }, facts)),
    element("CORE-CONTENT", {}, element("REQ-IF-CONTENT", {}, content)),
  )}\n`;
}

/** As strings, since XHTML would not keep a description's line breaks and indentation. */
function valuesOf(requirement: Exported): [name: string, text: string][] {
  const { id, title, description = "" } = requirement;
  return [["ReqIF.ForeignID", id], ["ReqIF.Name", title], ["ReqIF.Text", description], ...otherCells(requirement)];
}

const definition = "ATTRIBUTE-DEFINITION-STRING";

type Key = readonly string[];
type Attributes = Readonly<Record<string, string>>;
type Content = (string | readonly string[])[];

/** The same in every export, so that a tool which reads the next one updates its objects. */
function identifier(tag: string, key: Key): string {
  return `_${hashText(JSON.stringify([tag, ...key])).slice(-24)}`;
}

function reference(role: string, tag: string, key: Key): string {
  return `<${role}><${tag}-REF>${identifier(tag, key)}</${tag}-REF></${role}>`;
}

function element(tag: string, attributes: Attributes, ...content: Content): string {
  const head = [tag, ...Object.entries(attributes).map(([name, value]) => `${name}="${xmlText(value)}"`)].join(" ");
  const lines = content.flat();
  return lines.length === 0 ? `<${head}/>` : `<${head}>\n${lines.join("\n")}\n</${tag}>`;
}
