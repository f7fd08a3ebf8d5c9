import { posix } from "node:path";
import type { SourceFile } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import { Glob } from "../../model/glob.js";
import type { Selector } from "../../model/intent.js";
import { type CodeElement, composed, type FileElement, fileElement, symbolKey } from "./elements.js";
import { type CodeLookup, type Declaration, enclosingModules } from "./lookup.js";
import { selectDependencies, selectLicensed, selectPackages, selectWorkspace, spelled } from "./packages.js";
import {
  difference,
  intersection,
  type Match,
  narrowed,
  ofExternals,
  ofUses,
  plainSelection,
  type Selection,
  union,
} from "./selection.js";
import { wildcardMatcher } from "./wildcards.js";

const resolved = new WeakMap<CodeLookup, Map<Selector, Selection>>();

function resolvedIn(lookup: CodeLookup): Map<Selector, Selection> {
  const known = resolved.get(lookup) ?? new Map<Selector, Selection>();
  resolved.set(lookup, known);
  return known;
}

export function select(lookup: CodeLookup, selector: Selector): Selection {
  const known = resolvedIn(lookup);
  const selection = known.get(selector) ?? remembering(resolve(lookup, selector));
  known.set(selector, selection);
  return selection;
}

/** A copy of the variable of a `for each` that stands for one member of `over`. */
export function bindVariable(lookup: CodeLookup, variable: Selector, over: Selector, member: Match): Selector {
  const bound = { ...variable, text: member.name };
  const { namesSymbols, members } = select(lookup, over);
  const matches: Selection["matches"] = (among) => {
    const paths = among && new Set(among.map(({ path }) => path));
    return paths ? narrowed([member], (element) => element.kind === "file" && paths.has(element.path)) : [member];
  };
  resolvedIn(lookup).set(bound, { has: member.has, matches, namesSymbols, namesExternals: false, members });
  return bound;
}

/** The files that hold any of the selected code. */
export function selectFiles(lookup: CodeLookup, selector: Selector): SourceFile[] {
  const matches = select(lookup, selector).matches();
  const elements = matches.flatMap((match) => match.elements);
  const continuations = elements
    .flatMap((element) => lookup.declarationsOf(element))
    .flatMap(({ symbol }) => symbol.continuedIn ?? []);
  return lookup.filesOf([...elements, ...continuations.map((path) => fileElement({ path }))]);
}

/** Whether the selector takes in any of the file, which need not exist yet. No other file is parsed. */
export function selectsAnyOf(lookup: CodeLookup, selector: Selector, file: SourceFile): boolean {
  const selection = select(lookup, selector);
  return (
    selection.has(fileElement(file)) || (lookup.fileAt(file.path) === file && selection.matches([file]).length > 0)
  );
}

/** The selectors that this one is made of. */
export function partsOf(selector: Selector): readonly Selector[] {
  if (selector.kind === "scope") return [selector.selector];
  if (selector.kind === "list") return selector.members;
  if (selector.kind === "except") return [selector.base, selector.excluded];
  if (selector.kind === "within") return [selector.base, selector.modules];
  return selector.kind === "optional" ? [selector.base] : [];
}

/** The selectors, and all that they are made of. */
export function allPartsOf(selectors: readonly Selector[]): Selector[] {
  const parts = new Set(selectors);
  for (const next of parts) for (const part of partsOf(next)) parts.add(part);
  return [...parts];
}

/** A scope may be reached along many paths. Remembering its last answers keeps each question linear. */
function remembering(selection: Selection): Selection {
  const [everywhere, narrowly] = [rememberingLast(selection.matches), rememberingLast(selection.matches)];
  return {
    ...selection,
    has: rememberingLast(selection.has),
    matches: (among) => (among ? narrowly : everywhere)(among),
  };
}

function rememberingLast<Question, Answer>(answer: (question: Question) => Answer): (question: Question) => Answer {
  let last: { question: Question; answer: Answer } | undefined;
  return (question) => {
    if (!last || last.question !== question) last = { question, answer: answer(question) };
    return last.answer;
  };
}

function resolve(lookup: CodeLookup, selector: Selector): Selection {
  switch (selector.kind) {
    case "scope":
      return select(lookup, selector.selector);
    case "optional":
      return select(lookup, selector.base);
    case "variable":
      return select(lookup, selector.over);
    case "list":
      return union([...new Set(selector.members.map((member) => select(lookup, member)))]);
    case "except":
      return difference(select(lookup, selector.base), select(lookup, selector.excluded));
    case "within":
      return intersection(lookup, select(lookup, selector.base), select(lookup, selector.modules));
    case "name":
      return selectName(lookup, composed(selector.name));
    case "wildcard":
      return selectSymbols(lookup, composed(selector.pattern));
    case "glob":
      return selectPaths(lookup, composed(selector.pattern));
    case "package":
      return selectPackages(selector.pattern);
    case "global":
      return ofExternals((element) => element.kind === "global" && `${element.name}.`.startsWith(`${selector.name}.`));
    case "workspace": {
      const isNamed = wildcardMatcher(spelled(selector.pattern));
      return selectWorkspace(lookup, ({ name }) => isNamed(spelled(name)));
    }
    case "tagged":
      return selectWorkspace(lookup, ({ tags }) => tags.some(wildcardMatcher(selector.pattern)));
    case "decorated":
      return selectDecorated(lookup, composed(selector.pattern));
    case "dependency":
      return selectDependencies(lookup, selector.pattern);
    case "license":
      return selectLicensed(lookup, selector.pattern);
    case "imported":
      return ofUses(({ forms }) => forms?.includes(selector.pattern) ?? false);
  }
}

export function selectName(lookup: CodeLookup, name: string): Selection {
  const elements = lookup.modules.get(name);
  return elements ? selectModule(lookup, name, elements) : selectSymbols(lookup, name);
}

function selectModule(lookup: CodeLookup, name: string, elements: readonly FileElement[]): Selection {
  const wholeFiles = new Set(elements.filter(({ innerModule }) => !innerModule).map(({ path }) => path));
  // A file that is not listed, such as a generated one, is of the same package as its neighbours.
  const packageFolders = new Set(
    [...wholeFiles]
      .filter((path) => enclosingModules(lookup.fileAt(path)?.fullName?.slice(0, -1) ?? []).includes(name))
      .map((path) => posix.dirname(path)),
  );
  const has = (element: CodeElement): boolean => {
    if (element.kind !== "file") return false;
    if (!element.innerModule && lookup.fileAt(element.path)) return wholeFiles.has(element.path);
    const isInNamedPackage = !element.innerModule && packageFolders.has(posix.dirname(element.path));
    return isInNamedPackage || enclosingModules(lookup.moduleOf(element)).includes(name);
  };
  const matches: Selection["matches"] = (among) => {
    const paths = among && new Set(among.map(({ path }) => path));
    const kept = paths ? elements.filter(({ path }) => paths.has(path)) : elements;
    return kept.length === 0 ? [] : [{ kind: "module", name, elements: kept, has }];
  };
  return { ...plainSelection, has, matches };
}

/** `Order`, `*Client` or `Order.pay`. */
function selectSymbols(lookup: CodeLookup, pattern: string): Selection {
  const [symbolPattern = "", ...rest] = pattern.split(".");
  const member = rest.length > 0 ? rest.join(".") : undefined;
  const isNamed = wildcardMatcher(symbolPattern);
  const isMember = (name?: string): boolean => member === undefined || composed(name ?? "") === member;
  const has = (element: CodeElement): boolean =>
    element.kind !== "global" &&
    element.symbol !== undefined &&
    isNamed(composed(element.symbol)) &&
    isMember(element.member);
  const matches: Selection["matches"] = (among) => {
    const table = lookup.symbols(among);
    const names = symbolPattern.includes("*") ? [...table.keys()].filter(isNamed) : [symbolPattern];
    const declarations = names
      .flatMap((name) => table.get(name) ?? [])
      .filter(({ symbol }) => member === undefined || symbol.members.some(({ name }) => isMember(name)));
    return symbolMatches(declarations, member);
  };
  return { has, matches, namesSymbols: true, namesExternals: false, members: member === undefined ? [] : [member] };
}

function symbolMatches(declarations: readonly Declaration[], member?: string): Match[] {
  return uniqueBy(declarations, ({ element }) => symbolKey(element)).map(({ element, symbol }) => ({
    kind: "symbol",
    name: member === undefined ? symbol.name : `${symbol.name}.${member}`,
    elements: [{ ...element, member }],
    has: (other) =>
      other.kind === "file" &&
      symbolKey(other) === symbolKey(element) &&
      (member === undefined || composed(other.member ?? "") === member),
  }));
}

/** `Controller` finds `@Controller()` and `@nest.Controller()`; `tokio::main` finds only that. */
function selectDecorated(lookup: CodeLookup, pattern: string): Selection {
  const name = pattern.replace(/^@/, "").replaceAll("::", ".");
  const matchers = [name, `*.${name}`].map(wildcardMatcher);
  const isDecorated = ({ symbol }: Declaration): boolean =>
    symbol.decorators?.some((it) => matchers.some((matches) => matches(composed(it)))) ?? false;
  return {
    ...plainSelection,
    namesSymbols: true,
    has: (element) => element.kind === "file" && lookup.declarationsOf(element).some(isDecorated),
    matches: (among) => symbolMatches([...lookup.symbols(among).values()].flat().filter(isDecorated)),
  };
}

/** A glob that matches a folder selects all that is in it. */
function selectPaths(lookup: CodeLookup, glob: string): Selection {
  const candidates = lookup.filesNear(glob);
  const matcher = Glob.of(glob, (literal) => candidates.some(({ path }) => literal.selects(path)));
  const known = new Map<string, string | undefined>();
  const matchOf = (element: CodeElement): string | undefined => {
    if (element.kind !== "file" || element.path.startsWith("../") !== glob.startsWith("../")) return undefined;
    if (!known.has(element.path)) known.set(element.path, matcher.matchesIn(element.path).at(-1));
    return known.get(element.path);
  };
  const matches: Selection["matches"] = (among = candidates) => {
    const byMatch = new Map<string, FileElement[]>();
    for (const element of among.map(fileElement)) {
      const name = matchOf(element);
      if (name !== undefined) appendTo(byMatch, name, element);
    }
    return [...byMatch].map(([name, elements]) => ({
      kind: "path",
      name,
      elements,
      has: (it) => matchOf(it) === name,
    }));
  };
  return { ...plainSelection, has: (element) => matchOf(element) !== undefined, matches };
}
