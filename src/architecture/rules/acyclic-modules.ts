import type { SourceFile } from "../../model/code-index.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf, Selector } from "../../model/intent.js";
import type { Site } from "../checking/context.js";
import { type Link, shortestCycle, tangles } from "../checking/cycles.js";
import { type Finding, finding, type RuleCheck, spoken } from "../checking/rule.js";
import { composed, type FileElement } from "../selectors/elements.js";
import { type CodeLookup, enclosingModules } from "../selectors/lookup.js";
import { membersOf } from "../selectors/members.js";
import { partsOf, select } from "../selectors/select.js";
import { elementsOf, type Match } from "../selectors/selection.js";
import { dependenciesAmong } from "./acyclic.js";

interface Module {
  readonly name: string;
  /** A file beside the folders only carries a cycle from one of them to another. */
  readonly isLooseFile: boolean;
}

interface Crossing extends Link<Module> {
  readonly site: Site;
  readonly reached: SourceFile;
}

export function acyclicModules({ subject }: RuleOf<"acyclic">): RuleCheck {
  const counted = (modules: Iterable<Module>): number => [...new Set(modules)].filter((it) => !it.isLooseFile).length;
  return {
    inWords: `the modules of ${spoken(subject)} must not depend on each other in a cycle`,
    examines: subject,
    canFail: ({ lookup }) => counted(modulesOf(lookup, subject).values()) > 1,
    draws: (lookup) => [...modulesOf(lookup, subject).values()].map(({ name }) => name),
    check(context) {
      const modules = modulesOf(context.lookup, subject);
      const crossings = dependenciesAmong(context, subject).flatMap(({ from: file, to: reached, use }): Crossing[] => {
        const [from, to] = [modules.get(file.path), modules.get(reached.path)];
        return from && to && from !== to ? [{ from, to, site: { file, use }, reached }] : [];
      });
      return tangles(crossings)
        .filter((links) => counted(links.map(({ from }) => from)) > 1)
        .map((links) => cycleFinding(context.lookup, links));
    },
  };
}

/** The module of each file: the members that the selector lists or matches or, of a single folder, what is in it. */
function modulesOf(lookup: CodeLookup, selector: Selector): Map<string, Module> {
  const members = membersOf(lookup, selector);
  const isEverything = members.every(({ kind, name, elements }) => kind === "path" && name === elements[0]?.path);
  const placed =
    members.length > 1 && isEverything && spansFolders(selector)
      ? partsIn(lookup, { kind: "path", name: "", elements: elementsOf(select(lookup, selector)) })
      : members.flatMap((member) =>
          members.length === 1 && !matchesSiblings(selector)
            ? partsIn(lookup, member)
            : member.elements.map(({ path }) => ({ path, name: member.name, isFolder: true })),
        );
  const hasFolders = placed.some(({ isFolder }) => isFolder);
  return new Map(
    [...groupBy(placed, ({ name }) => name)].flatMap(([name, files]) => {
      const module = { name, isLooseFile: hasFolders && !files.some(({ isFolder }) => isFolder) };
      return files.map(({ path }) => [path, module] as const);
    }),
  );
}

function leadingGlob(selector: Selector): string | undefined {
  const [first] = partsOf(selector);
  return selector.kind === "glob"
    ? selector.pattern
    : first && selector.kind !== "variable"
      ? leadingGlob(first)
      : undefined;
}

/** `"**"` is the codebase, not each file of it. */
function spansFolders(selector: Selector): boolean {
  return leadingGlob(selector)?.startsWith("**") ?? false;
}

/** `"features/*"` means the features, even while there is only one. */
function matchesSiblings(selector: Selector): boolean {
  return /(?<!\*)\*(?:\/\*\*)?$/.test(leadingGlob(selector) ?? "");
}

function partsIn(
  lookup: CodeLookup,
  { kind, name, elements }: Omit<Match, "has">,
): { path: string; name: string; isFolder: boolean }[] {
  const stepsTo = (element: FileElement): string[] =>
    kind === "module"
      ? ([lookup.moduleOf(element), lookup.fileAt(element.path)?.fullName ?? []]
          .map((it) => enclosingModules(it))
          .find((steps) => steps.includes(name)) ?? [])
      : enclosingModules(
          composed(element.path)
            .replace(/\.[^./]+$/, "")
            .split("/"),
          "/",
        );
  // A package keeps its modules in `src`.
  const isPackage = lookup.workspace.some(({ path }) => path === name);
  return elements.map((element) => {
    const steps = stepsTo(element);
    const top = isPackage && steps.includes(`${name}/src`) ? `${name}/src` : name;
    const inside = steps.slice(steps.indexOf(top) + 1);
    return { path: element.path, name: inside[0] ?? name, isFolder: inside.length > 1 };
  });
}

/** Each import between the modules of a tangle is an occurrence, so that a baseline lets none grow. */
function cycleFinding(lookup: CodeLookup, links: readonly Crossing[]): Finding {
  const occurrences = links.map((link) => ({
    ...link,
    file: lookup.shown(link.site.file.path),
    target: lookup.shown(link.reached.path),
  }));
  const onePerPair = (all: typeof occurrences): Map<Module, typeof occurrences> =>
    groupBy(
      uniqueBy(all, ({ from, to }) => `${from.name}\0${to.name}`),
      ({ from }) => from,
    );
  return finding("module-cycle", occurrences, (anyNew, allNew) => {
    const group = onePerPair(occurrences);
    const [first = anyNew, ...rest] = shortestCycle(onePerPair([...allNew]), group);
    const names = [first, ...rest, first].map(({ from }) => from.name);
    const places = [first, ...rest].flatMap(({ site: { file, use }, reached }) => [
      lookup.locate(file.path, use),
      use.target.kind === "file" ? lookup.locateDeclaration(use.target) : lookup.locate(reached.path),
    ]);
    return {
      message: diagnostic("module-cycle", { names, group: group.size }).message,
      location: lookup.locate(first.site.file.path, first.site.use),
      target: first.target,
      chain: places.slice(1),
    };
  });
}
