import { type AstNode, AstUtils, DefaultScopeProvider, EMPTY_SCOPE, type ReferenceInfo, type Scope } from "langium";
import * as ast from "../../../generated/langium/ast.js";
import { uniqueBy } from "../../model/collections.js";
import { limits } from "../../model/limits.js";
import { type DocumentGroup, declaredIn, groupOf, once } from "../documents.js";

/** Concerns and patterns are seen in their whole group; a scope in its concern, and in those that `use` it. */
export class IntentScopeProvider extends DefaultScopeProvider {
  override getScope(info: ReferenceInfo): Scope {
    const found = visibleAt(info).get(info.reference.$refText);
    // In `layer services { [services] }` the inner name can only be the module.
    if (!found || found === AstUtils.getContainerOfType(info.container, ast.isScope)) return EMPTY_SCOPE;
    if (loopNamed(info.container, info.reference.$refText)) return EMPTY_SCOPE;
    return this.createScopeForNodes([found]);
  }
}

/** The `for each` blocks that a node stands in, innermost first. What one goes over is outside it. */
export function loopsAround({ $container, $containerProperty }: AstNode): ast.ForEach[] {
  const outer = $container ? loopsAround($container) : [];
  return ast.isForEach($container) && $containerProperty === "rules" ? [$container, ...outer] : outer;
}

export function loopNamed(node: AstNode, name: string): ast.ForEach | undefined {
  return loopsAround(node).find(({ variable }) => variable === name);
}

/** What a reference can name. */
export function visibleAt({ container, property }: ReferenceInfo): ReadonlyMap<string, AstNode> {
  if (ast.isApplication(container)) return patternsIn(groupOf(container));
  if (ast.isArgument(container)) return byName(container.$container.pattern.ref?.parameters ?? []);
  if (!ast.isUse(container)) return scopesAround(container);
  if (property === "concern") return concernsIn(groupOf(container));
  return container.concern.ref ? ownScopes(container.concern.ref) : new Map();
}

/** The first declaration of a name has it. */
function byName<Node extends { readonly name: string }>(nodes: readonly Node[]): ReadonlyMap<string, Node> {
  return new Map(uniqueBy(nodes, ({ name }) => name).map((node) => [node.name, node]));
}

export const concernsIn = once((group: DocumentGroup) => byName(declaredIn(group, ast.isConcern)));

/** A user's pattern hides the library's of the same name. */
export const patternsIn = once((group: DocumentGroup) =>
  byName([group, group.library].flatMap((it) => (it ? declaredIn(it, ast.isPattern) : []))),
);

export const ownScopes = once(({ scopes }: ast.Concern) => byName(scopes));

/** By group too, since what a `use` leads to can change while its concern does not. */
const visibleScopes = once((_: DocumentGroup) =>
  once(({ scopes, uses }: ast.Concern) => byName([...scopes, ...uses.flatMap(({ scope }) => scope.ref ?? [])])),
);

export function scopesAround(node: AstNode): ReadonlyMap<string, ast.Scope> {
  const concern = AstUtils.getContainerOfType(node, ast.isConcern);
  return concern ? visibleScopes(groupOf(node))(concern) : new Map();
}

/** The selectors that say what a scope's name stands for. In a boundary, `within` only limits where it is checked. */
export function definitionOf({ selector, within, accessors }: ast.Scope): [ast.Selector, ast.Selector?] {
  return within && !accessors ? [selector, within] : [selector];
}

/** Whoever reads a selector recurses into it, so its depth is limited, counting the scopes that it names. */
const mostLevels = 2 * limits.nesting;

/** The names of scopes that must not be followed: each closes a cycle of these scopes, or leads too deep. */
export const cutsIn = once((group: DocumentGroup): ReadonlyMap<ast.NameSelector, string[] | "too-deep"> => {
  const cuts = new Map<ast.NameSelector, string[] | "too-deep">();
  const depths = new Map<ast.Scope, number>();
  const open: ast.Scope[] = [];
  const deepest = (nodes: Iterable<AstNode | undefined>, above: number): number =>
    [...nodes].reduce((most, node) => Math.max(most, node ? depthOf(node, above) : 0), 0);

  function depthOfScope(scope: ast.Scope, above: number): number {
    open.push(scope);
    const depth = depths.get(scope) ?? deepest(definitionOf(scope), above);
    open.pop();
    depths.set(scope, depth);
    return depth;
  }

  function depthOf(node: AstNode, above: number): number {
    const own = Number(ast.isSelector(node));
    if (!ast.isNameSelector(node)) return own + deepest(AstUtils.streamContents(node), above + own);
    const scope = node.scope.ref;
    if (!scope) return 0;
    if (open.includes(scope))
      cuts.set(
        node,
        open.slice(open.indexOf(scope)).map(({ name }) => name),
      );
    else if (above > mostLevels || above + depthOfScope(scope, above) > mostLevels) cuts.set(node, "too-deep");
    return cuts.has(node) ? 0 : (depths.get(scope) ?? 0);
  }

  for (const scope of declaredIn(group, ast.isScope)) depthOfScope(scope, 0);
  return cuts;
});
