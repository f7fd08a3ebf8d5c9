import type { Binding, Concern, PatternApplication, PatternProperty } from "../model/intent.js";
import type { Refinement } from "../model/obligations.js";
import { nearestName } from "../model/suggestion.js";
import { didYouMean, listed } from "../model/wording.js";
import type { CodebaseOptions, Project } from "../project/project.js";
import { type ReadArguments, readArguments } from "./code-arguments.js";
import { formulaOf, identifier, ModuleWriter } from "./module-writer.js";
import type { Check, CheckPlan, ConstantSetting, Obligation } from "./obligation.js";
import { sentence } from "./obligation.js";
import { Formula } from "./tla/formula.js";
import { parseModule, readSpec, Spec } from "./tla/spec.js";
import { isFreshValue, SpecProblem } from "./tla/syntax.js";
import { configurationKeywords, literal, standardNames } from "./tla/tokens.js";

/** A refinement with its obligation, or with the reason that it has none. */
export type Compiled = { readonly refinement: Refinement } & (
  | {
      readonly obligation: Obligation;
      readonly problem?: undefined;
      /** Absent in a compiled folder, which knows only the spec. */
      readonly code?: ReadArguments;
    }
  | { readonly obligation?: undefined; readonly problem: string; readonly code?: undefined }
);

/** Every application that names a spec, in the order written. */
export async function compileConcerns(
  project: Project,
  concerns: readonly Concern[],
  options: CodebaseOptions = {},
): Promise<Compiled[]> {
  const moduleNames = new Set<string>();
  const all: Compiled[] = [];
  for (const { name: concern, applications } of concerns) {
    for (const application of applications) {
      const { pattern, target, refines, location } = application;
      if (!refines) continue;
      const refinement = { concern, pattern: pattern.name, target, refines: refines.path, location };
      try {
        const code = await readArguments(project, application, options);
        const spec = readSpec(project.files, project.path(refines.path));
        all.push({ refinement, code, obligation: compile(refinement, code.application, spec, moduleNames) });
      } catch (error) {
        all.push(uncompiled(refinement, error));
      }
    }
  }
  return all;
}

export function uncompiled(refinement: Refinement, error: unknown): Compiled {
  if (error instanceof SpecProblem) return { refinement, problem: sentence(error.message) };
  throw error;
}

function compile(
  refinement: Refinement,
  application: PatternApplication,
  spec: Spec,
  moduleNames: Set<string>,
): Obligation {
  const base = identifier(`${refinement.concern}_${refinement.pattern}_${refinement.target}`).slice(0, 200);
  let name = base;
  // Each is a file, and some file systems ignore case.
  for (let suffix = 2; moduleNames.has(name.toLowerCase()) || spec.modules.has(name); suffix++)
    name = `${base}_${suffix}`;
  moduleNames.add(name.toLowerCase());
  const { text, plan } = emitObligation(name, refinement.concern, application, spec);
  return { spec: new Spec(parseModule(text, `${name}.tla`), spec.modules.values()), plan };
}

/** Apalache's own default, and the room left for the steps that no parameter counts. */
const spareSteps = 10;

/** The module that extends `spec` and claims the pattern's properties of it. Throws a `SpecProblem` if they do not fit. */
function emitObligation(
  name: string,
  concern: string,
  application: PatternApplication,
  spec: Spec,
): { text: string; plan: CheckPlan } {
  const { pattern, target, location } = application;
  const writer = new ModuleWriter(spec, application);
  const constants = setConstants(writer, application);

  writer.section("What the pattern observes, in the spec's terms.");
  for (const observed of pattern.observes) writer.renamed.set(observed, resolve(observed, writer, application));

  writer.section("The behaviours of the spec.");
  const [init, next] = [resolve("Init", writer, application), resolve("Next", writer, application)];
  const variables = spec.declared("variable");
  if (variables.length === 0) throw writer.unlessUnreadable(`${spec.root.file} declares no variables`, location);
  // Apalache can type a record by itself. A tuple might be a sequence, and would need an annotation.
  const state = writer.define("State", [`[${variables.map((name) => `${name} |-> ${name}`).join(", ")}]`]);
  const behaviours = writer.define("Behaviours", [`${init} /\\ [][${next}]_${state}`]);
  const checks = pattern.properties.map((property) => stateProperty(writer, property, behaviours, state));

  const text = [
    `---- MODULE ${name} ----`,
    `\\* The concern ${concern} claims that ${target} is a ${pattern.name}.`.replace(/[\p{Cc}\u2028\u2029]/gu, " "),
    "\\* Written by `intent compile`. Change the .intent file or the spec, not this module.",
    `EXTENDS ${[spec.root.name, ...writer.standardModules()].join(", ")}`,
    ...writer.lines,
    "====\n",
  ].join("\n");
  return { text, plan: { init, next, constants, checks, length: lengthFor(application) } };
}

/** What the module calls one of the pattern's names: the spec's own, or a definition of what `with` maps it onto. */
function resolve(name: string, writer: ModuleWriter, { bindings, location }: PatternApplication): string {
  const binding = bindings.find((candidate) => candidate.name === name);
  if (binding) return writer.define(name, writer.specFormula(formulaOf(binding)));
  writer.require(name, location, ` Say what stands for it: with { ${name}: … }.`);
  return name;
}

function stateProperty(
  writer: ModuleWriter,
  { kind, name: property, formula, location }: PatternProperty,
  behaviours: string,
  state: string,
): Check {
  writer.section(
    {
      invariant: "Holds in every reachable state.",
      step: "Holds across every step that changes a variable.",
      reachable: "Holds in some state. No theorem can say so: a checker shows it by refuting the opposite.",
    }[kind],
  );
  const defined = writer.define(property, writer.patternFormula(new Formula(formula, location)));
  if (kind === "reachable") return { property, kind, operator: writer.define(`Never_${defined}`, [`~${defined}`]) };
  if (kind === "invariant") {
    writer.add(`THEOREM ${behaviours} => []${defined}`);
    return { property, kind, operator: defined };
  }
  const stutter = `UNCHANGED <<${writer.spec.declared("variable").join(", ")}>>`;
  const operator = writer.define(`${defined}_OrStutter`, [`${defined} \\/ ${stutter}`]);
  const always = writer.define(`Always_${defined}`, [`[][${defined}]_${state}`]);
  writer.add(`THEOREM ${behaviours} => ${always}`);
  return { property, kind, operator, always };
}

/** A spec usually counts up to each number in turn, one step at a time. */
function lengthFor({ arguments: values }: PatternApplication): number {
  return [...values.values()].reduce<number>(
    (sum, value) => sum + (typeof value === "number" ? Math.abs(value) : 0),
    spareSteps,
  );
}

/** Defines the parameters, and gives every constant of the spec its value from them or from `with`. */
function setConstants(writer: ModuleWriter, application: PatternApplication): ConstantSetting[] {
  const { pattern, bindings, location } = application;
  const declared = writer.spec.declared("constant");
  const settings = new Map<string, ConstantSetting>();

  writer.section("The parameters of this application.");
  for (const { name, constant } of pattern.parameters) {
    const value = application.arguments.get(name) ?? "";
    const defined = writer.define(name, [literal(value)]);
    writer.renamed.set(name, defined);
    if (constant === undefined) continue;
    writer.renamed.set(constant, defined);
    const binding = bindings.find((candidate) => candidate.name === constant);
    if (!binding)
      writer.require(
        constant,
        location,
        ` The parameter "${name}" sets it: declare the constant, or name the spec's own in with { ${constant}: … }.`,
      );
    const own = binding ? writer.specFormula(formulaOf(binding)) : [constant];
    const target = own.join();
    if (declared.includes(target) && !settings.has(target)) settings.set(target, setting(target, value, defined));
    // The spec fixes this value for itself, so all that is left is to hold it to the parameter.
    else writer.add(`ASSUME ${defined} = ${binding ? writer.define(constant, own) : constant}`);
  }

  writer.section("The spec's other constants.");
  const mapped = ["Init", "Next", ...pattern.observes, ...pattern.parameters.flatMap(({ constant }) => constant ?? [])];
  // TLC cannot choose from no set, and has to be told that such a definition is a model value.
  const fresh = writer.spec.units.flatMap((unit) =>
    unit.kind === "definition" && isFreshValue(unit) ? [unit.name.text] : [],
  );
  const inSets = bindings.flatMap((binding) => modelValuesIn(binding, bindings, writer) ?? []);
  for (const binding of bindings.filter(({ name }) => !mapped.includes(name))) {
    const { name, value } = binding;
    const word = value.kind === "name" ? value.name : undefined;
    if (fresh.includes(name) && word === name) continue;
    if (settings.has(name)) throw writer.unlessUnreadable(`"${name}" is already set by a parameter`, binding.location);
    if (!declared.includes(name)) {
      const suggestion = didYouMean(nearestName(name, [...declared, ...mapped]));
      const cause = `"${name}" is neither a name of ${pattern.name} nor a constant of ${writer.spec.root.file}.`;
      throw writer.unlessUnreadable(cause + suggestion, binding.location);
    }
    const members = modelValuesIn(binding, bindings, writer);
    if (members) settings.set(name, { name, by: "=", value: `{${members.join(", ")}}` });
    else if (word && (word === name || inSets.includes(word))) settings.set(name, { name, by: "=", value: word });
    else settings.set(name, settingFrom(binding, writer));
  }
  for (const name of fresh) settings.set(name, { name, by: "=", value: name });

  const unset = declared.filter((name) => !settings.has(name));
  if (unset.length === 0) return [...settings.values()];
  const entries = unset.map((name) => `${name}: …`).join(", ");
  const cause = `nothing gives a value to ${listed(unset)} of ${writer.spec.root.file}. Add with { ${entries} }`;
  throw writer.unlessUnreadable(cause, location);
}

/** The members of `{w1, w2}`, if they are model values: names that the spec lacks, or that stand for themselves. */
function modelValuesIn({ value }: Binding, bindings: readonly Binding[], writer: ModuleWriter): string[] | undefined {
  const members = value.kind === "formula" ? /^\s*\{(.*)\}\s*$/s.exec(value.formula)?.[1]?.split(",") : undefined;
  const isModelValue = (name: string): boolean =>
    writer.specNames.has(name)
      ? bindings.some((other) => other.name === name && other.value.kind === "name" && other.value.name === name)
      : /^[A-Za-z]\w*$/.test(name) && !standardNames.has(name) && !configurationKeywords.includes(name);
  const names = members?.map((member) => member.trim());
  return names?.every(isModelValue) ? names : undefined;
}

function settingFrom(binding: Binding, writer: ModuleWriter): ConstantSetting {
  const { name, value } = binding;
  // Named directly, the definition may take arguments, as the constant then does.
  if (value.kind === "name" && writer.spec.declared("definition").includes(value.name)) {
    return { name, by: "<-", value: value.name };
  }
  if (value.kind === "literal" && isPlainNumber(value.literal)) return { name, by: "=", value: String(value.literal) };
  return { name, by: "<-", value: writer.define(`${name}_value`, writer.specFormula(formulaOf(binding))) };
}

function setting(name: string, value: number | string, definition: string): ConstantSetting {
  return isPlainNumber(value) ? { name, by: "=", value: String(value) } : { name, by: "<-", value: definition };
}

/** Signs and escapes are read differently in a `.cfg` than in a module, so only these are written there. */
function isPlainNumber(value: number | string): boolean {
  return typeof value === "number" && value >= 0;
}
