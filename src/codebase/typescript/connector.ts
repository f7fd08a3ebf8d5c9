import type {
  BlindSpot,
  CodeSymbol,
  Constant,
  Dependencies,
  Import,
  Reach,
  SourceFile,
  Use,
} from "../../model/code-index.js";
import { uniqueBy } from "../../model/collections.js";
import type { Connector, LanguageIndex, Sources } from "../connector.js";
import { ConstantReader } from "./constants.js";
import { ManifestDependencies } from "./dependencies.js";
import { stepsOf } from "./export-tables.js";
import { isTest, mayHoldTests, withoutExtension } from "./file-kinds.js";
import { importsIn } from "./imports.js";
import { type Destination, Linker } from "./linker.js";
import { MemberFinder } from "./members.js";
import { ModuleGraph } from "./module-graph.js";
import { type FileReach, reachOf } from "./reach.js";
import { ReachCache } from "./reach-cache.js";
import {
  type Body,
  isBare,
  type PackedName,
  phases,
  type Role,
  roles,
  type Site,
  type Summary,
  sitesOf,
  unpackName,
} from "./summary.js";
import { summarise } from "./syntax/summarise.js";

export const connector: Connector<Summary> = {
  isTest,
  summariser: () => summarise,
  link: (sources) => new TypeScriptIndex(sources),
  tests: { mayHoldTests, read: async (source) => (await import("./tests/read-tests.js")).readTests(source) },
};

const kindsByRole: Readonly<Record<Role, Use["kind"]>> = {
  [roles.import]: "import",
  [roles.reExport]: "re-export",
  [roles.reExportAll]: "re-export",
  [roles.reference]: "reference",
};

/** Nothing is parsed until a question needs it. */
class TypeScriptIndex implements LanguageIndex {
  readonly files: readonly SourceFile[];
  private readonly graph: ModuleGraph;
  private readonly linker: Linker;
  private readonly members: MemberFinder;
  private reaches: ReachCache | undefined;
  private manifests: ManifestDependencies | undefined;

  constructor(sources: Sources<Summary>) {
    this.files = sources.paths.map((path) => ({ path, module: withoutExtension(path).split("/") }));
    this.graph = new ModuleGraph(sources);
    this.linker = new Linker(this.graph);
    this.members = new MemberFinder(this.graph);
  }

  usesIn({ path }: SourceFile): readonly Use[] {
    const { body } = this.graph.summaryOf(path);
    const links = new FileLinks(this.linker, this.graph, path, body);
    const owners = body.owners.map(([symbol, member]) => (member === undefined ? { symbol } : { symbol, member }));
    const { keepsImports } = this.graph.importer(path);
    const uses: Use[] = [];
    for (const site of sitesOf(body)) {
      const [name, role, phase, line, column, ownerIndex] = site;
      const erased = phase === phases.typeOnly || (phase === phases.elidable && !keepsImports);
      const owner = owners[ownerIndex];
      const onLoad = !owner && (role === roles.reference || (role === roles.import && isBare(body.names[name] ?? "")));
      for (const { target, via, importedAs, typeOnly } of links.at(site)) {
        uses.push({
          kind: kindsByRole[role],
          line,
          column,
          target,
          via,
          importedAs,
          typeOnly: typeOnly || erased,
          onLoad,
          owner,
        });
      }
    }
    return uses;
  }

  reachOf({ path }: SourceFile): Reach {
    return this.fileReach(path).reach;
  }

  blindSpotsIn({ path }: SourceFile): readonly BlindSpot[] {
    return this.fileReach(path).blindSpots;
  }

  symbolsIn({ path }: SourceFile): readonly CodeSymbol[] {
    return this.graph.summaryOf(path).symbols.map((symbol) => ({
      ...symbol,
      decorators: symbol.decorators ?? [],
      supertypes: symbol.supertypes
        .flatMap((name) => this.linker.follow(path, unpackName(name)))
        .map(({ target }) => target),
    }));
  }

  memberUsesIn({ path }: SourceFile, members: ReadonlySet<string>): readonly Use[] {
    return this.members.usesIn(path, members);
  }

  importsIn({ path }: SourceFile): readonly Import[] {
    this.manifests ??= new ManifestDependencies(this.graph.sources);
    return importsIn(this.graph, this.manifests, path);
  }

  dependenciesOf({ path }: SourceFile): Dependencies {
    this.manifests ??= new ManifestDependencies(this.graph.sources);
    return this.manifests.of(path);
  }

  constantIn(path: string, name: readonly string[]): Constant {
    return new ConstantReader(this.graph).read(path, name);
  }

  save(): void {
    this.reaches?.save();
  }

  private fileReach(path: string): FileReach {
    this.reaches ??= new ReachCache(this.graph);
    return this.reaches.of(path, () => reachOf(this.linker, this.graph, path));
  }
}

/** What the sites that use one name in one role have in common. */
type Link = Pick<Use, "target" | "via" | "importedAs" | "typeOnly">;

function linkKey([name, role]: Site): number {
  return name * 4 + role;
}

/** Where the sites of one file lead. Each name is followed once, however often the file uses it. */
class FileLinks {
  private readonly known = new Map<number, readonly Link[]>();
  private readonly followed = new Map<PackedName, readonly Destination[]>();

  constructor(
    private readonly linker: Linker,
    private readonly graph: ModuleGraph,
    private readonly path: string,
    private readonly body: Body,
  ) {}

  at(site: Site): readonly Link[] {
    const [index, role] = site;
    const links = this.known.get(linkKey(site)) ?? this.link(this.body.names[index] ?? "", role);
    this.known.set(linkKey(site), links);
    return links;
  }

  private link(packed: PackedName, role: Role): Link[] {
    const resolution = this.graph.resolve(this.path, unpackName(packed));
    const importedAs = resolution.kind === "file" ? resolution.importedAs : undefined;
    const destinations =
      role === roles.import
        ? this.imported(packed)
        : this.linker.withExports(this.follow(packed), role === roles.reExportAll);
    return destinations.map(({ target, trail, erased }) => ({
      target,
      via: stepsOf(trail).map(({ hop }) => hop),
      importedAs,
      typeOnly: Boolean(erased || trail?.typeOnly),
    }));
  }

  /** Importing a namespace is importing those of its members that the file uses. */
  private imported(packed: PackedName): readonly Destination[] {
    const whole = this.follow(packed);
    if (isBare(packed) || !whole.some(({ isNamespace }) => isNamespace)) return whole;
    const prefix = `${packed}\n`;
    const members = this.body.names.filter((name) => name.startsWith(prefix)).flatMap((name) => this.follow(name));
    if (members.length === 0) return whole;
    const symbols = members.map(({ target, ...destination }) => ({
      ...destination,
      target: target.kind === "global" ? target : { ...target, member: undefined },
    }));
    return uniqueBy(symbols, ({ target }) => JSON.stringify(target));
  }

  private follow(packed: PackedName): readonly Destination[] {
    const destinations = this.followed.get(packed) ?? this.linker.follow(this.path, unpackName(packed));
    this.followed.set(packed, destinations);
    return destinations;
  }
}
