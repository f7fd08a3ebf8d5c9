import { isBuiltin } from "node:module";
import type { SourceFile } from "../model/code-index.js";
import { appendTo, uniqueBy } from "../model/collections.js";
import { globAmong } from "../model/glob.js";
import type { Selector } from "../model/intent.js";
import { enclosingModules } from "./modules.js";
import { difference, intersection, plainSelection, type Selection, union } from "./selection.js";
import type { Survey } from "./survey.js";
import { type CodeThing, composed, fileThing, symbolKey, type Thing } from "./things.js";
import { wildcardMatcher } from "./wildcard.js";

const resolved = new WeakMap<Survey, Map<Selector, Selection>>();

export function select(survey: Survey, selector: Selector): Selection {
  const known = resolved.get(survey) ?? new Map<Selector, Selection>();
  resolved.set(survey, known);
  const selection = known.get(selector) ?? remembering(resolve(survey, selector));
  known.set(selector, selection);
  return selection;
}

/** The files that hold any of the selected code. */
export function selectFiles(survey: Survey, selector: Selector): SourceFile[] {
  const matches = select(survey, selector).matches();
  const things = matches.flatMap((match) => match.things);
  const continuations = things
    .flatMap((thing) => survey.declarationsOf(thing))
    .flatMap(({ symbol }) => symbol.continuedIn ?? []);
  return survey.filesOf([...things, ...continuations.map((path) => fileThing({ path }))]);
}

/** Whether the selector takes in any of the file, which need not exist yet. No other file is parsed. */
export function selectsAnyOf(survey: Survey, selector: Selector, file: SourceFile): boolean {
  const selection = select(survey, selector);
  return selection.has(fileThing(file)) || (survey.fileAt(file.path) === file && selection.matches([file]).length > 0);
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

function resolve(survey: Survey, selector: Selector): Selection {
  switch (selector.kind) {
    case "scope":
      return select(survey, selector.selector);
    case "optional":
      return select(survey, selector.base);
    case "list":
      return union([...new Set(selector.members.map((member) => select(survey, member)))]);
    case "except":
      return difference(select(survey, selector.base), select(survey, selector.excluded));
    case "within":
      return intersection(survey, select(survey, selector.base), select(survey, selector.modules));
    case "name":
      return selectName(survey, composed(selector.name));
    case "wildcard":
      return selectSymbols(survey, composed(selector.pattern));
    case "glob":
      return selectPaths(survey, composed(selector.pattern));
    case "package":
      return selectPackages(selector.pattern);
    case "global":
      return outsiders((thing) => thing.kind === "global" && `${thing.name}.`.startsWith(`${selector.name}.`));
  }
}

export function selectName(survey: Survey, name: string): Selection {
  const things = survey.modules.get(name);
  return things ? selectModule(survey, name, things) : selectSymbols(survey, name);
}

function selectModule(survey: Survey, name: string, things: readonly CodeThing[]): Selection {
  const wholeFiles = new Set(things.filter(({ innerModule }) => !innerModule).map(({ path }) => path));
  const has = (thing: Thing): boolean => {
    if (thing.kind !== "file") return false;
    if (!thing.innerModule && survey.fileAt(thing.path)) return wholeFiles.has(thing.path);
    return enclosingModules(survey.moduleOf(thing)).includes(name);
  };
  const matches: Selection["matches"] = (among) => {
    const paths = among && new Set(among.map(({ path }) => path));
    const kept = paths ? things.filter(({ path }) => paths.has(path)) : things;
    return kept.length === 0 ? [] : [{ kind: "module", name, things: kept, has }];
  };
  return { ...plainSelection, has, matches };
}

/** `Order`, `*Client` or `Order.pay`. */
function selectSymbols(survey: Survey, pattern: string): Selection {
  const [symbolPattern = "", ...rest] = pattern.split(".");
  const member = rest.length > 0 ? rest.join(".") : undefined;
  const isNamed = wildcardMatcher(symbolPattern);
  const isMember = (name?: string): boolean => member === undefined || composed(name ?? "") === member;
  const has = (thing: Thing): boolean =>
    thing.kind !== "global" && thing.symbol !== undefined && isNamed(composed(thing.symbol)) && isMember(thing.member);
  const matches: Selection["matches"] = (among) => {
    const table = survey.symbols(among);
    const names = symbolPattern.includes("*") ? [...table.keys()].filter(isNamed) : [symbolPattern];
    const declarations = names
      .flatMap((name) => table.get(name) ?? [])
      .filter(({ symbol }) => member === undefined || symbol.members.some(({ name }) => isMember(name)));
    return uniqueBy(declarations, ({ thing }) => symbolKey(thing)).map(({ thing, symbol }) => ({
      kind: "symbol",
      name: [symbol.name, ...rest].join("."),
      things: [{ ...thing, member }],
      has: (other) => other.kind === "file" && symbolKey(other) === symbolKey(thing) && isMember(other.member),
    }));
  };
  return { has, matches, namesSymbols: true, namesOutsiders: false, members: member === undefined ? [] : [member] };
}

/** A glob that matches a folder selects all that is in it. */
function selectPaths(survey: Survey, glob: string): Selection {
  const matcher = globAmong(
    glob,
    survey.index.files.map(({ path }) => path),
  );
  const known = new Map<string, string | undefined>();
  const matchOf = (thing: Thing): string | undefined => {
    if (thing.kind !== "file" || thing.path.startsWith("../") !== glob.startsWith("../")) return undefined;
    if (!known.has(thing.path)) known.set(thing.path, matcher.matchesIn(thing.path).at(-1));
    return known.get(thing.path);
  };
  const matches: Selection["matches"] = (among = survey.index.files) => {
    const byMatch = new Map<string, CodeThing[]>();
    for (const thing of among.map(fileThing)) {
      const name = matchOf(thing);
      if (name !== undefined) appendTo(byMatch, name, thing);
    }
    return [...byMatch].map(([name, things]) => ({ kind: "path", name, things, has: (it) => matchOf(it) === name }));
  };
  return { ...plainSelection, has: (thing) => matchOf(thing) !== undefined, matches };
}

function selectPackages(pattern: string): Selection {
  const name = isBuiltin(pattern) && !pattern.startsWith("node:") ? `node:${pattern}` : pattern;
  const matchers = [pattern, name].map(spelled).flatMap((it) => [wildcardMatcher(it), wildcardMatcher(`${it}/*`)]);
  return outsiders((thing) => {
    const imported = thing.kind === "package" ? thing.name : thing.kind === "file" && thing.importedAs;
    return Boolean(imported && matchers.some((matches) => matches(spelled(imported))));
  });
}

/** A manifest's `tokio-util` is `tokio_util` in code, where `::` leads to a subpath. */
function spelled(name: string): string {
  return name.replaceAll("::", "/").replaceAll("_", "-");
}

function outsiders(has: Selection["has"]): Selection {
  return { ...plainSelection, namesOutsiders: true, has, matches: () => [] };
}
