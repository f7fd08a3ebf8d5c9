import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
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
