import { posix } from "node:path";
import type { BlindSpot, CodeSymbol, Import, Target, Use } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import type { LanguageIndex, Sources } from "../connector.js";
import type { Declaration, Outline, Owner, Reference, WrittenImport } from "./outline.js";

/** Where a name leads. */
export interface Destination extends Pick<Use, "target" | "importedAs" | "alongWith"> {
  readonly via?: Use["via"];
  /** The file's own import through which it was named. */
  readonly through?: WrittenImport;
}

export type Name = Pick<Reference, "path" | "boundBy">;

/** What the names in one file mean: all that a language has to say for its outlines to become an index. */
export interface FileNames {
  readonly outline: Outline;
  /** Empty if it cannot be found. */
  ofImport(written: WrittenImport): Destination[];
  ofName(name: Name): Destination[];
  /** Whether the import names a whole package of files, of which it needs those that are then used. */
  isWholesale?(written: WrittenImport): boolean;
  /** Whether an import runs code even if only types are named through it. */
  readonly importsAlwaysRun?: boolean;
  /** Adds what other files say of a symbol. */
  complete?(symbol: CodeSymbol): CodeSymbol;
  declarationOf?(owner: Owner): Target | undefined;
}

export function linkOutlines(
  { paths, tree, disk }: Sources<Outline>,
  namesIn: (path: string) => FileNames,
): LanguageIndex {
  const linked = new Map<string, LinkedFile>();
  const at = (path: string): LinkedFile => {
    const file = linked.get(path) ?? new LinkedFile(namesIn(path));
    linked.set(path, file);
    return file;
  };
  return {
    files: paths.map((path) => ({ path, module: path.replace(/\.\w+$/, "").split("/") })),
    // A use may lead to a file that only the build writes.
    usesIn: ({ path }) => (disk.kind(posix.join(tree.root, path)) === "file" ? at(path).uses() : []),
    memberUsesIn: ({ path }, members) => at(path).memberUses(members),
    symbolsIn: ({ path }) => at(path).symbols(),
    blindSpotsIn: ({ path }) => at(path).blindSpots(),
    importsIn: ({ path }) => at(path).imports(),
  };
}

class LinkedFile {
  private readonly outline: Outline;
  private readonly destinations = new Map<string, Destination[]>();

  constructor(private readonly names: FileNames) {
    this.outline = names.outline;
  }

  uses(): Use[] {
    const uses: Use[] = [];
    const namedThrough = new Map<WrittenImport | undefined, Use[]>();
    for (const written of this.outline.references) {
      if (written.role === "member") continue;
      for (const destination of this.ofName(written)) {
        const typeOnly = written.role === "type" || destination.through?.forms.includes("type") === true;
        const use = this.use("reference", written, destination, typeOnly);
        uses.push(use);
        appendTo(namedThrough, destination.through, use);
      }
    }
    for (const written of this.outline.imports) {
      const named = namedThrough.get(written) ?? [];
      const servesTypes = !this.names.importsAlwaysRun && named.length > 0 && named.every(({ typeOnly }) => typeOnly);
      const kind = written.forms.includes("re-export") ? "re-export" : "import";
      for (const destination of this.needs(written, named)) {
        uses.push(this.use(kind, written, destination, servesTypes || written.forms.includes("type")));
      }
    }
    return uses.sort((a, b) => a.line - b.line || a.column - b.column);
  }

  memberUses(members: ReadonlySet<string>): Use[] {
    return this.outline.references
      .filter(({ role, path }) => role === "member" && members.has(path.slice(path.lastIndexOf(".") + 1)))
      .flatMap((written) => this.ofName(written).map((to) => this.use("reference", written, to, false)));
  }

  imports(): Import[] {
    return this.outline.imports.flatMap((written): Import[] => {
      const { line, column, forms, from } = written;
      const [first] = this.names.ofImport(written);
      if (!first) return [{ line, column, forms: [...forms, "unresolved"], target: { kind: "package", name: from } }];
      const { target, via: [barrel] = [], importedAs } = first;
      if (target.kind === "global") return [];
      const named: Target = barrel
        ? { kind: "file", path: barrel.path }
        : { ...target, symbol: undefined, member: undefined };
      return [{ line, column, forms, importedAs, target: named }];
    });
  }

  symbols(): CodeSymbol[] {
    const describe = ({ supertypes, ...declaration }: Declaration): CodeSymbol => ({
      ...declaration,
      supertypes: supertypes.flatMap((path): Target[] => {
        const targets = this.ofName({ path }).map(({ target }) => target);
        // One that may come from any of several wildcard imports can still be asked for by its name.
        return targets.length > 0 ? targets : [{ kind: "global", name: path }];
      }),
    });
    return this.outline.declarations.map(describe).map((symbol) => this.names.complete?.(symbol) ?? symbol);
  }

  blindSpots(): BlindSpot[] {
    const lost = this.outline.imports
      .filter((written) => !written.optional && this.names.ofImport(written).length === 0)
      .map(({ line, column, from, takes }): BlindSpot => {
        const detail = takes && takes !== "*" ? `${from.replace(/\.$/, "")}.${takes}` : from;
        return { kind: "unresolved-import", line, column, detail };
      });
    return [...this.outline.blindSpots, ...lost].sort((a, b) => a.line - b.line || a.column - b.column);
  }

  private needs(written: WrittenImport, named: readonly Use[]): Destination[] {
    const all = this.names.ofImport(written);
    const [first] = all;
    if (first?.target.kind !== "file" || named.length === 0 || !this.names.isWholesale?.(written)) return all;
    const symbols = named.flatMap(({ target }) => (target.kind === "file" ? { ...target, member: undefined } : []));
    return uniqueBy(symbols, ({ path, symbol }) => `${path}\0${symbol}`).map((target) => ({ ...first, target }));
  }

  private ofName(name: Name): Destination[] {
    const key = name.boundBy ? `${name.path} ${name.boundBy}` : name.path;
    const destinations = this.destinations.get(key) ?? this.names.ofName(name);
    this.destinations.set(key, destinations);
    return destinations;
  }

  private use(kind: Use["kind"], written: Reference | WrittenImport, to: Destination, typeOnly: boolean): Use {
    const { line, column } = written;
    const { target, via = [], importedAs, alongWith } = to;
    const declared = written.owner === undefined ? undefined : this.outline.owners[written.owner];
    const declaredIn = declared && this.names.declarationOf?.(declared);
    const owner = declaredIn ? { ...declared, declaredIn } : declared;
    const onLoad = kind === "reference" && !owner && !typeOnly;
    return { kind, line, column, target, via, importedAs, alongWith, typeOnly, owner, onLoad };
  }
}

/** The file itself, or what the rest of a dotted name picks in it. */
export function inFile(path: string, [symbol, member]: readonly string[] = []): Target {
  return { kind: "file", path, symbol, member };
}

/** The same of a package whose name has dots between its parts. */
export function inPackage(name: string, [symbol, member]: readonly string[] = []): Target {
  return { kind: "package", name, isDotted: true, symbol, member };
}
