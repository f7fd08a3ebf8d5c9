import { isBuiltin } from "node:module";
import { namesOfPackage, type PackageFacts } from "../../model/code-index.js";
import { groupBy } from "../../model/collections.js";
import type { DependencyTrait } from "../../model/intent.js";
import { type CodeElement, fileElement, packageOf } from "./elements.js";
import type { CodeLookup, LocalPackage } from "./lookup.js";
import { ofExternals, ofUses, plainSelection, type Selection } from "./selection.js";
import { wildcardMatcher } from "./wildcards.js";

/** The selectors of packages: by name, by what a manifest says of them, and as members of the workspace. */

export function packageMatcher(pattern: string): (name: string) => boolean {
  const name = isBuiltin(pattern) && !pattern.startsWith("node:") ? `node:${pattern}` : pattern;
  const matchers = [pattern, name].map(spelled).flatMap((it) => [wildcardMatcher(it), wildcardMatcher(`${it}/*`)]);
  return (imported) => matchers.some((matches) => matches(spelled(imported)));
}

/** A manifest's `tokio-util` is `tokio_util` in code, where `::` leads to a subpath. */
export function spelled(name: string): string {
  return name.replaceAll("::", "/").replaceAll("_", "-");
}

export function selectPackages(pattern: string): Selection {
  const isNamed = packageMatcher(pattern);
  return ofExternals((element) => {
    const names = element.kind === "package" ? namesOfPackage(element) : [packageOf(element)];
    return names.some((name) => name !== undefined && isNamed(name));
  });
}

/** What the manifest nearest to the importing file says of the package, if the element is one. */
export function factsOf(lookup: CodeLookup, element: CodeElement): PackageFacts | undefined {
  const name = packageOf(element);
  if (name === undefined || element.usedIn === undefined) return undefined;
  return lookup.index.dependenciesOf(lookup.reachedAt(element.usedIn))?.about(name);
}

export function traitsOf({ declaredAs, isBuiltIn, installed }: PackageFacts): DependencyTrait[] {
  if (isBuiltIn) return ["built-in"];
  if (declaredAs.length === 0) return installed?.isDeprecated ? ["undeclared", "deprecated"] : ["undeclared"];
  // A library lists a peer for development too, and that does not make it a tool.
  const traits: DependencyTrait[] = declaredAs.filter((kind) => kind !== "dev" || declaredAs.length === 1);
  if (declaredAs.length > 1) traits.push("duplicate");
  if (installed?.isDeprecated) traits.push("deprecated");
  return traits;
}

export function selectDependencies(lookup: CodeLookup, trait: string): Selection {
  return ofUses((element) => {
    const facts = factsOf(lookup, element);
    return facts !== undefined && traitsOf(facts).some((it) => it === trait);
  });
}

/** The workspace's own packages have no licence to ask about. */
export function selectLicensed(lookup: CodeLookup, pattern: string): Selection {
  const fits = wildcardMatcher(pattern.toLowerCase());
  return ofUses((element) => {
    const installed = element.kind === "package" ? factsOf(lookup, element)?.installed : undefined;
    return installed !== undefined && fits(installed.license.toLowerCase());
  });
}

/** Each package is one match, named by its folder. One whose source is outside the codebase is known by its name. */
export function selectWorkspace(lookup: CodeLookup, isWanted: (member: LocalPackage) => boolean): Selection {
  const wanted = new Set(lookup.workspace.filter(isWanted));
  const holder = (element: CodeElement): LocalPackage | undefined => {
    const member = lookup.packageHolding(element);
    return member && wanted.has(member) ? member : undefined;
  };
  const matches: Selection["matches"] = (among = [...wanted].flatMap((member) => lookup.filesOfPackage(member))) =>
    [...groupBy(among.map(fileElement), holder)].flatMap(([member, elements]) =>
      member ? [{ kind: "path", name: member.path, elements, has: (it: CodeElement) => holder(it) === member }] : [],
    );
  return { ...plainSelection, namesExternals: wanted.size > 0, has: (it) => holder(it) !== undefined, matches };
}
