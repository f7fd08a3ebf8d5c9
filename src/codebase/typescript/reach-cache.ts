import type { CacheEntry } from "../../host/cache.js";
import type { BlindSpot } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import { InputError } from "../../model/diagnostic.js";
import { digestOf } from "../summaries.js";
import type { ModuleGraph } from "./module-graph.js";
import type { FileReach } from "./reach.js";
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
  private readonly fresh = new Map<string, FileReach>();
  private unsaved: string[] = [];

  constructor(private readonly graph: ModuleGraph) {
    this.entry = graph.sources.cacheEntry("reach", [...graph.globals]);
    const { words = [], files = [] } = this.entry?.read() ?? {};
    this.words = [...words];
    this.files = new Map(files);
    this.dropWhatIsStale();
  }

  of(path: string, workOut: () => FileReach): FileReach {
    const stored = this.files.get(path)?.reach;
    if (stored) {
      const spell = (places: number[]): string[] => places.map((place) => this.words[place] ?? "");
      const [files, packages, globals, blindSpots] = stored;
      return { reach: { files: spell(files), packages: spell(packages), globals: spell(globals) }, blindSpots };
    }
    const known = this.fresh.get(path);
    if (known) return known;
    const found = workOut();
    this.fresh.set(path, found);
    this.unsaved.push(path);
    return found;
  }

  save(): void {
    const { entry, files, words, graph } = this;
    if (!entry || this.unsaved.length === 0) return;
    for (const path of graph.read) {
      if (files.has(path)) continue;
      const requests = this.requestsOf(path);
      files.set(path, { requests, digest: this.examine(path, requests)?.digest ?? "" });
    }
    const places = new Map(words.map((word, place) => [word, place]));
    const placeOf = (word: string): number => places.get(word) ?? places.set(word, words.push(word) - 1).size - 1;
    for (const path of this.unsaved) {
      const [file, found] = [files.get(path), this.fresh.get(path)];
      if (!file || !found) continue;
      const { reach, blindSpots } = found;
      file.reach = [reach.files.map(placeOf), reach.packages.map(placeOf), reach.globals.map(placeOf), blindSpots];
    }
    this.unsaved = [];
    entry.write({ words, files: [...files] });
  }

  private dropWhatIsStale(): void {
    const stale = new Set<string>();
    const importers = new Map<string, StoredFile[]>();
    const barrels = new Map<string, string[]>();
    for (const [path, file] of this.files) {
      const now = this.examine(path, file.requests);
      if (now?.digest !== file.digest) {
        stale.add(path);
        this.files.delete(path);
        continue;
      }
      for (const [target, isPassedOn] of now.targets) {
        appendTo(importers, target, file);
        if (isPassedOn) appendTo(barrels, target, path);
      }
    }
    for (const path of stale) {
      for (const barrel of barrels.get(path) ?? []) stale.add(barrel);
      for (const importer of importers.get(path) ?? []) importer.reach = undefined;
    }
  }

  /** Nothing if the file or its configuration cannot be read. A rule that needs the file will say why. */
  private examine(
    path: string,
    requests: readonly Request[],
  ): { digest: string; targets: [path: string, isPassedOn: boolean][] } | undefined {
    try {
      const content = this.graph.sources.summaries.digestOf(path);
      const { resolve } = this.graph.importer(path);
      const targets: [string, boolean][] = [];
      const resolutions = requests.map(([kind, specifier, isPassedOn]) => {
        const resolution = resolve(kind, specifier);
        const found = resolution.kind === "file" ? [resolution.path, resolution.script] : [];
        for (const target of found) if (target !== undefined) targets.push([target, isPassedOn]);
        return resolution;
      });
      return { digest: digestOf(content + JSON.stringify(resolutions)), targets };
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
