import { StringDecoder } from "node:string_decoder";
import { type CommandResult, runCommand } from "../host/commands.js";
import { groupBy } from "../model/collections.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import type { EvidenceOf } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import { endOfOutput, plainOutput } from "../output/text.js";
import type { EvidenceProvider } from "../project/evidence-provider.js";
import type { Project } from "../project/project.js";

type Command = EvidenceOf<"command">;

/** How one `command` entry came out. */
export interface CommandOutcome {
  readonly status: "pass" | "fail";
  /** Absent when it was ended or never started. */
  readonly exitCode?: number;
  readonly timedOut: boolean;
  /** Why it failed. */
  readonly message?: string;
  /** The end of its output, when it failed. */
  readonly output?: string;
}

export const provider: EvidenceProvider<Command> = {
  name: ({ command }) => command,

  async evaluate(entries, project, { run }) {
    const ran = run ? await runCommands(project, entries) : undefined;
    return { outcomes: entries.map((entry) => outcomeOf(entry, ran?.get(entry))) };
  },
};

function outcomeOf({ location }: Command, ran: CommandOutcome | undefined): EvidenceOutcome {
  if (!ran) return { status: "missing", message: "it is run only under --run" };
  const { status, message, output } = ran;
  return status === "pass" ? { status } : { status, message: output ? `${message}\n${output}` : message, location };
}

/** Runs each distinct command once. They take turns, since they may share ports and files. */
export async function runCommands(
  project: Project,
  entries: readonly Command[],
): Promise<Map<Command, CommandOutcome>> {
  const outcomes = new Map<Command, CommandOutcome>();
  for (const [command, sharing] of groupBy(entries, (entry) => entry.command)) {
    const search = new OutputSearch(sharing.flatMap(({ expects }) => expects ?? []));
    const result = await runCommand(project, command, { onOutput: (chunk, stream) => search.read(chunk, stream) });
    const { exitCode, timedOut } = result;
    for (const entry of sharing) {
      const message = faultOf(entry, result, search);
      const verdict = message === undefined ? undefined : { message, output: endOfOutput(result.output) };
      outcomes.set(entry, { status: verdict ? "fail" : "pass", exitCode, timedOut, ...verdict });
    }
  }
  return outcomes;
}

function faultOf({ command, expects }: Command, result: CommandResult, search: OutputSearch): string | undefined {
  if (command.trim() === "") return "The command is empty, so it checks nothing.";
  const advice = result.timedOut ? " If it needs longer, set timeouts.commandSeconds." : "";
  if (!result.ok) return `${quoted(command)} ${result.ending}.${advice}`;
  if (expects === undefined || search.found(expects)) return undefined;
  return `${quoted(command)} exited with 0, but its output does not contain ${quoted(expects)}.`;
}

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
