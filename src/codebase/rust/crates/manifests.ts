import { posix } from "node:path";
import type { Files } from "../../../host/files.js";
import { foldersFrom } from "../../../host/project-folder.js";
import type { Dependencies, DependencyKind } from "../../../model/code-index.js";
import { readToml, type Table, tableOf, textOf } from "../../toml.js";
import { builtInCrates } from "../prelude.js";

/** What a `Cargo.toml` says of its package. Paths are absolute. */
export interface Manifest {
  readonly folder: string;
  readonly name: string;
  readonly library: { readonly name: string; readonly path: string };
  /** Binaries, examples and a build script that it places by `path`. */
  readonly programs: readonly string[];
  /** Tests and benchmarks that it places by `path`. */
  readonly tests: readonly string[];
  readonly dependencies: readonly Dependency[];
}

export interface Dependency {
  /** Its key in the manifest, as code spells it. */
  readonly key: string;
  readonly kind: DependencyKind;
  /** The package's own name, if the key renames it. */
  readonly renames?: string;
  /** Where it is, if it is in the workspace. */
  readonly folder?: string;
}

const dependencyTables = ["dependencies", "dev-dependencies", "build-dependencies"];

export class Manifests {
  private readonly tables = new Map<string, Table | undefined>();
  private readonly manifests = new Map<string, Manifest>();

  constructor(private readonly files: Files) {}

  /** The package that a folder is part of. */
  around(start: string): Manifest | undefined {
    const folder = this.nearest(start, () => true);
    const table = folder === undefined ? undefined : this.tableIn(folder);
    if (folder === undefined || table?.package === undefined) return undefined;
    const manifest = this.manifests.get(folder) ?? this.interpret(folder, table);
    this.manifests.set(folder, manifest);
    return manifest;
  }

  private interpret(folder: string, table: Table): Manifest {
    const details = tableOf(table.package);
    const name = textOf(details.name) ?? posix.basename(folder);
    const library = tableOf(table.lib);
    const pathsOf = (...kinds: string[]): string[] =>
      kinds.flatMap((kind) => [table[kind]].flat()).flatMap((target) => pathOf(folder, tableOf(target).path) ?? []);
    const declared = [table, ...Object.values(tableOf(table.target)).map((each) => tableOf(each))].flatMap((section) =>
      dependencyTables.flatMap((kind) =>
        Object.entries(tableOf(section[kind])).map(([key, value]) => ({ key, kind, own: tableOf(value) })),
      ),
    );
    return {
      folder,
      name,
      library: {
        name: asCode(textOf(library.name) ?? name),
        path: pathOf(folder, library.path) ?? posix.join(folder, "src/lib.rs"),
      },
      programs: [...pathsOf("bin", "example"), pathOf(folder, details.build) ?? []].flat(),
      tests: pathsOf("test", "bench"),
      dependencies: declared.map(({ key, kind, own }) => ({
        ...this.dependency(folder, key, own),
        kind: kind === "dev-dependencies" ? "dev" : own.optional ? "optional" : "production",
      })),
    };
  }

  private dependency(ownFolder: string, key: string, own: Table): Omit<Dependency, "kind"> {
    const workspace = own.workspace ? this.nearest(ownFolder, (table) => table.workspace !== undefined) : undefined;
    const details =
      workspace === undefined ? own : tableOf(tableOf(tableOf(this.tableIn(workspace)?.workspace).dependencies)[key]);
    return { key: asCode(key), renames: textOf(details.package), folder: pathOf(workspace ?? ownFolder, details.path) };
  }

  private nearest(start: string, accepts: (table: Table) => boolean): string | undefined {
    return foldersFrom(start).find((folder) => {
      const table = this.tableIn(folder);
      return table !== undefined && accepts(table);
    });
  }

  private tableIn(folder: string): Table | undefined {
    if (!this.tables.has(folder))
      this.tables.set(folder, readToml(this.files, posix.join(folder, "Cargo.toml"), "Cargo manifest"));
    return this.tables.get(folder);
  }
}

/** The manifest in the index's terms. Cargo keeps other crates outside the project, so their licences are unknown. */
export function dependenciesIn({ name: own, dependencies }: Manifest): Dependencies {
  return {
    declared: dependencies.map(({ key, renames = key }) => renames),
    about(imported) {
      const [name = ""] = asCode(imported).split(/::|\//);
      if (name === asCode(own)) return undefined;
      const kinds = dependencies.filter(({ key, renames = key }) => asCode(renames) === name).map(({ kind }) => kind);
      return { declaredAs: [...new Set(kinds)], isBuiltIn: builtInCrates.has(name) };
    },
  };
}

/** `tokio-util` is `tokio_util` in code. */
export function asCode(packageName: string): string {
  return packageName.replaceAll("-", "_");
}

/** A path from a manifest or a `#[path]`, which may have been typed on Windows. */
export function pathOf(folder: string, written: unknown): string | undefined {
  const path = textOf(written)?.replaceAll(/\\+/g, "/");
  if (path === undefined) return undefined;
  return (/^(?:[A-Za-z]:)?\//.test(path) ? path : posix.join(folder, path)).replace(/(?<=.)\/$/, "");
}
