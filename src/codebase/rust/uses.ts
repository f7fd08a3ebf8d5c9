import type { BlindSpot, ImportForm, Position, Use, Import as WrittenUse } from "../../model/code-index.js";
import { uniqueBy } from "../../model/collections.js";
import { scopeOf } from "./crates/module-tree.js";
import type { Import, RustFile } from "./crates/scope.js";
import type { Meaning, Namespace } from "./names/meaning.js";
import { targetOf } from "./names/meaning.js";
import type { Resolver } from "./names/resolver.js";
import type { Owner, Reference, Role } from "./summary.js";
import type { Symbols } from "./symbols.js";

const namespaces: Readonly<Record<Role, Namespace>> = {
  type: "item",
  value: "item",
  member: "item",
  macro: "macro",
  attribute: "trait",
  derive: "trait",
};

/** The part of a use that is the same wherever its path is written in one scope. */
type Destination = Pick<Use, "target" | "via" | "importedAs"> & { readonly firstImport?: Import };

/** Turns the paths written in one file into uses. */
export class FileUses {
  private readonly destinations = new Map<string, Destination[]>();
  private readonly owners: Use["owner"][];

  constructor(
    private readonly file: RustFile,
    private readonly resolver: Resolver,
    private readonly symbols: Symbols,
  ) {
    this.owners = file.summary.owners.map((owner) => this.ownerOf(owner));
  }

  all(): Use[] {
    const uses: Use[] = [];
    /** An import is type-only when all that is named through it is. */
    const typeOnly = new Map<Import | undefined, boolean>();
    for (const written of this.file.summary.references) {
      if (written.role === "member") continue;
      for (const destination of this.destinationsOf(written)) {
        const isType = written.role === "type";
        typeOnly.set(destination.firstImport, isType && typeOnly.get(destination.firstImport) !== false);
        uses.push(this.use("reference", written, destination, isType));
      }
    }
    for (const entry of this.file.imports) {
      const { written } = entry;
      const kind = written.public ? "re-export" : "import";
      for (const destination of this.toDestinations(this.resolver.ofImport(entry), written.name === "*")) {
        uses.push(this.use(kind, written, destination, !written.public && typeOnly.get(entry) === true));
      }
    }
    return uses.sort((a, b) => a.line - b.line || a.column - b.column);
  }

  /** Each `use`, and each path in code that leads further than a `use` does. */
  imports(): WrittenUse[] {
    const { imports, summary } = this.file;
    const written = [
      ...imports.map((entry) => ({
        ...entry.written,
        to: this.toDestinations(this.resolver.ofImport(entry), entry.written.name === "*"),
      })),
      ...summary.references
        .filter(({ role }) => role !== "member")
        .map((it) => ({
          ...it,
          public: false,
          to: this.destinationsOf(it)
            .slice(0, 1)
            .filter(({ firstImport }) => it.path.includes("::") || firstImport?.file !== this.file),
        })),
    ];
    return written.flatMap(({ line, column, path, to, public: isPublic }) => {
      const forms: ImportForm[] = /^(?:self|super)\b/.test(path) ? ["relative"] : [];
      if (isPublic) forms.push("re-export");
      return to.flatMap(({ target, via: [barrel], importedAs }): WrittenUse[] => {
        const named = barrel ? ({ kind: "file", path: barrel.path } as const) : target;
        return named.kind === "global"
          ? []
          : [{ line, column, forms, importedAs, target: { ...named, symbol: undefined, member: undefined } }];
      });
    });
  }

  ofMembers(members: ReadonlySet<string>): Use[] {
    return this.file.summary.references
      .filter(({ role, path }) => role === "member" && members.has(path.slice(path.lastIndexOf(":") + 1)))
      .flatMap((written) =>
        this.destinationsOf(written).map((destination) => this.use("reference", written, destination, false)),
      );
  }

  private destinationsOf(written: Pick<Reference, "scope" | "path" | "role" | "opaque">): Destination[] {
    const { scope, path, role, opaque } = written;
    const key = `${scope} ${role === "derive" ? role : namespaces[role]} ${path} ${opaque}`;
    const known = this.destinations.get(key);
    if (known) return known;
    const meanings = this.resolver.ofPath(scopeOf(this.file, written), path, namespaces[role], opaque);
    const imported = importedMacro(this.file, written, this.resolver);
    const destinations = this.toDestinations(imported.length === 1 ? [...meanings, ...imported] : meanings);
    this.destinations.set(key, destinations);
    return destinations;
  }

  private toDestinations(meanings: readonly Meaning[], isGlob: boolean = false): Destination[] {
    return meanings.flatMap((meaning) => {
      const target = targetOf(meaning, isGlob);
      const via = meaning.via
        .filter(({ file }) => file !== this.file)
        .map(({ file: { path }, written: { line, column } }) => ({ path, line, column }));
      if (!target) return [];
      const named = { target, via, importedAs: meaning.importedAs?.join("::"), firstImport: meaning.via[0] };
      return [named, ...this.symbols.homesOf(meaning).map((module) => ({ ...named, target: module, via: [] }))];
    });
  }

  private use(
    kind: Use["kind"],
    written: Position & { readonly scope: number; readonly owner?: number },
    { target, via, importedAs }: Destination,
    typeOnly: boolean,
  ): Use {
    const { line, column } = written;
    const owner = written.owner === undefined ? undefined : this.owners[written.owner];
    const { innerModule } = scopeOf(this.file, written).module;
    return { kind, line, column, target, via, importedAs, typeOnly, owner, innerModule };
  }

  /** The code of `impl From<Order> for String` belongs to no symbol of the codebase. */
  private ownerOf({ scope, name, member, type }: Owner): Use["owner"] {
    if (type === undefined) return { symbol: name, member };
    const declared = this.destinationsOf({ scope, path: type, role: "type" }).find(
      ({ target }) => target.kind === "file",
    )?.target;
    if (declared?.kind !== "file" || declared.symbol === undefined) return undefined;
    const isHere =
      declared.path === this.file.path && declared.innerModule === scopeOf(this.file, { scope }).module.innerModule;
    return { symbol: declared.symbol, member, declaredIn: isHere ? undefined : declared };
  }
}

/** What a macro or derive may be by `#[macro_use] extern crate`, if nothing nearer declares it. */
function importedMacro(
  file: RustFile,
  written: Pick<Reference, "scope" | "path" | "role">,
  resolver: Resolver,
): Meaning[] {
  const { path, role } = written;
  const scope = scopeOf(file, written);
  const candidates = role === "macro" || role === "derive" ? resolver.ofMacroUse(scope, path) : [];
  const isDeclared =
    candidates.length > 0 && resolver.ofPath(scope, path, namespaces[role]).some(({ kind }) => kind !== "global");
  return isDeclared ? [] : candidates;
}

export function blindSpotsOf(file: RustFile, resolver: Resolver): BlindSpot[] {
  const unresolved = ({ line, column }: Position, detail: string): BlindSpot => ({
    kind: "unresolved-import",
    line,
    column,
    detail,
  });
  const ambiguous = file.summary.references.filter((written) => importedMacro(file, written, resolver).length > 1);
  const isLost = (entry: Import): boolean => !entry.written.quoted && resolver.ofImport(entry).length === 0;
  return [
    ...(file.summary.syntaxError ? [file.summary.syntaxError] : []),
    ...uniqueBy(ambiguous, ({ path }) => path).map(
      ({ line, column, path }): BlindSpot => ({ kind: "computed-import", line, column, detail: path }),
    ),
    ...file.missingModules.map((written) => unresolved(written, written.paths[0] ?? `mod ${written.name}`)),
    ...file.imports.filter(isLost).map(({ written }) => unresolved(written, written.path)),
  ].sort((a, b) => a.line - b.line || a.column - b.column);
}
