import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { CacheEntry, KnownHashes } from "../host/cache.js";
import { decode, type Files } from "../host/files.js";
import { bundledPath } from "../host/package.js";
import type { Summarise } from "./connector.js";

/** The files of one language in one codebase. It is plain data, so that a worker can be told it. */
export interface SummarySettings {
  readonly language: string;
  /** The codebase's folder. */
  readonly root: string;
  readonly paths: readonly string[];
  readonly includeTests: boolean;
  /** Where their entries lie, unless the cache is turned off. */
  readonly cache?: { readonly projectRoot: string; readonly folder: string };
}

export interface Summarised<Summary> {
  readonly path: string;
  /** Of the bytes that were summarised. */
  readonly digest: string;
  readonly summary: Summary;
}

export interface WorkerData {
  readonly settings: SummarySettings;
  /** For each path, 1 once some thread has taken it on. */
  readonly taken: Uint8Array;
  readonly results: MessagePort;
}

/** A worker takes as long to start as this much takes to parse, so smaller jobs are done sooner without one. */
const bytesBeforeWorkers = 500_000;
const filesPerWorker = 100;

/**
 * The summary of any file, from the cache or else by parsing it. Paths are relative to the codebase root, and may
 * leave it. Once much has been parsed, workers read ahead on the other cores. Nothing ever waits for one: what they
 * have not delivered when it is needed is parsed here, so a worker that is slow or fails only costs time.
 */
export class Summaries<Summary> {
  /** A file was seen with two contents, so answers from before and after may disagree. */
  sawAnEdit = false;
  private readonly digests = new Map<string, string>();
  private readonly hashes: KnownHashes | undefined;
  private readonly known: Map<string, Summarised<Summary>>;
  private readonly places: ReadonlyMap<string, number>;
  private readonly taken: Uint8Array;
  private workers: { readonly worker: Worker; readonly results: MessagePort }[] | undefined;
  private bytesParsed = 0;

  constructor(
    private readonly files: Files,
    private readonly settings: SummarySettings,
    private readonly summarise: Summarise<Summary>,
    /** Those of an earlier look at the codebase, which hold for the files that are still the same. */
    earlier?: Summaries<Summary>,
  ) {
    const { root, cache } = settings;
    this.hashes = cache && new KnownHashes(root, new CacheEntry(cache.projectRoot, `${cache.folder}/digests`, root));
    this.known = new Map(earlier?.known);
    this.places = new Map(settings.paths.map((path, place) => [path, place]));
    this.taken = new Uint8Array(new SharedArrayBuffer(settings.paths.length));
  }

  of(path: string): Summary {
    if (!this.known.has(path)) this.collect();
    const known = this.known.get(path);
    if (known && known.digest === this.digestOf(path)) return known.summary;
    const place = this.places.get(path);
    if (place !== undefined) Atomics.store(this.taken, place, 1);
    const fresh = this.summarised(path);
    this.known.set(path, fresh);
    if (this.bytesParsed > bytesBeforeWorkers) this.workers ??= this.startWorkers();
    return fresh.summary;
  }

  /** Like `of`, without remembering it. */
  summarised(path: string): Summarised<Summary> {
    const bytes = this.knownDigestOf(path) === undefined ? this.bytes(path) : undefined;
    const digest = this.digestOf(path);
    const summary = this.entryOf(path, digest)?.read();
    return summary === undefined ? this.parsed(path, bytes) : { path, digest, summary };
  }

  bytes(path: string): Buffer {
    return this.read(path).bytes;
  }

  digestOf(path: string): string {
    return this.knownDigestOf(path) ?? this.read(path).hash;
  }

  /** Stores the digests for the next run, and stops reading ahead. */
  save(): void {
    this.hashes?.save();
    this.collect();
    for (const { worker } of this.workers ?? []) void worker.terminate();
    this.workers = undefined;
    this.bytesParsed = 0;
  }

  /** Nothing if the file has to be read for it. */
  private knownDigestOf(path: string): string | undefined {
    const digest = this.digests.get(path) ?? this.hashes?.of(path);
    if (digest !== undefined) this.digests.set(path, digest);
    return digest;
  }

  private read(path: string): { bytes: Buffer; hash: string } {
    const read = (): { bytes: Buffer; hash: string } => {
      const bytes = this.files.readBytes(`${this.settings.root}/${path}`, "source file");
      return { bytes, hash: digestOf(bytes) };
    };
    // A file outside the codebase is read on every run, since not every caller may see it.
    const found = this.hashes && this.places.has(path) ? this.hashes.learn(path, read) : read();
    this.sawAnEdit ||= (this.digests.get(path) ?? found.hash) !== found.hash;
    this.digests.set(path, found.hash);
    return found;
  }

  private parsed(path: string, bytes: Buffer = this.bytes(path)): Summarised<Summary> {
    const digest = this.digestOf(path);
    const summary = this.summarise({ path, text: sourceText(bytes), includeTests: this.settings.includeTests });
    this.entryOf(path, digest)?.write(summary);
    this.bytesParsed += bytes.length;
    return { path, digest, summary };
  }

  private entryOf(path: string, digest: string): CacheEntry<Summary> | undefined {
    const { cache } = this.settings;
    return cache && new CacheEntry(cache.projectRoot, `${cache.folder}/${digestOf(path)}`, digest);
  }

  private startWorkers(): NonNullable<typeof this.workers> {
    const { settings, taken } = this;
    const left = taken.filter((flag) => flag === 0).length;
    const length = Math.min(availableParallelism() - 1, Math.floor(left / filesPerWorker));
    return Array.from({ length }, () => {
      const { port1, port2 } = new MessageChannel();
      const worker = new Worker(bundledPath("summaries.worker.js"), {
        workerData: { settings, taken, results: port2 } satisfies WorkerData,
        transferList: [port2],
        // The main thread's stack, so that code which is nested too deeply for one is so for all.
        // A worker keeps nothing, and under a low ceiling its trees are collected sooner.
        resourceLimits: { stackSizeMb: 1, maxOldGenerationSizeMb: 512 },
      });
      // Whatever it failed on is met again here, if it is needed.
      worker.on("error", () => {}).unref();
      return { worker, results: port1 };
    });
  }

  private collect(): void {
    for (const { results } of this.workers ?? []) {
      for (let next = receiveMessageOnPort(results); next; next = receiveMessageOnPort(results)) {
        const delivered: Summarised<Summary> = next.message;
        if (!this.known.has(delivered.path)) this.known.set(delivered.path, delivered);
      }
    }
  }
}

export function sourceText(bytes: Buffer): string {
  return decode(bytes).replace(/\r\n?/g, "\n");
}

export function digestOf(content: string | Buffer): string {
  return hash("sha1", content);
}
