import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { settledFileState } from "./files.js";
import { buildId } from "./package.js";

const sealLength = 64;

/**
 * One JSON value in `.loom/cache/<name>`, kept for as long as its key stays the same. The key is JSON too, and
 * holds the content of all that the value rests on. A file that is missing or damaged, or was written under another
 * key or by another build, is a miss. So the cache can only ever cost time.
 */
export class CacheEntry<Value> {
  private readonly path: string;

  constructor(
    projectRoot: string,
    name: string,
    private readonly key: unknown,
  ) {
    this.path = join(projectRoot, ".loom/cache", name);
  }

  read(): Value | undefined {
    try {
      // A first run misses thousands of times, and asking costs far less than an exception.
      if (!existsSync(this.path)) return undefined;
      const bytes = readFileSync(this.path);
      const json = bytes.subarray(sealLength);
      return bytes.toString("latin1", 0, sealLength) === this.sealOf(json) ? JSON.parse(json.toString()) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Replaces the file in one step, so that a run beside this one reads the old value or the new. */
  write(value: Value): void {
    try {
      const json = Buffer.from(JSON.stringify(value));
      mkdirSync(dirname(this.path), { recursive: true });
      // Thousands are written in a row, and the seal catches what a crash leaves, so a bare rename is enough.
      const draft = `${this.path}.${randomUUID()}`;
      writeFileSync(draft, Buffer.concat([Buffer.from(this.sealOf(json)), json]));
      renameSync(draft, this.path);
    } catch {
      // A read-only checkout is checked all the same.
    }
  }

  private sealOf(json: Buffer): string {
    return createHash("sha256")
      .update(JSON.stringify([buildId, this.key]))
      .update(json)
      .digest("hex");
  }
}

type KnownHash = readonly [path: string, state: string, hash: string];

/** The hashes of the files under a folder, each kept for as long as the file's size and times stay the same. */
export class KnownHashes {
  private stored?: Map<string, KnownHash>;
  private unsaved = false;

  constructor(
    private readonly folder: string,
    private readonly entry: CacheEntry<KnownHash[]>,
  ) {}

  /** Nothing if the file has to be read. */
  of(path: string): string | undefined {
    const known = this.byPath.get(path);
    return known && known[1] === this.stateOf(path) ? known[2] : undefined;
  }

  /** The size and times are taken before `read` runs, so that an edit in between is not missed next time. */
  learn<Read extends { readonly hash: string }>(path: string, read: () => Read): Read {
    const state = this.stateOf(path);
    const found = read();
    if (state !== undefined && state !== this.byPath.get(path)?.[1]) {
      this.byPath.set(path, [path, state, found.hash]);
      this.unsaved = true;
    }
    return found;
  }

  save(): void {
    if (this.unsaved) this.entry.write([...this.byPath.values()]);
    this.unsaved = false;
  }

  private get byPath(): Map<string, KnownHash> {
    this.stored ??= new Map(this.entry.read()?.map((known) => [known[0], known]));
    return this.stored;
  }

  private stateOf(path: string): string | undefined {
    return settledFileState(`${this.folder}/${path}`, Date.now());
  }
}
