import type { Binding, PatternApplication } from "../model/intent.js";
import type { Place } from "../model/location.js";
import { nearestName } from "../model/suggestion.js";
import { didYouMean } from "../model/wording.js";
import { Formula } from "./tla/formula.js";
import type { Spec } from "./tla/spec.js";
import { SpecProblem } from "./tla/syntax.js";
import { configurationKeywords, keywords, literal, standardModules, standardNames } from "./tla/tokens.js";

/** The body of a module that extends a spec: it adds only names that the spec does not have, and uses only those it has. */
export class ModuleWriter {
  readonly lines: string[] = [];
  /** What each name of the pattern is called in this module. */
  readonly renamed: Map<string, string> = new Map();
  readonly specNames: ReadonlySet<string>;
  private readonly names: Names;
  private readonly standardNamesUsed = new Set(["Int"]);
  private readonly boundNames = new Map<string, string>();
  private heading: string | undefined;

  constructor(
    readonly spec: Spec,
    { bindings }: PatternApplication,
  ) {
    const kinds = ["constant", "variable", "definition"] as const;
    this.specNames = new Set(kinds.flatMap((kind) => spec.declared(kind)));
    const introduced = bindings.flatMap((binding) => [...formulaOf(binding).introduced]);
    this.names = new Names([...spec.tokens.map(({ text }) => text), ...introduced]);
  }

  /** Starts a part, whose comment is written only if something follows it. */
  section(heading: string): void {
    this.heading = heading;
  }

  add(...lines: readonly string[]): void {
    if (this.heading !== undefined) this.lines.push("", `\\* ${this.heading}`);
    this.heading = undefined;
    this.lines.push(...lines);
  }

  /** Returns the name that the definition got. */
  define(wanted: string, body: readonly string[]): string {
    const name = this.names.fresh(wanted);
    if (body.length === 1) this.add(`${name} == ${body.join()}`);
    else this.add(`${name} ==`, ...body.map((line) => `    ${line}`));
    return name;
  }

  /** A formula in the spec's own terms, as `with` gives them. */
  specFormula(formula: Formula): string[] {
    return this.linesOf(formula, new Map());
  }

  /** A formula in the pattern's terms. TLA+ has no shadowing, so the names that it binds must be new too. */
  patternFormula(formula: Formula): string[] {
    const renamed = new Map(this.renamed);
    for (const name of formula.introduced) {
      const bound = this.boundNames.get(name) ?? this.names.fresh(name);
      this.boundNames.set(name, bound);
      renamed.set(name, bound);
    }
    return this.linesOf(formula, renamed);
  }

  /** Throws unless the spec has the name, or may have it from a module that is not read here. */
  require(name: string, place: Place, advice: string = ""): void {
    if (this.specNames.has(name)) return;
    const { units, foreignModules, root } = this.spec;
    const hidden = units.some((unit) => unit.kind === "instance" && !standardModules.has(unit.module.text));
    if (hidden || foreignModules.length > 0) return;
    if (units.some((unit) => unit.kind === "unreadable" && unit.name?.text === name)) return;
    throw this.unlessUnreadable(
      `${root.file} has no "${name}".${didYouMean(nearestName(name, this.specNames))}${advice}`,
      place,
    );
  }

  /** A name may seem to be missing only because its declaration does not parse, and then that is the cause. */
  unlessUnreadable(cause: string, place: Place): SpecProblem {
    const unreadable = this.spec.units.find((unit) => unit.kind === "unreadable" && !unit.name);
    return unreadable?.kind === "unreadable" ? unreadable.problem : new SpecProblem("invalid", cause, place);
  }

  /** The standard modules that the formulas need, other than any whose names the spec has taken for itself. */
  standardModules(): string[] {
    return ["Integers", "FiniteSets", "Sequences", "Bags", "TLC"].filter((module) => {
      const defined = standardModules.get(module) ?? [];
      return (
        defined.some((name) => this.standardNamesUsed.has(name)) && !defined.some((name) => this.specNames.has(name))
      );
    });
  }

  private linesOf(formula: Formula, renamed: ReadonlyMap<string, string>): string[] {
    for (const use of formula.free) {
      if (renamed.has(use.text)) continue;
      if (standardNames.has(use.text)) this.standardNamesUsed.add(use.text);
      else this.require(use.text, use);
    }
    const lines = formula.lines(renamed);
    if (lines.some((line) => /:>|@@/.test(line))) this.standardNamesUsed.add("Print");
    if (lines.some((line) => /\\(o|circ)\b/.test(line))) this.standardNamesUsed.add("Seq");
    return lines;
  }
}

export function formulaOf({ value, location }: Binding): Formula {
  if (value.kind === "formula") return new Formula(value.formula, location);
  const text = value.kind === "name" ? value.name : literal(value.literal);
  return new Formula(text, { ...location, column: location.column - 1 });
}

/** Hands out TLA+ names that nothing else has, as close as possible to the ones wanted. */
class Names {
  private readonly taken: Set<string>;

  constructor(taken: Iterable<string>) {
    this.taken = new Set([...keywords, ...configurationKeywords, ...standardNames, ...taken]);
  }

  fresh(wanted: string): string {
    const base = identifier(wanted);
    let name = base;
    for (let suffix = 1; this.taken.has(name); suffix++) name = `${base}_${suffix}`;
    this.taken.add(name);
    return name;
  }
}

/** The nearest thing to a user's text that TLA+ takes as a name. */
export function identifier(text: string): string {
  const plain = text.normalize("NFD").replace(/\p{M}/gu, "").replace(/\W+/g, "_");
  return /^(?![WS]F_)[A-Za-z]/.test(plain) ? plain : `X${plain}`;
}
