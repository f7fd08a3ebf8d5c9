import { dirname, join } from "node:path";
import { type Files, splitLines } from "../../host/files.js";
import { InputError } from "../../model/diagnostic.js";
import { modulesUsedBy, parseModule, type TlaModule, type Unit } from "./module.js";
import { SpecProblem } from "./syntax.js";
import type { Token } from "./tokens.js";
import { standardModules } from "./vocabulary.js";

/** A module and every module beside it that it uses, directly or not. */
export class Spec {
  readonly modules: ReadonlyMap<string, TlaModule>;

  constructor(
    readonly root: TlaModule,
    others: Iterable<TlaModule>,
  ) {
    this.modules = new Map([root, ...others].map((module) => [module.name, module]));
  }

  /** The root module and those that `EXTENDS` gathers into it. */
  private get gathered(): TlaModule[] {
    const reached = new Set([this.root]);
    for (const { extended } of reached) {
      for (const { text } of extended) reached.add(this.modules.get(text) ?? this.root);
    }
    return [...reached];
  }

  get units(): Unit[] {
    return this.gathered.flatMap(({ units }) => units);
  }

  /** The standard modules that the root module can use. */
  get standardModules(): string[] {
    return this.gathered.flatMap(modulesUsedBy).flatMap(({ text }) => (standardModules.has(text) ? [text] : []));
  }

  declared(kind: "constant" | "variable" | "definition"): string[] {
    return this.units.flatMap((unit) => (unit.kind === kind ? [unit.name.text] : []));
  }

  /** Where it uses modules that are neither beside it nor standard. A checker may have them in its library. */
  get foreignModules(): Token[] {
    return [...this.modules.values()]
      .flatMap(modulesUsedBy)
      .filter(({ text }) => !this.modules.has(text) && !standardModules.has(text));
  }

  get tokens(): Token[] {
    return [...this.modules.values()].flatMap(({ tokens }) => tokens);
  }
}

/** Throws a `SpecProblem` if there is no such module. */
export function readSpec(files: Files, path: string): Spec {
  const root = readModule(files, path);
  const modules = new Map([[root.name, root]]);
  for (const module of modules.values()) {
    for (const { text } of modulesUsedBy(module)) {
      const sibling = join(dirname(path), `${text}.tla`);
      if (!modules.has(text) && files.kind(sibling)) modules.set(text, readModule(files, sibling));
    }
  }
  return new Spec(root, modules.values());
}

function readModule(files: Files, path: string): TlaModule {
  const file = files.shown(path);
  const module = parseModule(readSource(files, path), file);
  if (`/${file}`.endsWith(`/${module.name}.tla`)) return module;
  throw new SpecProblem("invalid", `it holds the module ${module.name}, so it must be named ${module.name}.tla`, {
    file,
  });
}

/** A file's text with LF line ends. Throws a `SpecProblem` if it cannot be read. */
export function readSource(files: Files, path: string): string {
  try {
    return splitLines(files.readText(path, "TLA+ spec")).join("\n");
  } catch (error) {
    throw error instanceof InputError ? new SpecProblem("invalid", error.message.replace(/\.$/, "")) : error;
  }
}
