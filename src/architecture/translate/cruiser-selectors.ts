import { builtinModules } from "node:module";
import { globAmong } from "../../model/glob.js";
import { quoted } from "../../model/wording.js";
import { globsFor, type Lean, Untranslatable, variableMark } from "./regex-globs.js";
import { anyOf, beside, type RuleDraft, rebased, without } from "./translation.js";

/** The codebase, as a dependency-cruiser configuration would name it. */
export interface CruisedCode {
  /** From the folder that the configuration's paths start in. */
  readonly root: string;
  /** From the root. */
  readonly paths: readonly string[];
}

export const variable = "folder";

const selectorsByType: ReadonlyMap<string, string> = new Map(
  Object.entries({
    local: '"**"',
    core: 'package "node:*"',
    npm: 'dependency "production"',
    "npm-dev": 'dependency "dev"',
    "npm-peer": 'dependency "peer"',
    "npm-optional": 'dependency "optional"',
    "npm-no-pkg": 'dependency "undeclared" except imported "unresolved"',
    "npm-unknown": 'dependency "undeclared" except imported "unresolved"',
    jsdoc: 'imported "jsdoc"',
    deprecated: 'dependency "deprecated"',
    unknown: 'imported "unresolved"',
    "type-only": 'imported "type"',
    "type-import": 'imported "inline-type"',
    "triple-slash-directive": 'imported "directive"',
    "triple-slash-type-reference": '[package "*" within imported "directive"]',
    "triple-slash-file-reference": '["**" within imported "directive"]',
    "dynamic-import": 'imported "dynamic"',
    require: 'imported "require"',
    export: 'imported "re-export"',
    aliased: '[imported "subpath", imported "alias", imported "base-url"]',
    "aliased-subpath-import": 'imported "subpath"',
    "aliased-tsconfig": '[imported "alias", imported "base-url"]',
    "aliased-tsconfig-paths": 'imported "alias"',
    "aliased-tsconfig-base-url": 'imported "base-url"',
  }),
);

/** Turns the conditions of one rule into selectors. Each leans the way that makes the rule stricter, never looser. */
export class CruiserSelectors {
  constructor(
    private readonly code: CruisedCode,
    private readonly draft: RuleDraft,
  ) {}

  /** All that a file could depend on. */
  get everything(): string[] {
    return ['"**"', ...(this.code.root === "" ? [] : ['optional "../**"']), 'package "*"'];
  }

  /** The files of the codebase that match `path` and not `pathNot`. */
  files(path: readonly string[], pathNot: readonly string[], lean: Lean = "wider"): string {
    const globs = path.length === 0 ? ["**"] : this.globs(path, lean);
    if (globs.length === 0) throw new Untranslatable(`${path.join("|")} matches no file`);
    const outside = globs.filter((glob) => rebased(glob, this.code.root).length === 0);
    const lack = `${outside.map((glob) => this.spelled(glob, "*")).join(", ")} is outside the codebase, ${this.code.root}`;
    if (outside.length === globs.length) throw new Untranslatable(lack);
    if (outside.length > 0) this.draft.partial(lack);
    return without(anyOf(this.inside(globs)), this.inside(this.globs(pathNot, opposite(lean))));
  }

  /** What a dependency whose resolved path matches may be: a file, a module of Node's or a package. */
  targets(regexes: readonly string[], lean: Lean): string[] {
    return regexes.flatMap((regex) => {
      const globs = this.globs([regex], lean, regex.includes("node_modules"));
      const packages = globs.filter((glob) => glob.includes("node_modules"));
      const paths = globs.filter((glob) => !packages.includes(glob));
      const { names } = globsFor(regex, lean, true);
      if (lean === "wider" && paths.some((glob) => glob.startsWith("*"))) {
        this.draft.partial(`${regex} is not matched against the files of installed packages`);
      }
      const { root } = this.code;
      return [
        ...this.inside(paths),
        ...paths
          .filter((glob) => rebased(glob, root).length === 0)
          .map((glob) => `optional ${quoted(this.spelled(beside(glob, root)))}`),
        ...packages.flatMap((glob) => this.installed(glob, lean)),
        ...builtInsMatching(regex),
        ...names.filter((name) => !builtinModules.includes(name)).map((name) => `package ${quoted(name)}`),
      ];
    });
  }

  types(types: readonly string[], lean: Lean): string[] {
    return types.flatMap((type) => {
      const selector = selectorsByType.get(type);
      // There a package is `npm-dev` even if another list has it too.
      if (selector) return type === "npm-dev" && lean === "wider" ? [selector, 'dependency "duplicate"'] : [selector];
      const note = `nothing here says the dependency type ${type}`;
      if (lean === "wider") this.draft.partial(note);
      else this.draft.stricter(note);
      return [];
    });
  }

  /** A licence is no path, so its alternatives become wildcards. */
  licenses(regexes: readonly string[]): string[] {
    const all = regexes
      .map((regex) => globsFor(regex, "wider", true))
      .flatMap(({ globs, names }) => [...globs, ...names]);
    return all.map((glob) => {
      const pattern = glob.replaceAll("**/", "").replaceAll("?", ".");
      if (/[[(]/.test(pattern)) throw new Untranslatable(`no wildcard says the licence ${regexes.join("|")}`);
      return `license ${quoted(pattern)}`;
    });
  }

  /** Each glob from the codebase's root. One that matches nothing is `optional`, as it was in the other tool. */
  inside(globs: readonly string[]): string[] {
    const { root, paths } = this.code;
    return globs
      .flatMap((glob) => rebased(glob, root))
      .map((glob) => {
        const matcher = globAmong(this.spelled(glob, "*"), paths);
        return `${paths.some((path) => matcher.selects(path)) ? "" : "optional "}${quoted(this.spelled(glob))}`;
      });
  }

  globs(regexes: readonly string[], lean: Lean, flat?: boolean): string[] {
    return regexes.flatMap((regex) => {
      const { globs, isExact } = globsFor(regex, lean, flat);
      if (!isExact) this.draft.stricter(`no glob says exactly ${regex.replaceAll(variableMark, "[^/]+")}`);
      return globs;
    });
  }

  private spelled(glob: string, standIn: string = `{${variable}}`): string {
    return glob.replaceAll(variableMark, standIn);
  }

  private installed(glob: string, lean: Lean): string[] {
    const [, name = "*", inner] = /node_modules\*?(?:\/(@[^/]*\/[^/]*|[^/]+)(\/.*)?)?/.exec(glob) ?? [];
    const isWhole = inner === undefined || inner === "/**";
    if (!isWhole) this.draft.stricter(`a package is taken whole, and ${glob} names only a part of one`);
    if (!isWhole && lean === "narrower") return [];
    const pattern = this.spelled(name).replace(/\*+/g, "*").replaceAll("?", ".");
    return [pattern === "*" ? 'package "*" except package "node:*"' : `package ${quoted(pattern)}`];
  }
}

export function opposite(lean: Lean): Lean {
  return lean === "wider" ? "narrower" : "wider";
}

/** `package "node:fs"` takes in `fs/promises`, which `^fs$` does not. */
function builtInsMatching(regex: string): string[] {
  const pattern = new RegExp(regex);
  const named = (name: string): string => `package ${quoted(`node:${name}`)}`;
  const builtIns = builtinModules.filter((name) => !name.startsWith("node:"));
  return builtIns
    .filter((name) => pattern.test(name))
    .map((name) =>
      without(named(name), builtIns.filter((it) => it.startsWith(`${name}/`) && !pattern.test(it)).map(named)),
    );
}
