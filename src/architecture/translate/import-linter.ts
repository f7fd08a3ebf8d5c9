import { posix } from "node:path";
import { splitLines } from "../../host/files.js";
import { quoted } from "../../model/wording.js";
import { Untranslatable } from "./regex-globs.js";
import {
  anyOf,
  block,
  RuleDraft,
  rebased,
  refuseUnknownKeys,
  ruleLines,
  type Translation,
  without,
} from "./translation.js";

type Settings = Readonly<Record<string, unknown>>;

/** The project's Python, as its contracts would name it. Paths start in the folder of the contracts. */
export interface LintedCode {
  /** The codebase's. */
  readonly root: string;
  kind(path: string): "file" | "folder" | undefined;
}

/** The sections of `.importlinter` or `setup.cfg`, in the shape that `pyproject.toml` gives them. */
export function readIni(text: string): Settings {
  const contracts: Settings[] = [];
  const general: Record<string, unknown> = { contracts };
  let section: Record<string, unknown> = {};
  let values: string[] = [];
  let keyIndent = Infinity;
  for (const line of splitLines(text).filter((it) => !/^\s*(?:[#;]|$)/.test(it))) {
    const indent = line.search(/\S/);
    const [, header] = /^\s*\[(.*)\]/.exec(line) ?? [];
    const [, key, value = ""] = /^\s*([^=:]+?)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
    if (indent > keyIndent) values.push(line.trim());
    else if (header !== undefined) {
      const [, id] = /^importlinter:(?:contract:)?(.*)/.exec(header) ?? [];
      section = header === "importlinter" ? general : { id };
      if (id !== undefined) contracts.push(section);
      keyIndent = Infinity;
    } else if (key !== undefined) {
      values = value === "" ? [] : [value];
      section[key.toLowerCase()] = values;
      keyIndent = indent;
    }
  }
  return general;
}

export function translateImportLinter(settings: Settings, code: LintedCode): Translation {
  const contracts: Settings[] = Array.isArray(settings.contracts) ? settings.contracts.map(Object) : [];
  const drafts = contracts.map((contract) => {
    const [name = "contract"] = textsOf([contract.name, contract.id].flat()).filter(Boolean);
    return new RuleDraft(name).attempt((draft) => [
      ...new ContractTranslator(settings, contract, code, draft).lines(),
      "includeTests",
      `because ${quoted(name)}`,
    ]);
  });
  return { concern: "ImportContracts", scopes: [], drafts, notes: [] };
}

function textsOf(value: unknown): string[] {
  return [value ?? []].flat().flatMap((item) => (item === undefined ? [] : String(item)));
}

function isSet(value: unknown, to: "true" | "false" = "true"): boolean {
  return textsOf(value).join().toLowerCase() === to;
}

/** Whether a module of the one name can be, hold or lie in a module of the other. */
function mayOverlap(one: string, other: string): boolean {
  const [ours = [], theirs = []] = [one, other].map((name) => name.replace(/\*\*.*/, "*").split("."));
  return ours.every((step, at) => step === "*" || ["*", step, undefined].includes(theirs[at]));
}

const commonKeys = ["id", "name", "type", "ignore_imports", "unmatched_ignore_imports_alerting"];

class ContractTranslator {
  private readonly rootPackages: readonly string[];
  private readonly hasExternalPackages: boolean;
  private readonly how: string;
  private readonly asPackages: boolean;

  constructor(
    settings: Settings,
    private readonly contract: Settings,
    private readonly code: LintedCode,
    private readonly draft: RuleDraft,
  ) {
    this.rootPackages = [...textsOf(settings.root_package), ...textsOf(settings.root_packages)];
    this.hasExternalPackages = isSet(settings.include_external_packages);
    this.how = isSet(settings.exclude_type_checking_imports) ? "as written ignoring types" : "as written";
    this.asPackages = !isSet(contract.as_packages, "false");
  }

  lines(): string[] {
    // Every name outside the root packages is taken for an installed package, so a wrong one would change them all.
    if (this.rootPackages.length === 0) throw new Untranslatable("no root_package is given");
    for (const name of this.rootPackages) this.homeOf(name);
    const allowances = textsOf(this.contract.ignore_imports).map((line) => {
      const [from, to] = line.split("->").map((name) => this.module(name.trim(), false));
      if (to === undefined) throw new Untranslatable(`${quoted(line)} in ignore_imports has no ->`);
      return `allow ${from} -> ${to}`;
    });
    return [...this.rules(), ...allowances];
  }

  private rules(): string[] {
    const type = textsOf(this.contract.type).join();
    const only = (...keys: string[]): void => refuseUnknownKeys(this.contract, [...commonKeys, ...keys]);
    switch (type) {
      case "forbidden":
        only("source_modules", "forbidden_modules", "allow_indirect_imports", "as_packages");
        return this.forbidden();
      case "independence":
        only("modules");
        return this.forEach("modules", this.forbid("part", `${this.modules("modules")} except part`));
      case "protected": {
        only("protected_modules", "allowed_importers", "as_packages");
        const importers = this.modules("allowed_importers");
        return this.forEach("protected_modules", ruleLines(`only ${importers}`, `accesses part ${this.how}`));
      }
      case "layers": {
        only("layers", "containers", "exhaustive", "exhaustive_ignores");
        const containers = textsOf(this.contract.containers);
        return containers.length === 0 ? this.layers() : containers.flatMap((container) => this.inContainer(container));
      }
      case "acyclic_siblings":
        only("ancestors", "depth", "skip_descendants");
        this.draft.partial(
          "only cycles between the folders directly in each ancestor count; use `for each` to go deeper",
        );
        return this.forEach("ancestors", [`part must_be acyclic by module ${this.how}`]);
      default:
        throw new Untranslatable(`nothing here says a contract of the type ${quoted(type)}`);
    }
  }

  /** A source is never forbidden itself, so that `shop.*` can stand for its siblings. */
  private forbidden(): string[] {
    const isDirect = isSet(this.contract.allow_indirect_imports);
    const targets = this.modules("forbidden_modules");
    const overlaps = this.texts("source_modules").flatMap((source) =>
      this.texts("forbidden_modules").flatMap((target) => (mayOverlap(source, target) ? [{ source, target }] : [])),
    );
    if (overlaps.length === 0) return this.forbid(this.modules("source_modules"), targets, isDirect);
    for (const { source, target } of this.asPackages ? overlaps : []) {
      if (source.split(".").length > target.split(".").length)
        this.draft.stricter(`${source} must not import the rest of a package of ${target} that it lies in`);
    }
    return this.forEach("source_modules", this.forbid("part", `${targets} except part`, isDirect));
  }

  /** The rules, for each module that a setting names. */
  private forEach(key: string, rules: readonly string[]): string[] {
    for (const name of this.texts(key).filter((it) => this.asPackages && it.includes("**")))
      this.draft.partial(`the modules of ${name} that lie in one package are not kept apart`);
    return block(`for each part in ${this.modules(key)}`, rules);
  }

  private forbid(subject: string, target: string, isDirect: boolean = false): string[] {
    return ruleLines(subject, `must_not depend_on ${target}${isDirect ? "" : " transitively"} ${this.how}`);
  }

  private inContainer(container: string): string[] {
    if (!container.includes("*")) return this.layers(container);
    if (!/^[^*]+\.\*$/.test(container))
      throw new Untranslatable(`only a last * can be said in the container ${container}`);
    if (this.texts("layers").some((line) => /(?:^|[|:])\s*\w/.test(line)))
      this.draft.partial(`a layer may be missing from some of the containers ${container}`);
    return block(`for each container in ${this.module(container)}`, this.layers(container.replace("*", "{container}")));
  }

  /** `a | b` are independent of each other, `a : b` are not, and `(a)` need not exist. */
  private layers(container?: string): string[] {
    const select = (name: string): string => {
      const bare = name.replace(/^\((.*)\)$/, "$1");
      return `${bare === name ? "" : "optional "}${this.module(container ? `${container}.${bare}` : bare)}`;
    };
    const layers = this.texts("layers").map((line) => ({
      members: line.split(/[|:]/).map((name) => select(name.trim())),
      areIndependent: line.includes("|"),
    }));
    const order = layers.flatMap(({ members, areIndependent }, depth) => {
      const above = layers.slice(0, depth).flatMap((layer) => layer.members);
      return members.flatMap((member) => {
        const forbidden = [...above, ...(areIndependent ? members.filter((it) => it !== member) : [])];
        return forbidden.length === 0 ? [] : this.forbid(member, anyOf(forbidden));
      });
    });
    if (!container || !isSet(this.contract.exhaustive)) return order;
    const ignored = textsOf(this.contract.exhaustive_ignores).map((name) => select(`(${name})`));
    const layered = [
      ...layers.flatMap(({ members }) => members),
      ...ignored,
      `optional ${this.module(container, false)}`,
    ];
    const strays = `optional [${without(this.module(container), layered)}]`;
    return [...order, ...ruleLines(strays, `occur_only_in ${anyOf(layered)}`)];
  }

  private texts(key: string): string[] {
    const texts = textsOf(this.contract[key]);
    if (texts.length === 0) throw new Untranslatable(`it has no ${key}`);
    return texts;
  }

  private modules(key: string): string {
    return anyOf(this.texts(key).map((name) => this.module(name, this.asPackages)));
  }

  /** The folder that holds a root package. */
  private homeOf(name: string): string {
    const { root, kind } = this.code;
    const home = [".", "src", root].find((folder) => kind(posix.join(folder, ...name.split("."))) === "folder");
    if (home === undefined)
      throw new Untranslatable(`the root package ${quoted(name)} is no folder here or in the codebase`);
    return home;
  }

  /** A dotted name as a glob: a package with all that is in it or, unless `isWhole`, only its own file. */
  private module(name: string, isWhole: boolean = true): string {
    if (name.startsWith("*")) throw new Untranslatable(`${name} does not say which package it starts in`);
    const top = this.rootPackages.find((root) => `${name}.`.startsWith(`${root}.`));
    if (top === undefined) {
      if (this.hasExternalPackages) return `package ${quoted(name)}`;
      throw new Untranslatable(`${name} is in no root package, and include_external_packages is not set`);
    }
    const { root, kind } = this.code;
    const select = (glob: string): string => {
      const globs = rebased(glob, root);
      if (globs.length === 0) throw new Untranslatable(`${name} is outside the codebase, ${root}`);
      return anyOf(globs.map(quoted));
    };
    const written = posix.join(this.homeOf(top), name.replaceAll(".", "/"));
    // There, `**` stands for at least one name.
    const path = written.replace(/\*\*$/, "**/*").replace(/\*\*(?=\/[^*])/g, "*/**");
    const asFolder = isWhole ? path : `${path}/__init__.py`;
    if (kind(path) === "folder") return select(asFolder);
    if (kind(`${path}.py`)) return select(`${path}.py`);
    const either = select(isWhole && path.endsWith("*") ? path : `${path}{.py,${isWhole ? "" : "/__init__.py"}}`);
    // Of a glob that matches folders, only those are members, so the modules that are single files are listed too.
    const all = isWhole && path.includes("*") ? anyOf([either, `optional ${select(`${path}.py`)}`]) : either;
    if (!path.endsWith("*")) return all;
    // The `__init__.py` beside them is their package, and no module in it.
    const parent = posix.dirname(written).replaceAll("**", "*");
    return without(all, [`optional ${select(`${parent}/__init__.py`)}`]);
  }
}
