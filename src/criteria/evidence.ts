import { type CommandResult, runCommand } from "../host/commands.js";
import { endOfOutput } from "../host/output.js";
import type { Project } from "../host/project.js";
import { groupBy } from "../model/collections.js";
import type { EvidenceOutcome } from "../model/evidence.js";
import type { Evidence, EvidenceOf } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import { OutputSearch } from "./output-search.js";
import type { CommandOutcome } from "./report.js";

type Command = EvidenceOf<"command">;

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

export async function commandOutcomes(
  project: Project,
  entries: readonly Evidence[],
): Promise<Map<Evidence, EvidenceOutcome>> {
  const commands = entries.filter((entry) => entry.kind === "command");
  const outcomes = new Map<Evidence, EvidenceOutcome>();
  for (const [entry, { status, message, output }] of await runCommands(project, commands)) {
    const failure = { message: output ? `${message}\n${output}` : message, location: entry.location };
    outcomes.set(entry, status === "pass" ? { status } : { status, ...failure });
  }
  return outcomes;
}
