import { type CommandResult, runProgram } from "../../host/commands.js";
import type { Files } from "../../host/files.js";
import { withScratchFolder } from "../../host/scratch.js";
import { limits } from "../../model/limits.js";
import { endOfOutput } from "../../output/text.js";
import type { Spec } from "../tla/spec.js";
import { outOfTime, type Undecided } from "./engine.js";

export interface ExternalRun {
  readonly spec: Spec;
  /** Written as `Run.cfg`. */
  readonly configuration: string;
  readonly command: readonly string[];
  readonly timeoutSeconds: number;
}

/** Runs a checker on a private copy of the modules, so that what it leaves behind never reaches the project. */
export function runExternal<Outcome>(
  { spec, configuration, command: [program = "", ...args], timeoutSeconds }: ExternalRun,
  interpret: (result: CommandResult, folder: Files) => Outcome,
): Promise<Outcome | Undecided> {
  return withScratchFolder(async (folder) => {
    for (const { name, text } of spec.modules.values()) folder.write(`${name}.tla`, text);
    folder.write("Run.cfg", configuration);
    // TLC names the violated property before its trace, which may have thousands of steps.
    const options = { cwd: folder.cwd, timeoutSeconds, keptBytes: limits.reportBytes };
    const result = await runProgram(program, [...args, `${spec.root.name}.tla`], options);
    return result.timedOut ? outOfTime(timeoutSeconds) : interpret(result, folder);
  });
}

/** A checker's report as one short line. */
export function condensed(report: string): string {
  const line = report.replace(/\s+/g, " ").trim();
  return line.length > 500 ? `${line.slice(0, 500)}…` : line;
}

/** For a run that ended with neither a verdict nor a fault in the spec. */
export function endedWithoutVerdict({ ending, output }: Pick<CommandResult, "ending" | "output">): Undecided {
  const last = condensed(endOfOutput(output, 3));
  return { kind: "undecided", cause: `it ${ending} and gave no verdict${last && ` (${last})`}` };
}
