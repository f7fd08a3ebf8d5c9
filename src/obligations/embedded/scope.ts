import { formatPlace } from "../../model/location.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean } from "../../model/wording.js";
import type { TlaModule } from "../tla/spec.js";
import { Spec } from "../tla/spec.js";
import { type Definition, type Expression, SpecProblem } from "../tla/syntax.js";
import type { Token } from "../tla/tokens.js";
import { builtInNames, standardModules } from "../tla/tokens.js";

export type Meaning =
  | { readonly kind: "variable" }
  | { readonly kind: "constant" }
  /** A value that is already unfolded. Unless it is a bound variable, `primed` says in which state it was read. */
  | { readonly kind: "term"; readonly term: Expression; readonly primed?: boolean }
  /** A definition, a `LAMBDA` or an argument. TLA+ passes arguments by name, so each is read anew where it is used. */
  | ({ readonly kind: "operator"; readonly scope: Scope; readonly recursive?: boolean } & Omit<Definition, "name">)
  | { readonly kind: "unsupported"; readonly what: string };

export type Scope = (name: string, use: Token) => Meaning | undefined;

export function within(outer: Scope, meanings: ReadonlyMap<string, Meaning>): Scope {
  return (name, use) => meanings.get(name) ?? outer(name, use);
}

interface Entry {
  readonly declared: Token;
  readonly meaning: Meaning;
  readonly local: boolean;
}

/** What each name means in each module of a spec. Throws a `SpecProblem` if any part of it is unreadable. */
export class ModuleScopes {
  readonly assumptions: { readonly at: Token; readonly body: Expression; readonly scope: Scope }[] = [];
  readonly root: Scope;
  private readonly entries = new Map<TlaModule, Map<string, Entry> | "being read">();

  constructor(private readonly spec: Spec) {
    const [foreign] = spec.foreignModules;
    if (foreign)
      throw new SpecProblem("unsupported", `the module ${foreign.text}, which is not beside the spec`, foreign);
    const entries = this.entriesOf(spec.root);
    this.root = (name) => entries.get(name)?.meaning;
  }

  private entriesOf(module: TlaModule): Map<string, Entry> {
    const known = this.entries.get(module);
    if (known === "being read")
      throw new SpecProblem("invalid", `${module.name} extends itself`, { file: module.file });
    if (known) return known;
    this.entries.set(module, "being read");
    const entries = new Map<string, Entry>();
    for (const { text } of module.extended) {
      const base = this.spec.modules.get(text);
      for (const entry of base ? this.entriesOf(base).values() : []) if (!entry.local) declare(entries, entry);
    }
    this.addUnits(module, entries);
    requireDefined(module, entries, this.spec);
    this.entries.set(module, entries);
    return entries;
  }

  private addUnits(module: TlaModule, entries: Map<string, Entry>): void {
    const recursive = new Set<string>();
    const scope: Scope = (name, use) => {
      const entry = entries.get(name);
      const tooEarly = entry?.declared.file === use.file && entry.declared.offset > use.offset && !recursive.has(name);
      return tooEarly ? undefined : entry?.meaning;
    };
    for (const unit of module.units) {
      if (unit.kind === "unreadable") throw unit.problem;
      if (unit.kind === "instance") {
        if (!standardModules.has(unit.module.text)) throw new SpecProblem("unsupported", "INSTANCE", unit.module);
      } else if (unit.kind === "assumption") this.assumptions.push({ ...unit, scope });
      else if (unit.kind === "recursive") recursive.add(unit.name.text);
      else if (unit.kind === "definition") {
        const meaning = meaningOf(unit, scope, recursive.has(unit.name.text));
        declare(entries, { declared: unit.name, meaning, local: unit.local });
      } else declare(entries, { declared: unit.name, meaning: { kind: unit.kind }, local: false });
    }
  }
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

/** Only a module's `RECURSIVE` operators may use themselves; anything else would be unfolded for ever. */
export function meaningOf({ name, parameters, body }: Definition, outer: Scope, recursive: boolean): Meaning {
  const itself: Meaning = { kind: "unsupported", what: `the recursive function or LET definition ${name.text}` };
  const scope = recursive ? outer : within(outer, new Map([[name.text, itself]]));
  return { kind: "operator", parameters, body, scope, recursive };
}

function declare(entries: Map<string, Entry>, entry: Entry): void {
  const { text } = entry.declared;
  const earlier = entries.get(text) ?? entry;
  if (earlier !== entry) {
    throw new SpecProblem(
      "invalid",
      `"${text}" is already declared at ${formatPlace(earlier.declared)}`,
      entry.declared,
    );
  }
  entries.set(text, entry);
}
