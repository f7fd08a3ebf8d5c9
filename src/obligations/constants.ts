import type { Binding, PatternApplication } from "../model/intent.js";
import { nearestName } from "../model/suggestion.js";
import { didYouMean, listed } from "../model/wording.js";
import { formulaOf, type ModuleWriter } from "./module-writer.js";
import type { ConstantSetting } from "./obligation.js";
import { literal } from "./tla/tokens.js";

/** Defines the parameters, and gives every constant of the spec its value from them or from `with`. */
export function setConstants(writer: ModuleWriter, application: PatternApplication): ConstantSetting[] {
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
  for (const binding of bindings.filter(({ name }) => !mapped.includes(name))) {
    const { name } = binding;
    if (settings.has(name)) throw writer.unlessUnreadable(`"${name}" is already set by a parameter`, binding.location);
    if (!declared.includes(name)) {
      const suggestion = didYouMean(nearestName(name, [...declared, ...mapped]));
      const cause = `"${name}" is neither a name of ${pattern.name} nor a constant of ${writer.spec.root.file}.`;
      throw writer.unlessUnreadable(cause + suggestion, binding.location);
    }
    settings.set(name, settingFrom(binding, writer));
  }

  const unset = declared.filter((name) => !settings.has(name));
  if (unset.length === 0) return [...settings.values()];
  const entries = unset.map((name) => `${name}: …`).join(", ");
  const cause = `nothing gives a value to ${listed(unset)} of ${writer.spec.root.file}. Add with { ${entries} }`;
  throw writer.unlessUnreadable(cause, location);
}

function settingFrom(binding: Binding, writer: ModuleWriter): ConstantSetting {
  const { name, value } = binding;
  if (value.kind === "name" && value.name === name) return { name, by: "=", value: name };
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
