import { StringDecoder } from "node:string_decoder";
import { plainOutput } from "../output/text.js";

/** Room for the colour codes and line ends that may lie inside a text that is split between two chunks. */
const slack = 4096;

/** Looks for texts in the whole of a command's output as it goes by, holding only a little of it. */
export class OutputSearch {
  private readonly unseen: Set<string>;
  private readonly overlap: number;
  private readonly streams: Map<string, { readonly decoder: StringDecoder; recent: string }> = new Map();

  constructor(texts: readonly string[]) {
    this.unseen = new Set(texts.map(plainOutput).filter((text) => text !== ""));
    this.overlap = texts.reduce((longest, text) => Math.max(longest, text.length), 0) + slack;
  }

  read(chunk: Buffer, streamName: string): void {
    if (this.unseen.size === 0) return;
    const stream = this.streams.get(streamName) ?? { decoder: new StringDecoder(), recent: "" };
    this.streams.set(streamName, stream);
    const window = stream.recent + stream.decoder.write(chunk);
    const seen = plainOutput(window);
    for (const text of this.unseen) if (seen.includes(text)) this.unseen.delete(text);
    stream.recent = window.slice(-this.overlap);
  }

  found(text: string): boolean {
    return !this.unseen.has(plainOutput(text));
  }
}
