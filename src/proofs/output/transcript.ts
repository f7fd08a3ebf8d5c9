import { decode } from "../../host/files.js";
import { Hasher, hashText } from "../../host/hashes.js";
import { limits } from "../../model/limits.js";
import { compareText } from "../../model/location.js";
import type { MachineFolders } from "./normalise.js";
import { normalise } from "./normalise.js";

/** A command's output in the form that is stored and compared. */
export interface Transcript {
  /** Of all the lines, also those that are not kept. */
  readonly hash: string;
  /** Normalised and sorted, since runners print their files in the order that they finish. */
  readonly lines: readonly string[];
  /** Only the last lines are kept. */
  readonly truncated: boolean;
}

/** Records one of a command's streams. They are kept apart, since how the two interleave is chance. */
export class StreamRecorder {
  private chunks: Buffer[] = [];
  private size = 0;
  private readonly exact = new Hasher();

  push(chunk: Buffer): void {
    this.exact.add(chunk);
    this.size += chunk.length;
    if (this.size <= limits.fileBytes) this.chunks.push(chunk);
    else this.chunks = [];
  }

  lines(machine: MachineFolders): string[] {
    if (this.size <= limits.fileBytes) return normalise(decode(Buffer.concat(this.chunks)), machine);
    return [`<over ${limits.fileBytes / 2 ** 20} MiB of output, compared byte for byte: ${this.exact.finish().hash}>`];
  }
}

export function transcriptOf(printed: readonly string[]): Transcript {
  const lines = printed.toSorted(compareText);
  let room: number = limits.commandOutputBytes;
  const firstKept =
    lines.findLastIndex((line) => {
      room -= Buffer.byteLength(line) + 1;
      return room < 0;
    }) + 1;
  return { hash: hashText(lines.join("\n")), lines: lines.slice(firstKept), truncated: firstKept > 0 };
}

/** The lines that went (`- `), then those that came (`+ `). */
export function diffOf(before: Transcript, after: Transcript): string[] {
  // A line that sorts before where either was cut may be in both.
  const comparable = (line: string): boolean =>
    [before, after].every(({ truncated, lines: [first] }) => !truncated || (first !== undefined && line > first));
  const surplus = new Map<string, number>();
  for (const line of before.lines.filter(comparable)) surplus.set(line, (surplus.get(line) ?? 0) - 1);
  for (const line of after.lines.filter(comparable)) surplus.set(line, (surplus.get(line) ?? 0) + 1);
  const marked = (mark: string, sign: number): string[] =>
    [...surplus].flatMap(([line, count]) => Array<string>(Math.max(0, sign * count)).fill(`${mark} ${line}`));
  return [...marked("-", -1), ...marked("+", 1)];
}
