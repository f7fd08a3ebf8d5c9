import { formatPlace } from "../../model/location.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean } from "../../model/wording.js";
import type { ConstantSetting } from "../obligation.js";
import { Spec, type TlaModule } from "../tla/spec.js";
import { type Definition, type Expression, isFreshValue, type Node, named, SpecProblem } from "../tla/syntax.js";
import { builtInNames, standardModules, type Token } from "../tla/tokens.js";
import { argument, callScope, lookUp, type Meaning, operator, type Scope } from "./scope.js";
import { setOf, type Value } from "./values.js";

/** A name, a user's own symbol or `instance!name`, with what it means and is applied to. */
export interface Use {
  readonly meaning: Meaning;
  readonly operands: readonly Expression[];
  readonly at: Token;
}

interface Entry {
  readonly declared: Token;
  readonly meaning: Meaning;
  readonly local: boolean;
  readonly isDefinition: boolean;
}

/** One reading of a module and those that it extends: the spec itself, or an `INSTANCE`. */
interface Reading {
  /** What a constant or variable stands for. */
  readonly parameter: (name: Token, arity: number) => Meaning;
  readonly entries: Map<TlaModule, Map<string, Entry>>;
  readonly assumptions: { readonly at: Token; readonly body: Expression; readonly scope: Scope }[];
}

/** What each name means in each module of a spec. Throws a `SpecProblem` if any part of it is unreadable. */
export class ModuleScopes {
  readonly root: Scope;
  /** Those of an instance are not among them, since TLC does not check them. */
  readonly assumptions: Reading["assumptions"] = [];
  private readonly beingRead = new Set<TlaModule>();
  private readonly instances = new WeakMap<Scope, Map<Expression, Scope>>();

  constructor(
    private readonly spec: Spec,
    settings: readonly ConstantSetting[],
  ) {
    const [foreign] = spec.foreignModules;
    if (foreign)
      throw new SpecProblem("unsupported", `the module ${foreign.text}, which is not beside the spec`, foreign);
    const variables = spec.declared("variable");
    const parameter = (at: Token, arity: number): Meaning => {
      const name = at.text;
      if (variables.includes(name)) return { kind: "variable", index: variables.indexOf(name), name };
      const setting = settings.find((each) => each.name === name);
      if (!setting) throw new SpecProblem("invalid", `nothing gives a value to the constant ${name}`, at);
      if (setting.by === "=") return { kind: "value", value: configuredValue(setting.value) };
      // A call of the definition that replaces it, which has not been read yet.
      const parameters = Array.from({ length: arity }, (_, index) => ({ ...at, text: `_${index}` }));
      const operands = parameters.map(({ text }) => named(at, text));
      return operator({ parameters, body: named(at, setting.value, operands) }, (...use) => this.root(...use));
    };
    const entries = this.entriesOf(spec.root, { parameter, entries: new Map(), assumptions: this.assumptions });
    this.root = (name) => entries.get(name)?.meaning;
  }

  /** Nothing, unless the expression is the use of a name or of a symbol that the spec defines. */
  useOf(expression: Expression, scope: Scope, within: Scope = scope): Use | undefined {
    const { at } = expression;
    if (expression.kind === "name") return { meaning: lookUp(expression, within), operands: expression.operands, at };
    if (expression.kind === "form") {
      const meaning = expression.form === at.text ? scope(at.text, at) : undefined;
      return meaning && { meaning, operands: expression.operands, at };
    }
    if (expression.kind !== "qualified") return undefined;
    const use = this.useOf(expression.instance, scope, within);
    if (use?.meaning.kind !== "operator" || use.meaning.body.kind !== "instance")
      throw new SpecProblem("unsupported", "naming a subexpression", at);
    const values = use.operands.map((operand) => argument(operand, scope));
    return this.useOf(
      expression.member,
      scope,
      this.instanceScope(use.meaning.body, callScope(use.meaning, values, at)),
    );
  }

  private instanceScope(instance: Node<"instance">, outer: Scope): Scope {
    const known = this.instances.get(outer) ?? new Map<Expression, Scope>();
    this.instances.set(outer, known);
    if (!known.has(instance)) {
      const definitions = new Map(
        this.instantiate(instance, outer).map((entry) => [entry.declared.text, entry.meaning]),
      );
      known.set(instance, (name) => definitions.get(name));
    }
    return known.get(instance) ?? outer;
  }

  /** The module's definitions. What `WITH` does not replace stands for the same name where the `INSTANCE` is. */
  private instantiate({ at, module, substitutions }: Node<"instance">, outer: Scope): Entry[] {
    const instantiated = this.spec.modules.get(module.text);
    if (!instantiated) return [];
    const parameter = ({ text }: Token): Meaning => {
      const given = substitutions.find(({ name }) => name.text === text);
      const meaning = given ? argument(given.body, outer) : outer(text, at);
      if (meaning) return meaning;
      throw new SpecProblem("invalid", `nothing stands for ${text} of ${module.text}. Add WITH ${text} <- …`, at);
    };
    const entries = this.entriesOf(instantiated, { parameter, entries: new Map(), assumptions: [] });
    const stray = substitutions.find(({ name }) => entries.get(name.text)?.isDefinition !== false)?.name;
    if (stray) throw new SpecProblem("invalid", `${module.text} has no constant or variable "${stray.text}"`, stray);
    return [...entries.values()].filter(({ isDefinition, local }) => isDefinition && !local);
  }

  private entriesOf(module: TlaModule, reading: Reading): Map<string, Entry> {
    const known = reading.entries.get(module);
    if (known) return known;
    if (this.beingRead.has(module))
      throw new SpecProblem("invalid", `${module.name} extends itself`, { file: module.file });
    this.beingRead.add(module);
    const entries = new Map<string, Entry>();
    for (const { text } of module.extended) {
      const base = this.spec.modules.get(text);
      for (const entry of base ? this.entriesOf(base, reading).values() : []) if (!entry.local) declare(entries, entry);
    }
    this.addUnits(module, entries, reading);
    requireDefined(module, entries, this.spec);
    this.beingRead.delete(module);
    reading.entries.set(module, entries);
    return entries;
  }

  private addUnits(module: TlaModule, entries: Map<string, Entry>, reading: Reading): void {
    const recursive = new Set<string>();
    const scope: Scope = (name, use) => {
      const entry = entries.get(name);
      const tooEarly = entry?.declared.file === use.file && entry.declared.offset > use.offset && !recursive.has(name);
      return tooEarly ? undefined : entry?.meaning;
    };
    for (const unit of module.units) {
      if (unit.kind === "unreadable") throw unit.problem;
      if (unit.kind === "instance") {
        for (const entry of this.instantiate(unit, scope)) declare(entries, { ...entry, local: unit.local });
      } else if (unit.kind === "assumption") reading.assumptions.push({ ...unit, scope });
      else if (unit.kind === "recursive") recursive.add(unit.name.text);
      else if (unit.kind === "definition") {
        declare(entries, {
          declared: unit.name,
          meaning: meaningOf(unit, scope),
          local: unit.local,
          isDefinition: true,
        });
      } else {
        const meaning = reading.parameter(unit.name, arityOf(unit.name, module));
        declare(entries, { declared: unit.name, meaning, local: false, isDefinition: false });
      }
    }
  }
}

/** How many `_` follow a declared name, as in `CONSTANT Send(_, _)`. */
function arityOf(name: Token, { tokens }: TlaModule): number {
  const after = tokens.indexOf(name) + 1;
  let arity = 0;
  while (tokens[after + 2 * arity + 1]?.text === "_") arity++;
  return tokens[after]?.text === "(" ? arity : 0;
}

function meaningOf(definition: Definition, scope: Scope): Meaning {
  if (isFreshValue(definition)) return { kind: "value", value: Symbol.for(definition.name.text) };
  return operator(definition, scope);
}

/** What a `.cfg` says after `=`: a number, a model value or a set of model values. */
function configuredValue(text: string): Value {
  if (text.startsWith("{")) return setOf(text.slice(1, -1).split(", ").map(configuredValue));
  return /^\d+$/.test(text) ? Number(text) : Symbol.for(text);
}

/** TLC refuses a module with an unknown name anywhere in it, even in a definition that nothing uses. */
function requireDefined(module: TlaModule, entries: ReadonlyMap<string, Entry>, spec: Spec): void {
  const used = new Spec(module, spec.modules.values()).standardModules;
  const standard = new Set([...builtInNames, ...used.flatMap((name) => standardModules.get(name) ?? [])]);
  const unknown = module.free.find(({ text }) => !entries.has(text) && !standard.has(text));
  if (!unknown) return;
  const [home] = [...standardModules].find(([, names]) => names.includes(unknown.text)) ?? [];
  const advice = home ? ` Add ${home} to EXTENDS.` : didYouMean(nearestName(unknown.text, entries.keys()));
  throw new SpecProblem("invalid", `"${unknown.text}" is not defined.${advice}`, unknown);
}

function declare(entries: Map<string, Entry>, entry: Entry): void {
  const { declared } = entry;
  const earlier = entries.get(declared.text)?.declared ?? declared;
  if (earlier !== declared)
    throw new SpecProblem("invalid", `"${declared.text}" is already declared at ${formatPlace(earlier)}`, declared);
  entries.set(declared.text, entry);
}
