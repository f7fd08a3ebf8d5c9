import { isName } from "../language/editing/cursor.js";
import type { Declaration, DeclarationKind } from "../language/symbols.js";
import { formatPlace, type Location } from "../model/location.js";
import { quoted } from "../model/wording.js";
import { mentionsOf } from "./navigation.js";
import { type Edit, type Point, type Subject, touches } from "./session.js";
import { type Target, targetAt } from "./target.js";
import type { Unit } from "./workspace.js";

/** Kinds whose names must differ. An application's parts are not here: foreign text names them too, unseen. */
const namespaces: readonly (readonly DeclarationKind[])[] = [
  ["requirement", "solution", "testCase"],
  ["scope", "layer"],
  ["concern"],
  ["constraint"],
  ["pattern"],
];

function renamable(subject: Subject, point: Point): Extract<Target, { kind: "declaration" }> | undefined {
  const target = targetAt(subject, point);
  if (target?.kind !== "declaration" || !namespaces.flat().includes(target.declaration.kind)) return undefined;
  return target.unit.model.files.includes(target.declaration.location.file) ? target : undefined;
}

export function renamableAt(subject: Subject, point: Point): Location | undefined {
  return renamable(subject, point)?.location;
}

export async function renameAt(subject: Subject, point: Point, name: string): Promise<Edit[] | { refusal: string }> {
  const target = renamable(subject, point);
  if (!target)
    return { refusal: "Only ids, concerns, scopes, layers, constraints and your own patterns can be renamed." };
  const { unit, declaration } = target;
  if (!isName(unit.language, name)) return { refusal: `${quoted(name)} is not a valid name.` };
  const broken = unit.model.files.find((file) => subject.workspace.source(file)?.error);
  if (broken) return { refusal: `${broken} has a syntax error, which may hide a reference. Mend it first.` };
  const mentions = await mentionsOf(subject, unit, declaration);
  const clash = name === declaration.name ? undefined : clashOf(unit, declaration, mentions, name.normalize());
  if (clash) return { refusal: `${quoted(name)} already means something else at ${formatPlace(clash)}.` };
  return [declaration.location, ...mentions].map((location) => ({ location, text: name }));
}

/** Where the new name is in use, in a way that would collide or silently change its meaning. */
function clashOf(
  { symbols }: Unit,
  declaration: Declaration,
  mentions: readonly Location[],
  name: string,
): Location | undefined {
  const kinds = namespaces.find((namespace) => namespace.includes(declaration.kind)) ?? [];
  const rivals = (other: Declaration): boolean => other.name === name && kinds.includes(other.kind);
  if (!kinds.includes("scope")) {
    const sharesScope = ({ container }: Declaration): boolean =>
      declaration.kind !== "constraint" || container === declaration.container;
    return symbols.declarations.find((other) => rivals(other) && sharesScope(other))?.location;
  }
  const within = ({ extent }: Declaration, location: Location): boolean => touches(extent, location.file, location);
  const users = symbols.declarations.filter(
    (concern) =>
      concern.kind === "concern" && [declaration.location, ...mentions].some((location) => within(concern, location)),
  );
  const namesakes = [
    ...symbols.declarations.filter(rivals),
    ...symbols.mentions.filter((mention) => rivals(mention.declaration)),
    ...symbols.selectors.filter(({ text, location }) => text === name && !within(declaration, location)),
  ];
  return namesakes.find(({ location }) => users.some((concern) => within(concern, location)))?.location;
}
