import { posix } from "node:path";
import type { Dependencies } from "../../model/code-index.js";
import type { Sources } from "../connector.js";

/** What a `go.mod` says. Folders are absolute. */
export interface GoModule {
  readonly folder: string;
  readonly path: string;
  /** The folder of each module whose source is built with this one: itself, by `replace`, or by `go.work`. */
  readonly local: ReadonlyMap<string, string>;
  readonly required: readonly string[];
  readonly dependencies: Dependencies;
}

/** Where an import leads. The folder is missing if the package should be the user's, and is not there. */
export interface ImportedFolder {
  readonly folder: string;
  readonly isOtherModule: boolean;
}

export class Modules {
  private readonly known = new Map<string, GoModule | undefined>();
  private inCodebase?: ReadonlyMap<string, string>;

  constructor(private readonly sources: Pick<Sources<unknown>, "tree" | "files" | "disk">) {}

  around(folder: string): GoModule | undefined {
    if (!this.known.has(folder)) {
      const home = this.nearest(folder, "go.mod");
      this.known.set(folder, home === folder ? this.read(folder) : home === undefined ? undefined : this.around(home));
    }
    return this.known.get(folder);
  }

  /** The folder of the package that a file in `folder` imports by this path. Nothing if it is a library's. */
  locate(folder: string, path: string): ImportedFolder | undefined {
    if (path.startsWith(".")) return { folder: posix.join(folder, path), isOtherModule: false };
    const module = this.around(folder);
    const others = this.modulesInCodebase();
    const candidates = [...(module?.local.keys() ?? []), ...others.keys(), ...(module?.required ?? [])];
    const [owner] = candidates.filter((each) => isUnder(path, each)).sort((a, b) => b.length - a.length);
    const home = owner === undefined ? undefined : (module?.local.get(owner) ?? others.get(owner));
    if (owner === undefined || home === undefined) return undefined;
    const found = posix.join(home, path.slice(owner.length));
    // A module that is only near may be required at another version, with other packages.
    if (!module?.local.has(owner) && this.sources.disk.kind(found) !== "folder") return undefined;
    return { folder: found, isOtherModule: owner !== module?.path };
  }

  /** With no module line, one's own packages cannot be told from libraries, unless no folder could be the one meant. */
  mayBeOwn(folder: string, path: string): boolean {
    const module = this.around(folder);
    if (module ? module.path !== "" : isStandard(path)) return false;
    const { root } = this.sources.tree;
    const parts = path.split("/");
    return parts.some(
      (_, start) => start > 0 && this.sources.disk.kind([root, ...parts.slice(start)].join("/")) === "folder",
    );
  }

  private modulesInCodebase(): ReadonlyMap<string, string> {
    const { root, paths } = this.sources.tree;
    if (!this.inCodebase) {
      const modules = paths
        .filter((path) => posix.basename(path) === "go.mod" && !isLeftOut(path))
        .flatMap((path) => this.around(posix.dirname(posix.join(root, path))) ?? []);
      const unique = modules.filter(({ path }) => modules.filter((other) => other.path === path).length === 1);
      this.inCodebase = new Map(unique.map(({ path, folder }) => [path, folder]));
    }
    return this.inCodebase;
  }

  private read(folder: string): GoModule {
    const own = this.directives(folder, "go.mod");
    const path = argumentsOf(own, "module")[0]?.[0] ?? "";
    const workspace = this.nearest(folder, "go.work");
    const work = workspace === undefined ? [] : this.directives(workspace, "go.work");
    const used = argumentsOf(work, "use").flatMap(([written = ""]): [string, string][] => {
      const member = resolved(workspace ?? folder, written);
      const name = argumentsOf(this.directives(member, "go.mod"), "module")[0]?.[0];
      return name ? [[name, member]] : [];
    });
    // Later entries win, as they do for `go`.
    const local = new Map([...replacements(folder, own), ...replacements(workspace ?? folder, work), ...used]);
    local.set(path, folder);
    const required = argumentsOf(own, "require").flatMap(([name]) => name ?? []);
    const about: Dependencies["about"] = (name) => {
      const isDeclared = [...required, ...used.map(([each]) => each)].some(
        (each) => each !== path && isUnder(name, each),
      );
      if (!isDeclared && isUnder(name, path)) return undefined;
      return { declaredAs: isDeclared ? ["production"] : [], isBuiltIn: !isDeclared && isStandard(name) };
    };
    return { folder, path, local, required, dependencies: { declared: required, about } };
  }

  /** Each directive as its words, with those of a `verb ( … )` block spelled out. */
  private directives(folder: string, name: string): string[][] {
    const { files, disk } = this.sources;
    const path = posix.join(folder, name);
    if (disk.kind(path) !== "file") return [];
    let block: string | undefined;
    return files
      .readText(path, `${name} file`)
      .split(/\r\n?|\n/)
      .flatMap((line) => {
        const tokens = line.match(/\/\/.*|"[^"]*"|`[^`]*`|[()]|=>|(?:(?!\/\/|=>)[^\s()])+/g) ?? [];
        const words = tokens.filter((word) => !word.startsWith("//")).map((word) => word.replace(/^["`]|["`]$/g, ""));
        if (words.at(-1) === "(") block = words[0];
        else if (words[0] === ")") block = undefined;
        else if (words.length > 0) return [block ? [block, ...words] : words];
        return [];
      });
  }

  private nearest(start: string, name: string): string | undefined {
    for (let folder = start; folder.includes("/"); folder = posix.dirname(folder)) {
      if (this.sources.disk.kind(posix.join(folder, name)) === "file") return folder;
      if (folder === posix.dirname(folder)) break;
    }
    return undefined;
  }
}

function argumentsOf(directives: readonly string[][], verb: string): string[][] {
  return directives.filter(([first]) => first === verb).map((words) => words.slice(1));
}

function replacements(folder: string, directives: readonly string[][]): [string, string][] {
  return argumentsOf(directives, "replace").flatMap((words): [string, string][] => {
    const to = words[words.indexOf("=>") + 1] ?? "";
    return /^(?:[./]|[A-Za-z]:)/.test(to) ? [[words[0] ?? "", resolved(folder, to)]] : [];
  });
}

function resolved(folder: string, written: string): string {
  const path = written.replaceAll(/\\+/g, "/");
  return (/^(?:[A-Za-z]:)?\//.test(path) ? path : posix.join(folder, path)).replace(/(?<=.)\/$/, "");
}

function isUnder(path: string, module: string): boolean {
  return path === module || path.startsWith(`${module}/`);
}

function isStandard(path: string): boolean {
  return !path.replace(/\/.*/, "").includes(".");
}

/** What the `go` command itself passes over in `./...`. */
export function isLeftOut(path: string): boolean {
  return /(?:^|\/)(?:vendor\/|testdata\/|[._])/.test(path);
}
