import type { Part } from "../language/ddd/outline.js";
import { isCodeElement, isNamedBare, isTestSubject } from "../language/ddd/outline.js";
import { propertyChoices, propertyNames } from "../language/ddd/properties.js";
import { type Cursor, cursorAt } from "../language/editing/cursor.js";
import { patternsIn } from "../language/intent/patterns.js";
import { libraryPatterns } from "../language/load-intent.js";
import type { Declaration, DeclarationKind } from "../language/symbols.js";
import { uniqueBy } from "../model/collections.js";
import type { Pattern } from "../model/intent.js";
import { ifPrompt, type Subject } from "./session.js";
import type { Unit } from "./workspace.js";

export interface Candidate {
  readonly name: string;
  readonly kind: DeclarationKind | "keyword" | "property" | "value" | "module" | "symbol";
  readonly detail?: string;
}

export interface Completions {
  readonly candidates: readonly Candidate[];
  /** How many characters before the cursor a candidate replaces. */
  readonly replaces: number;
  /** There are more, or will be: ask again after the next key. */
  readonly isPartial: boolean;
}

const mostCandidates = 1000;

export async function completionsAt(subject: Subject, offset: number): Promise<Completions> {
  const reference = codeReferenceBefore(subject.source, offset);
  if (reference !== undefined) return inCodeReference(subject, reference);
  const cursor = cursorAt(subject.source.language, subject.source.text, offset);
  const needsCode = cursor.slots.some((path) => path.at(-1) === "NameSelector.segments");
  const code = needsCode ? await ifPrompt(subject.indexer.ask("codeNames", subject.unit.project)) : undefined;
  const onlySymbols = cursor.slots.every((path) => path.includes("Application.target"));
  const all = [
    ...readings(subject, offset).flatMap((unit) =>
      cursor.slots.flatMap((path) => namesFor(path, { ...subject, unit }, cursor)),
    ),
    ...named("keyword", cursor.keywords),
    ...named("module", onlySymbols ? [] : code?.modules),
    ...named("symbol", code?.symbols),
  ];

  const completions = continuing(all, cursor.typed, ".");
  return { ...completions, isPartial: completions.isPartial || (needsCode && !code) };
}

/** What has been typed of a `code "…"` that is still open at the offset. */
function codeReferenceBefore({ language, text }: Subject["source"], offset: number): string | undefined {
  const line = text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);
  return language === "ddd" ? /[\s[,]code\s*"([^"]*)$/.exec(` ${line}`)?.[1] : undefined;
}

/** The next folder or file of the path, and after `#` the symbols of that file. */
async function inCodeReference({ indexer, unit }: Subject, typed: string): Promise<Completions> {
  const [path = "", symbol] = typed.split("#");
  const names = await ifPrompt(indexer.ask("sourceNames", unit.project, symbol === undefined ? undefined : path));
  if (!names) return { candidates: [], replaces: 0, isPartial: true };
  if (symbol !== undefined) return continuing(named("symbol", names), symbol, ".");
  const depth = path.split("/").length;
  return continuing(
    named(
      "module",
      names.map((name) => name.split("/", depth).join("/")),
    ),
    path,
    "/",
  );
}

function continuing(all: readonly Candidate[], typed: string, separator: string): Completions {
  // After a dot, only what continues the name so far; before one, members would swamp their symbols.
  const stem = typed.slice(0, typed.lastIndexOf(separator) + 1);
  const rest = typed.slice(stem.length).toLowerCase();
  const endings = all
    .filter(({ name, kind }) => name.startsWith(stem) && (kind !== "symbol" || !name.includes(".", stem.length)))
    .map((candidate) => ({ ...candidate, name: candidate.name.slice(stem.length) }));
  const distinct = uniqueBy(endings, ({ name }) => name);
  const isLong = distinct.length > mostCandidates;
  const candidates = isLong ? distinct.filter(({ name }) => name.toLowerCase().startsWith(rest)) : distinct;
  return {
    candidates: candidates.slice(0, mostCandidates),
    replaces: typed.length - stem.length,
    isPartial: isLong,
  };
}

/** A half-typed line can swallow the declarations after it, so the file is also read without that line. */
function readings({ unit, source, workspace }: Subject, offset: number): Unit[] {
  if (!source.error) return [unit];
  const before = source.text.slice(0, source.text.slice(0, offset).lastIndexOf("\n") + 1);
  return [unit, workspace.supposing(unit, source.file, before + source.text.slice(offset).replace(/.*/, ""))];
}

function named(kind: Candidate["kind"], names: readonly string[] = []): Candidate[] {
  return names.map((name) => ({ name, kind }));
}

/** `path` ends with the grammar's `Rule.property` that a name here would fill. */
function namesFor(path: readonly string[], subject: Subject, { before }: Cursor): Candidate[] {
  const { unit } = subject;
  const [owner = "", slot] = path.slice(-2);
  switch (path.length === 1 ? owner : slot) {
    case "Requirement.parent":
    case "Solution.requirement":
    case "TestCase.requirement":
      return ids(unit, "requirement").filter(({ name }) => name !== before.at(-2));
    case "TestTail.testCase":
      return ids(unit, "testCase");
    case "EndToEndTest.deployable":
      return declared(unit, ({ kind }) => kind === "deployable");
    case "ElementName.segments":
      return parts(unit, owner === "UnitTest.subject" ? isTestSubject : isCodeElement);
    case "ConcernEvidence.concern":
      return declared(subject.workspace.projectIntent(unit.project), ({ kind }) => kind === "concern");
    case "Property.name":
      return named("property", Object.entries(propertyNames).find(([rule]) => owner.startsWith(`${rule}.`))?.[1]);
    case "Property.word":
      return named("value", Object.entries(propertyChoices).find(([name]) => name === before.at(-2))?.[1]);
    case "Use.concern":
      return scopesOfOthers(unit, nameAfter("concern", before));
    case "NameSelector.segments":
      return owner === "Application.target" ? [] : visibleScopes(subject, before);
    case "Application.pattern":
      return patterns(subject).map(({ name, parameters }) => ({
        name,
        kind: "pattern",
        detail: parameters.map((it) => it.name).join(", "),
      }));
    case "Argument.name":
    case "Binding.name":
      return ofAppliedPattern(subject, before, slot === "Argument.name");
    default:
      return [];
  }
}

function declared(unit: Unit | undefined, fits: (declaration: Declaration) => boolean): Candidate[] {
  return unit?.symbols.declarations.filter(fits).map(({ name, kind }) => ({ name, kind })) ?? [];
}

function ids(unit: Unit, kind: "requirement" | "testCase"): Candidate[] {
  const titled = unit.language === "ddd" ? [...unit.model.requirements, ...unit.model.testCases] : [];
  const titles = new Map(titled.map(({ id, title }) => [id, title]));
  return declared(unit, (declaration) => declaration.kind === kind).map((it) => ({
    ...it,
    detail: titles.get(it.name),
  }));
}

function parts({ symbols }: Unit, fits: (declaration: Declaration) => boolean): Candidate[] {
  return symbols.declarations
    .filter((declaration): declaration is Part => "qualifiedName" in declaration && fits(declaration))
    .flatMap((part) => named(part.kind, isNamedBare(part) ? [part.name, part.qualifiedName] : [part.qualifiedName]));
}

function nameAfter(keyword: string, before: readonly string[]): string | undefined {
  return before[before.lastIndexOf(keyword) + 1];
}

function isScope({ kind }: Declaration): boolean {
  return kind === "scope" || kind === "layer";
}

function scopesOfOthers({ symbols }: Unit, concern: string | undefined): Candidate[] {
  return symbols.declarations
    .filter((scope) => isScope(scope) && scope.container?.name !== concern)
    .map(({ name, kind, container }) => ({ name: `${container?.name}.${name}`, kind }));
}

function visibleScopes({ unit }: Subject, before: readonly string[]): Candidate[] {
  const concern = nameAfter("concern", before);
  const inConcern = before.slice(before.lastIndexOf("concern"));
  const used = inConcern.filter((_, index) => inConcern[index - 3] === "use" && inConcern[index - 1] === ".");
  return [...declared(unit, (scope) => isScope(scope) && scope.container?.name === concern), ...named("scope", used)];
}

function patterns({ unit, workspace }: Subject): Pattern[] {
  const own = unit.language === "intent" ? unit.model.patterns : [];
  return [...own, ...patternsIn(libraryPatterns(workspace.files))];
}

/** The parameters not yet given, or the names that `with` can map. */
function ofAppliedPattern(subject: Subject, before: readonly string[], asArguments: boolean): Candidate[] {
  const { parameters = [], observes = [] } =
    patterns(subject).find(({ name }) => name === nameAfter("apply", before)) ?? {};
  const written = before.slice(before.lastIndexOf(asArguments ? "(" : "{"));
  const candidates: Candidate[] = asArguments
    ? parameters.map(({ name, type }) => ({ name, kind: "parameter", detail: type }))
    : named("property", [...observes, ...parameters.flatMap(({ constant }) => constant ?? []), "Init", "Next"]);
  return candidates.filter(({ name }) => !written.some((word, index) => word === name && written[index + 1] === ":"));
}
