import { posix } from "node:path";
import type { CodeElement } from "../architecture/selectors/elements.js";
import { CodeLookup } from "../architecture/selectors/lookup.js";
import { partsOf, select } from "../architecture/selectors/select.js";
import { elementsOf } from "../architecture/selectors/selection.js";
import type { Codebase } from "../codebase/codebase.js";
import { hashText } from "../host/hashes.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import type { Concern, Selector } from "../model/intent.js";
import type { Project } from "../project/project.js";
import type { Branch } from "./branch.js";
import { essenceOf } from "./findings.js";

export function isSelector(value: unknown): value is Selector {
  return typeof value === "object" && value !== null && "text" in value && "kind" in value && !("subject" in value);
}

const meanings = new WeakMap<Selector, string>();

/** Equal for rules, or parts of them, that differ only in layout, in the order of lists and in the names of scopes. */
export function meaningOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return essenceOf(value);
  if (Array.isArray(value)) return `[${value.map(meaningOf)}]`;
  const fields = (of: object): string => {
    const entries = Object.entries(of).filter(
      ([key, each]) => key !== "text" && key !== "location" && each !== undefined,
    );
    return `{${entries.map(([key, each]) => `${key}:${meaningOf(each)}`).sort()}}`;
  };
  if (!isSelector(value)) return fields(value);
  // A scope may be reached along many paths, so each is hashed once.
  const known = meanings.get(value);
  if (known !== undefined) return known;
  const members = isGroup(value)
    ? [...new Set(alternativesOf(value).map(meaningOf))].sort()
    : [hashText(fields(value))];
  const meaning = members.length === 1 ? members.join() : hashText(members.join());
  meanings.set(value, meaning);
  return meaning;
}

function isGroup({ kind }: Selector): boolean {
  return kind === "scope" || kind === "list";
}

/** The members of a list, through any scopes and inner lists. */
export function alternativesOf(selector: Selector): Selector[] {
  const all = new Set([selector]);
  for (const each of all) if (isGroup(each)) for (const part of partsOf(each)) all.add(part);
  return [...all].filter((each) => !isGroup(each));
}

/** Each selector in a value, and each that those are made of. */
export function selectorsIn(value: unknown): Selector[] {
  const all = new Set([value]);
  for (const each of all)
    if (typeof each === "object" && each !== null) for (const part of Object.values(each)) all.add(part);
  return [...all].filter(isSelector);
}

export function listOf(members: readonly Selector[]): Selector {
  const location = members[0]?.location ?? { file: "", line: 1, column: 1 };
  return { kind: "list", members, text: `[${members.map(({ text }) => text).join(", ")}]`, location };
}

/** What these select can be told from examples. Any other kind is only ever taken to hold its equal. */
const understood: ReadonlySet<string> = new Set(
  "scope list except within optional name wildcard glob package global".split(" "),
);

/** No file or symbol has this name, so it stands for those that are still to be written. */
const unwritten = "\uFDD0";

/** Compares selectors by what they take in of the branch's code, and of code that may be added beside it. */
export class SelectorComparison {
  constructor(readonly lookup: CodeLookup) {}

  /** Whether `wide` takes in all that `narrow` does. */
  holds(wide: Selector, narrow: Selector): boolean {
    const isUnderstood = (selector: Selector): boolean =>
      selectorsIn(selector).every(({ kind }) => understood.has(kind));
    const members = alternativesOf(wide);
    const same = new Set(members.map(meaningOf));
    const rest = alternativesOf(narrow).filter((each) => !same.has(meaningOf(each)));
    if (rest.length === 0) return true;
    if (!rest.every(isUnderstood)) return false;
    const [outer, inner] = [listOf(members.filter(isUnderstood)), listOf(rest)];
    const [isOuter, isInner] = [select(this.lookup, outer).has, select(this.lookup, inner).has];
    return this.examplesOf([inner, outer]).every((element) => !isInner(element) || isOuter(element));
  }

  /** What each name in the selectors matches, and a new file in each folder that holds any of that. */
  examplesOf(selectors: readonly Selector[]): CodeElement[] {
    const all = selectorsIn(selectors).filter(({ kind }) => understood.has(kind));
    const found = all.flatMap((each) => (partsOf(each).length === 0 ? elementsOf(select(this.lookup, each)) : []));
    const beside = found.map(({ path }) => posix.join(posix.dirname(path), `${unwritten}${posix.extname(path)}`));
    const globbed = all.flatMap((each) => (each.kind === "glob" ? each.pattern.replace(/\*+/g, unwritten) : []));
    const paths = [...new Set([...beside, ...globbed.filter((path) => path.includes(unwritten))])];
    const imagined = all.flatMap((each): CodeElement[] => {
      if (each.kind === "package") return [{ kind: "package", name: each.pattern }];
      if (each.kind === "global") return [{ kind: "global", name: each.name }];
      return each.kind === "wildcard"
        ? [unwritten, ...paths].map((path) => ({ kind: "file", path, symbol: each.pattern }))
        : [];
    });
    return [...found, ...paths.map((path) => ({ kind: "file", path }) as const), ...imagined];
  }
}

/** The base's concerns, in which a name of code that was renamed is the one that the branch's concerns have for it. */
export async function concernsInTodaysNames(branch: Branch, lookup: CodeLookup): Promise<readonly Concern[]> {
  const { before, after, renames, changed } = branch;
  const { files } = after.project;
  const isName = (selector: Selector): boolean => selector.kind === "name" || selector.kind === "glob";
  const today = selectorsIn(after.concerns).filter(isName);
  const spellings = new Set(today.map(meaningOf));
  const filesOf = (among: CodeLookup, selector: Selector): string[] =>
    elementsOf(select(among, selector)).map(({ path }) => files.absolute(among.shown(path)));
  const vanished = selectorsIn(before.concerns).filter(
    (each) => isName(each) && !spellings.has(meaningOf(each)) && filesOf(lookup, each).length === 0,
  );
  if (vanished.length === 0) return before.concerns;

  const formerCode = changed.some((path) => !files.kind(path)) ? await codebaseIfAny(before.project) : undefined;
  const former = formerCode && new CodeLookup(formerCode.index);
  const successorOf = (was: Selector): Selector => {
    if (was.kind === "name" && !former?.modules.get(was.name)) {
      return today.find((is) => is.kind === "name" && renames.isSameCode(was.name, is.name)) ?? was;
    }
    const held = former ? filesOf(former, was) : [];
    const moved = new Set(held.map((path) => renames.laterPath(path)).filter((path) => files.kind(path)));
    const holdsJustThose = (is: Selector): boolean => {
      const old = filesOf(lookup, is).filter((path) => before.project.files.kind(renames.earlierPath(path)));
      return moved.size > 0 && old.length === moved.size && old.every((path) => moved.has(path));
    };
    const eachFile = lookup.index.files
      .filter(({ path }) => moved.has(files.absolute(lookup.shown(path))))
      .map(({ path }): Selector => ({ kind: "glob", pattern: path, text: was.text, location: was.location }));
    return today.find(holdsJustThose) ?? (eachFile.length > 0 ? listOf(eachFile) : was);
  };
  const copies = new Map<unknown, unknown>(vanished.map((was) => [was, successorOf(was)]));
  const copyOf = <Value>(value: Value): Value => {
    if (typeof value !== "object" || value === null || value instanceof Map) return value;
    if (!copies.has(value)) {
      const entries = Object.entries(value).map(([key, each]) => [key, copyOf(each)]);
      copies.set(value, Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries));
    }
    return copies.get(value) as Value;
  };
  return copyOf(before.concerns);
}

/** The folder that a configuration names may be gone, or not there yet. */
export async function codebaseIfAny(project: Project): Promise<Codebase | undefined> {
  try {
    return await project.codebase();
  } catch (error) {
    diagnosticsOf(error);
    return undefined;
  }
}
