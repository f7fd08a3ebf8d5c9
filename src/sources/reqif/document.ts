import { decodeXml, parseXml, type XmlElement, type XmlKind } from "../../host/xml.js";
import { limits } from "../../model/limits.js";
import { Lines } from "../../model/lines.js";
import type { Location } from "../../model/location.js";
import { malformed } from "../item.js";
import { plainTextOf } from "./xhtml.js";

export type Value = readonly [name: string, text: string];

export interface SpecObject {
  readonly identifier: string;
  readonly longName: string;
  readonly desc: string;
  /** The name of its type. */
  readonly type: string;
  readonly values: readonly Value[];
  readonly location: Location;
}

/** An object's place in a specification. The others are identifiers too. */
export interface Placement {
  readonly object: string;
  readonly above?: Placement;
  /** Those of the specification. */
  readonly values: readonly Value[];
  readonly location: Location;
}

export interface Relation {
  readonly type: string;
  readonly source: string;
  readonly target: string;
  readonly location: Location;
}

/** What a ReqIF file says, with names in place of references to types and definitions. */
export interface ReqifDocument {
  readonly file: string;
  readonly tool: string;
  readonly objects: readonly SpecObject[];
  readonly placements: readonly Placement[];
  readonly relations: readonly Relation[];
}

const reqif: XmlKind = {
  // To XML, a line break or a tab that is typed into an attribute is a space.
  options: { captureMetaData: true, attributeValueProcessor: (_, value) => value.replace(/[\t\n]/g, " ") },
  // Hierarchy takes two elements for each level.
  deepest: 3 * limits.nesting,
  whenCutOff: "so export or copy it again",
  malformed: (cause, place) => malformed("ReqIF", cause, place),
};

export async function readDocument(bytes: Buffer, file: string): Promise<ReqifDocument> {
  const xml = (await decodeXml(bytes, file, reqif)).replace(/\r\n?/g, "\n");
  const [root, lines] = [parseXml(xml, file, reqif), new Lines(xml)];
  if (root.tag !== "REQ-IF") throw reqif.malformed(`its root element is ${root.tag}, not REQ-IF`, { file });
  const inContent = (...path: string[]): XmlElement[] => root.select("CORE-CONTENT", "REQ-IF-CONTENT", ...path);
  const locate = ({ offset }: XmlElement): Location => ({ file, line: lines.positionAt(offset).line, column: 1 });

  const named = [
    ...inContent("SPEC-TYPES", "*"),
    ...inContent("SPEC-TYPES", "*", "SPEC-ATTRIBUTES", "*"),
    ...inContent("DATATYPES", "*", "SPECIFIED-VALUES", "*"),
  ];
  const names = new Map(named.map((each) => [each.attribute("IDENTIFIER"), each.attribute("LONG-NAME")?.trim()]));
  const nameOf = (identifier: string): string => names.get(identifier) || identifier;
  const read = (value: XmlElement): Value => {
    const choices = value.select("VALUES", "*").map((choice) => nameOf(plainTextOf(choice)));
    const text = value.attribute("THE-VALUE") ?? [...value.select("THE-VALUE").map(plainTextOf), ...choices].join(", ");
    return [nameOf(reference(value, "DEFINITION")), text.trim()];
  };
  const defaults = new Map(
    inContent("SPEC-TYPES", "*").map((type) => [
      type.attribute("IDENTIFIER"),
      type.select("SPEC-ATTRIBUTES", "*", "DEFAULT-VALUE", "*").map(read),
    ]),
  );
  const valuesOf = (element: XmlElement): Value[] => {
    const own = element.select("VALUES", "*").map(read);
    const others = defaults.get(reference(element, "TYPE"))?.filter(([name]) => !own.some(([it]) => it === name));
    return [...own, ...(others ?? [])];
  };

  const placements: Placement[] = [];
  const place = (parent: XmlElement, values: readonly Value[], above?: Placement): void => {
    for (const node of parent.select("CHILDREN", "SPEC-HIERARCHY")) {
      const placement = { object: reference(node, "OBJECT"), above, values, location: locate(node) };
      placements.push(placement);
      place(node, values, placement);
    }
  };
  for (const specification of inContent("SPECIFICATIONS", "*")) place(specification, valuesOf(specification));

  return {
    file,
    tool: root.select("THE-HEADER", "*", "SOURCE-TOOL-ID").map(plainTextOf).join(),
    objects: inContent("SPEC-OBJECTS", "SPEC-OBJECT").map((object) => ({
      identifier: object.attribute("IDENTIFIER") ?? "",
      longName: object.attribute("LONG-NAME") ?? "",
      desc: object.attribute("DESC") ?? "",
      type: names.get(reference(object, "TYPE")) ?? "",
      values: valuesOf(object),
      location: locate(object),
    })),
    placements,
    relations: inContent("SPEC-RELATIONS", "SPEC-RELATION").map((relation) => ({
      type: names.get(reference(relation, "TYPE")) ?? "",
      source: reference(relation, "SOURCE"),
      target: reference(relation, "TARGET"),
      location: locate(relation),
    })),
  };
}

/** The identifier in `<TYPE><…-REF>`. */
function reference(element: XmlElement, role: string): string {
  return element
    .select(role, "*")
    .map((each) => each.text())
    .join("")
    .trim();
}
