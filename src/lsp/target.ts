import { type OutsideName, outsideNamesIn } from "../language/editing/outside-names.js";
import type { Declaration } from "../language/symbols.js";
import type { Selector } from "../model/intent.js";
import type { Location } from "../model/location.js";
import { type Point, type Subject, touches } from "./session.js";
import type { Unit } from "./workspace.js";

/** What the name under the cursor means. `location` is that name. */
export type Target = { readonly location: Location } & (
  | { readonly kind: "declaration"; readonly declaration: Declaration; readonly unit: Unit }
  | { readonly kind: "selector"; readonly selector: Selector }
  | { readonly kind: "outside"; readonly name: OutsideName }
);

export function targetAt({ workspace, unit, source }: Subject, point: Point): Target | undefined {
  const isHere = ({ location }: { readonly location: Location }): boolean => touches(location, source.file, point);
  const { mentions, declarations, selectors } = unit.symbols;
  const mention = mentions.find(isHere);
  if (mention) return { kind: "declaration", ...mention, unit };
  const declaration = declarations.find(isHere);
  if (declaration) return { kind: "declaration", declaration, location: declaration.location, unit };
  const selector = selectors.find(isHere);
  if (selector) return { kind: "selector", selector, location: selector.location };

  const name = outsideNamesIn(source).find(isHere);
  if (!name) return undefined;
  const { location } = name;
  if (name.kind === "symbol") {
    return { kind: "selector", selector: { kind: "name", name: name.name, text: name.name, location }, location };
  }
  if (name.kind !== "concern") return { kind: "outside", name, location };
  const intent = workspace.projectIntent(unit.project);
  const concern = intent?.symbols.declarations.find((it) => it.kind === "concern" && it.name === name.name);
  return intent && concern && { kind: "declaration", declaration: concern, location, unit: intent };
}
