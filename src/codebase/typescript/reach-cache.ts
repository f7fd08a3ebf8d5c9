import type { CacheEntry } from "../../host/cache.js";
import type { BlindSpot } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import { InputError } from "../../model/diagnostic.js";
import { digestOf } from "../summaries.js";
import type { ModuleGraph } from "./module-graph.js";
import type { FileReach } from "./reach.js";
import type { Resolution } from "./resolution/resolver.js";
import { type RequestKind, unpackName } from "./summary.js";

/** `isPassedOn` says that the file's own exports lead into that module. */
type Request = readonly [kind: RequestKind, specifier: string, isPassedOn: boolean];

interface StoredFile {
  readonly requests: readonly Request[];
  /** Of the file's content, and of what its requests resolved to. */
  readonly digest: string;
  /** The numbers are places in `words`, since the same few recur in thousands of files. */
  reach?: readonly [files: number[], packages: number[], globals: number[], blindSpots: readonly BlindSpot[]];
}

interface Stored {
  readonly words: readonly string[];
  readonly files: readonly (readonly [path: string, StoredFile])[];
}

/**
 * Keeps where each file's uses lead, which spares most runs reading the summaries and following every name.
 * That rests on the file, on those that it imports and on all that they pass on. It holds while each of these has the
 * same content, and its imports, resolved afresh, lead to the same places.
 */
export class ReachCache {
  private readonly entry: CacheEntry<Stored> | undefined;
  private readonly words: string[];
  private readonly files: Map<string, StoredFile>;
  private readonly answers = new Map<string, FileReach>();
  private unsaved: string[] = [];

  constructor(private readonly graph: ModuleGraph) {
    this.entry = graph.sources.cacheEntry("reach", [...graph.globals]);
    const { words = [], files = [] } = this.entry?.read() ?? {};
    this.words = [...words];
    this.files = new Map(files);
    this.dropWhatIsStale();
  }

  of(path: string, workOut: () => FileReach): FileReach {
    const known = this.answers.get(path);
    if (known) return known;
    const stored = this.storedReachOf(path);
    const found = stored ?? workOut();
    this.answers.set(path, found);
    if (!stored) this.unsaved.push(path);
    return found;
  }

  save(): void {
    const { entry, files, words, graph } = this;
    if (!entry || this.unsaved.length === 0) return;
    for (const path of graph.read) {
      if (files.has(path)) continue;
      const requests = this.requestsOf(path);
      files.set(path, { requests, digest: this.examine(path, requests) ?? "" });
    }
    const places = new Map(words.map((word, place) => [word, place]));
    const placeOf = (word: string): number => places.get(word) ?? places.set(word, words.push(word) - 1).size - 1;
    for (const path of this.unsaved) {
      const [file, found] = [files.get(path), this.answers.get(path)];
      if (!file || !found) continue;
      const { reach, blindSpots } = found;
      file.reach = [reach.files.map(placeOf), reach.packages.map(placeOf), reach.globals.map(placeOf), blindSpots];
    }
    this.unsaved = [];
    entry.write({ words, files: [...files] });
  }

  private storedReachOf(path: string): FileReach | undefined {
    const stored = this.files.get(path)?.reach;
    if (!stored) return undefined;
    const spell = (places: number[]): string[] => places.map((place) => this.words[place] ?? "");
    const [files, packages, globals, blindSpots] = stored;
    return { reach: { files: spell(files), packages: spell(packages), globals: spell(globals) }, blindSpots };
  }

  private dropWhatIsStale(): void {
    const stale = new Set<string>();
    for (const [path, { requests, digest }] of this.files) if (this.examine(path, requests) !== digest) stale.add(path);
    if (stale.size === 0) return;
    for (const path of stale) this.files.delete(path);
    const importers = new Map<string, StoredFile[]>();
    const barrels = new Map<string, string[]>();
    for (const [path, file] of this.files) {
      const { resolve } = this.graph.importer(path);
      for (const [kind, specifier, isPassedOn] of file.requests) {
        for (const target of filesOf(resolve(kind, specifier))) {
          appendTo(importers, target, file);
          if (isPassedOn) appendTo(barrels, target, path);
        }
      }
    }
    for (const path of stale) {
      for (const barrel of barrels.get(path) ?? []) stale.add(barrel);
      for (const importer of importers.get(path) ?? []) importer.reach = undefined;
    }
  }

  /** The digest as it is now. Nothing if the file or its configuration cannot be read. A rule that needs it says why. */
  private examine(path: string, requests: readonly Request[]): string | undefined {
    try {
      const content = this.graph.sources.summaries.digestOf(path);
      const { resolve } = this.graph.importer(path);
      return digestOf(content + JSON.stringify(requests.map(([kind, specifier]) => resolve(kind, specifier))));
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  private requestsOf(path: string): Request[] {
    const { body, surface } = this.graph.summaryOf(path);
    const passedOn = new Set(surface.forwards.map(({ origin }) => unpackName(origin).head));
    const requests = body.requests.map(({ kind, specifier }): Request => [kind, specifier, passedOn.has(specifier)]);
    return uniqueBy(requests, (request) => request.join());
  }
}

function filesOf(resolution: Resolution): string[] {
  if (resolution.kind !== "file") return [];
  return resolution.script === undefined ? [resolution.path] : [resolution.path, resolution.script];
}
