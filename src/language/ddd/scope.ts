import {
  type AstNode,
  AstUtils,
  DefaultScopeProvider,
  EMPTY_SCOPE,
  MapScope,
  type ReferenceInfo,
  type Scope,
} from "langium";
import * as ast from "../../../generated/langium/ast.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { type DocumentGroup, declaredIn, descriptionsIn, groupOf, once } from "../documents.js";

/** All the files of a model share one scope. */
export class DddScopeProvider extends DefaultScopeProvider {
  override getScope(info: ReferenceInfo): Scope {
    const type = this.reflection.getReferenceType(info);
    if (!this.reflection.isSubtype(type, ast.Part.$type))
      return idScopes(groupOf(info.container)).get(type) ?? EMPTY_SCOPE;
    const [part, rival] = partsMeant(info);
    if (!part || rival) return EMPTY_SCOPE;
    return this.createScope([this.descriptions.createDescription(part, info.reference.$refText)]);
  }
}

export type Identified = ast.Requirement | ast.Solution | ast.TestCase;

export function isIdentified(node: unknown): node is Identified {
  return ast.isRequirement(node) || ast.isSolution(node) || ast.isTestCase(node);
}

/** The three kinds share their ids, and the first declaration of an id has it. */
export const idsIn = once(
  (group: DocumentGroup): ReadonlyMap<string, Identified> =>
    new Map(uniqueBy(declaredIn(group, isIdentified), ({ name }) => name).map((node) => [node.name, node])),
);

const idScopes = once((group: DocumentGroup): ReadonlyMap<string, Scope> => {
  const owners = descriptionsIn(group).filter(({ name, node }) => idsIn(group).get(name) === node);
  return new Map([...groupBy(owners, ({ type }) => type)].map(([type, own]) => [type, new MapScope(own)]));
});

/** Its ancestors and its own name, joined with dots, without the system. */
export function qualifiedName({ name, $container }: ast.Part): string {
  return ast.isContainer($container) && $container.kind !== "system" ? `${qualifiedName($container)}.${name}` : name;
}

export function enclosing(node: AstNode, kind: ast.Container["kind"]): ast.Container | undefined {
  return AstUtils.getContainerOfType(node, (it): it is ast.Container => ast.isContainer(it) && it.kind === kind);
}

export function systemOf(node: AstNode): string | undefined {
  return enclosing(node, "system")?.name;
}

/** What `entitles` and `covers` can name. */
export function isCodeElement({ kind }: ast.Part): boolean {
  return kind !== "system" && kind !== "domainService";
}

/** What can be named without its ancestors. */
function isNamedBare({ kind }: ast.Part): boolean {
  return kind === "context" || kind === "aggregate" || kind === "valueobject";
}

export function isTestSubject(part: ast.Part): boolean {
  return isNamedBare(part) || part.kind === "domainService";
}

/** A context may be opened again, in another file say, and is still one thing. */
export const partsIn = once((group: DocumentGroup) => {
  const all = uniqueBy(
    declaredIn(group, ast.isPart),
    (part) => `${part.kind} ${systemOf(part)} ${qualifiedName(part)}`,
  );
  return { all, byQualifiedName: groupBy(all, qualifiedName), byName: groupBy(all, ({ name }) => name) };
});

/** The parts that a reference could mean: no more than it takes to show that it is ambiguous. */
export function partsMeant({ container, reference: { $refText: name } }: ReferenceInfo): ast.Part[] {
  const { byName, byQualifiedName } = partsIn(groupOf(container));
  const qualified = (whole: string, fits: (part: ast.Part) => boolean): ast.Part[] =>
    firstFitting(byQualifiedName.get(whole), fits);
  const bare = (fits: (part: ast.Part) => boolean): ast.Part[] => firstFitting(byName.get(name), fits);
  const nearest = (...readings: ast.Part[][]): ast.Part[] => readings.find((parts) => parts.length > 0) ?? [];

  if (ast.isEndToEndTest(container)) {
    const inOwnSystem = bare((part) => ast.isDeployable(part) && systemOf(part) === systemOf(container));
    return uniqueBy(nearest(inOwnSystem, bare(ast.isDeployable)), systemOf);
  }
  if (!ast.isUnitTest(container))
    return uniqueBy(nearest(qualified(name, isCodeElement), bare(isNamedBare)), qualifiedName);
  const context = enclosing(container, "context");
  const inOwnContext = context ? qualified(`${qualifiedName(context)}.${name}`, isTestSubject) : [];
  return uniqueBy(nearest(inOwnContext, qualified(name, isTestSubject), bare(isTestSubject)), qualifiedName);
}

function firstFitting(parts: readonly ast.Part[] | undefined, fits: (part: ast.Part) => boolean): ast.Part[] {
  const found: ast.Part[] = [];
  for (const part of parts ?? []) if (fits(part) && found.push(part) === 3) break;
  return found;
}

/** Each name by which a reference can mean the part. */
export function namesOf(part: ast.Part): string[] {
  return isNamedBare(part) || ast.isDeployable(part) ? [part.name, qualifiedName(part)] : [qualifiedName(part)];
}

/** Each cycle of parents, under the requirement at which it is cut. Without their parents, no cycle is left. */
export const parentCycles = once((group: DocumentGroup): ReadonlyMap<ast.Requirement, string[]> => {
  const cycles = new Map<ast.Requirement, string[]>();
  const done = new Set<ast.Requirement>();
  const path: { readonly node: ast.Requirement; parentsTried: number }[] = [];
  const depths = new Map<ast.Requirement, number>();
  const reach = (node: ast.Requirement | undefined): void => {
    if (!node || done.has(node) || cycles.has(node)) return;
    const depth = depths.get(node);
    if (depth === undefined) depths.set(node, path.push({ node, parentsTried: 0 }) - 1);
    else
      cycles.set(
        node,
        path.slice(depth).map((step) => step.node.name),
      );
  };
  for (const start of declaredIn(group, ast.isRequirement)) {
    reach(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const parent = step.node.parents[step.parentsTried++];
      if (parent) reach(parent.ref);
      else {
        done.add(step.node);
        path.pop();
      }
    }
  }
  return cycles;
});
