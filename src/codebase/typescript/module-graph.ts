import type { Sources } from "../connector.js";
import { type DeclaredGlobals, declaredGlobals } from "./globals.js";
import { type Importer, type Resolution, Resolver } from "./resolution/resolver.js";
import type { Name, Summary } from "./summary.js";

/** How files connect. It is worked out afresh in each run, from the summaries and the disk as it is. */
export class ModuleGraph {
  readonly globals: DeclaredGlobals;
  /** The files whose summaries have been asked for. */
  readonly read = new Set<string>();
  private readonly importers = new Map<string, Importer>();
  private resolver: Resolver | undefined;

  constructor(readonly sources: Sources<Summary>) {
    this.globals = declaredGlobals(sources);
  }

  summaryOf(path: string): Summary {
    this.read.add(path);
    return this.sources.summaries.of(path);
  }

  importer(path: string): Importer {
    this.resolver ??= new Resolver(this.sources);
    const importer = this.importers.get(path) ?? this.resolver.from(path);
    this.importers.set(path, importer);
    return importer;
  }

  resolve(path: string, { root, head }: Pick<Name, "root" | "head">): Resolution {
    return root === "local" || root === "global" ? { kind: "unresolved" } : this.importer(path).resolve(root, head);
  }
}
