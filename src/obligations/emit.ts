import type { PatternApplication, PatternProperty } from "../model/intent.js";
import { setConstants } from "./constants.js";
import { formulaOf, ModuleWriter } from "./module-writer.js";
import type { Check, CheckPlan } from "./obligation.js";
import { Formula } from "./tla/formula.js";
import type { Spec } from "./tla/spec.js";

export interface EmittedModule {
  readonly text: string;
  readonly plan: CheckPlan;
}

/** Apalache's own default, and the room left for the steps that no parameter counts. */
const spareSteps = 10;

/** The module that extends `spec` and claims the pattern's properties of it. Throws a `SpecProblem` if they do not fit. */
export function emitObligation(
  name: string,
  concern: string,
  application: PatternApplication,
  spec: Spec,
): EmittedModule {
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
