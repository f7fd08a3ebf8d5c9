import type { Location } from "../../model/location.js";
import { malformed } from "../item.js";
import { type Element, parseXml, plainTextOf, select } from "./xml.js";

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

export function readDocument(bytes: Buffer, file: string): ReqifDocument {
  const root = parseXml(bytes, file);
  if (root?.tag !== "REQ-IF") throw malformed("ReqIF", `its root element is ${root?.tag}, not REQ-IF`, { file });
  const inContent = (...path: string[]): Element[] => select(root, "CORE-CONTENT", "REQ-IF-CONTENT", ...path);
  const locate = ({ line }: Element): Location => ({ file, line, column: 1 });

  const named = [
    ...inContent("SPEC-TYPES", "*"),
    ...inContent("SPEC-TYPES", "*", "SPEC-ATTRIBUTES", "*"),
    ...inContent("DATATYPES", "*", "SPECIFIED-VALUES", "*"),
  ];
  const names = new Map(named.map(({ attributes }) => [attributes.IDENTIFIER, attributes["LONG-NAME"]?.trim()]));
  const nameOf = (identifier: string): string => names.get(identifier) || identifier;
  const read = (value: Element): Value => {
    const choices = select(value, "VALUES", "*").map((choice) => nameOf(plainTextOf(choice)));
    const text =
      value.attributes["THE-VALUE"] ?? [...select(value, "THE-VALUE").map(plainTextOf), ...choices].join(", ");
    return [nameOf(reference(value, "DEFINITION")), text.trim()];
  };
  const defaults = new Map(
    inContent("SPEC-TYPES", "*").map((type) => [
      type.attributes.IDENTIFIER,
      select(type, "SPEC-ATTRIBUTES", "*", "DEFAULT-VALUE", "*").map(read),
    ]),
  );
  const valuesOf = (element: Element): Value[] => {
    const own = select(element, "VALUES", "*").map(read);
    const others = defaults.get(reference(element, "TYPE"))?.filter(([name]) => !own.some(([it]) => it === name));
    return [...own, ...(others ?? [])];
  };

  const placements: Placement[] = [];
  const place = (parent: Element, values: readonly Value[], above?: Placement): void => {
    for (const node of select(parent, "CHILDREN", "SPEC-HIERARCHY")) {
      const placement = { object: reference(node, "OBJECT"), above, values, location: locate(node) };
      placements.push(placement);
      place(node, values, placement);
    }
  };
  for (const specification of inContent("SPECIFICATIONS", "*")) place(specification, valuesOf(specification));

  return {
    file,
    tool: select(root, "THE-HEADER", "*", "SOURCE-TOOL-ID").map(plainTextOf).join(),
    objects: inContent("SPEC-OBJECTS", "SPEC-OBJECT").map((object) => ({
      identifier: object.attributes.IDENTIFIER ?? "",
      longName: object.attributes["LONG-NAME"] ?? "",
      desc: object.attributes.DESC ?? "",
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
function reference(element: Element, role: string): string {
  return select(element, role, "*")
    .flatMap(({ content }) => content)
    .join("")
    .trim();
}
