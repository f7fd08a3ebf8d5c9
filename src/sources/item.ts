import { type InputError, inputError } from "../model/diagnostic.js";
import type { Place } from "../model/location.js";
import { attributesOf, plainText, type RequirementType } from "../model/requirements.js";
import type { SourceItem } from "./requirement-source.js";

/** What a source found of a requirement. */
export interface Found extends Partial<Omit<SourceItem, "attributes">> {
  readonly id: string;
  readonly location: SourceItem["location"];
  readonly attributes?: readonly (readonly [name: string, value: string])[];
}

const longestTitle = 120;

/** Fills in what a format lacks: the title from the description, and the type from the id. */
export function itemOf({ title, type, parents = [], attributes = [], ...found }: Found): SourceItem {
  const id = found.id.trim().normalize();
  const description = found.description?.trim() || undefined;
  return {
    ...found,
    id,
    parents: parents.map((parent) => parent.normalize()),
    type: type?.trim() || typeOf(id),
    title: title?.trim() || (description === undefined ? id : openingOf(description)),
    description,
    attributes: attributesOf(attributes),
  };
}

function openingOf(description: string): string {
  const paragraph = plainText(description.split(/\n\s*\n/, 1).join());
  if (paragraph.length <= longestTitle) return paragraph;
  return `${[...paragraph.slice(0, 2 * longestTitle)].slice(0, longestTitle).join("").replace(/ \S*$/, "")}…`;
}

function typeOf(id: string): RequirementType {
  const name = id.slice(id.lastIndexOf("/") + 1);
  if (/^(AC|SC)-/.test(name)) return "AcceptanceCriteria";
  if (name.startsWith("UC-")) return "UseCase";
  return name.startsWith("US-") ? "UserStory" : "BusinessReq";
}

/** `cause` is a clause, and may go on with the next step. */
export function malformed(kind: string, cause: string, place: Place): InputError {
  return inputError("malformed-source", { kind, cause }, place);
}
