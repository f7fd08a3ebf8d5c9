import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { namesOfPackage, type SourceFile } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import { globAmong } from "../../model/glob.js";
import type { Selector } from "../../model/intent.js";
import { type CodeElement, composed, type FileElement, fileElement, symbolKey } from "./elements.js";
import { type CodeLookup, enclosingModules } from "./lookup.js";
import { difference, intersection, plainSelection, type Selection, union } from "./selection.js";

const resolved = new WeakMap<CodeLookup, Map<Selector, Selection>>();

export function select(lookup: CodeLookup, selector: Selector): Selection {
  const known = resolved.get(lookup) ?? new Map<Selector, Selection>();
  resolved.set(lookup, known);
  const selection = known.get(selector) ?? remembering(resolve(lookup, selector));
  known.set(selector, selection);
  return selection;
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
      return externals((element) => element.kind === "global" && `${element.name}.`.startsWith(`${selector.name}.`));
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
    return uniqueBy(declarations, ({ element }) => symbolKey(element)).map(({ element, symbol }) => ({
      kind: "symbol",
      name: [symbol.name, ...rest].join("."),
      elements: [{ ...element, member }],
      has: (other) => other.kind === "file" && symbolKey(other) === symbolKey(element) && isMember(other.member),
    }));
  };
  return { has, matches, namesSymbols: true, namesExternals: false, members: member === undefined ? [] : [member] };
}

/** A glob that matches a folder selects all that is in it. */
function selectPaths(lookup: CodeLookup, glob: string): Selection {
  const matcher = globAmong(
    glob,
    lookup.index.files.map(({ path }) => path),
  );
  const known = new Map<string, string | undefined>();
  const matchOf = (element: CodeElement): string | undefined => {
    if (element.kind !== "file" || element.path.startsWith("../") !== glob.startsWith("../")) return undefined;
    if (!known.has(element.path)) known.set(element.path, matcher.matchesIn(element.path).at(-1));
    return known.get(element.path);
  };
  const matches: Selection["matches"] = (among = lookup.index.files) => {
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

function selectPackages(pattern: string): Selection {
  const name = isBuiltin(pattern) && !pattern.startsWith("node:") ? `node:${pattern}` : pattern;
  const matchers = [pattern, name].map(spelled).flatMap((it) => [wildcardMatcher(it), wildcardMatcher(`${it}/*`)]);
  return externals((element) => {
    const names =
      element.kind === "package" ? namesOfPackage(element) : [element.kind === "file" && element.importedAs];
    return names.some((imported) => imported && matchers.some((matches) => matches(spelled(imported))));
  });
}

/** A manifest's `tokio-util` is `tokio_util` in code, where `::` leads to a subpath. */
function spelled(name: string): string {
  return name.replaceAll("::", "/").replaceAll("_", "-");
}

function externals(has: Selection["has"]): Selection {
  return { ...plainSelection, namesExternals: true, has, matches: () => [] };
}

/** Matches `*` against any run of characters. Unlike a regular expression, it never backtracks. */
export function wildcardMatcher(pattern: string): (text: string) => boolean {
  const [prefix = "", ...inner] = pattern.split("*");
  const suffix = inner.pop();
  if (suffix === undefined) return (text) => text === prefix;
  return (text) => {
    if (!text.startsWith(prefix) || !text.endsWith(suffix)) return false;
    let position = prefix.length;
    for (const part of inner) {
      const found = text.indexOf(part, position);
      if (found < 0) return false;
      position = found + part.length;
    }
    return position <= text.length - suffix.length;
  };
}
