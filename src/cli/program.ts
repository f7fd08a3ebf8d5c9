import { Command } from "commander";
import { version } from "../host/package.js";
import { checkCommands, describeCommands } from "./commands/architecture.js";
import { exportCommand } from "./commands/export.js";
import { obligationCommands } from "./commands/obligations.js";
import { proofCommands } from "./commands/proofs.js";
import { recordCommands } from "./commands/records.js";
import { resultCommands } from "./commands/results.js";
import { reviewCommand } from "./commands/review.js";
import { specCommands } from "./commands/specs.js";
import { strengthCommand } from "./commands/strength.js";
import { editorCommands, initCommand, mcpCommand } from "./commands/tools.js";
import { verdictCommands } from "./commands/verify.js";

export type CommandGroup = "ddd" | "intent";

/** Commands under the heading of the job that they do. */
type Jobs = Readonly<Record<string, readonly Command[]>>;

const groups: Readonly<Record<CommandGroup, () => Command>> = {
  ddd: () =>
    parent("ddd", "Hold the requirements in .ddd files to their evidence.", "ddd verify --run", {
      "Give verdicts": [...verdictCommands(), exportCommand()],
      "Test the gate itself": [reviewCommand(), strengthCommand()],
      "Look at one kind of evidence": [...resultCommands(), ...specCommands()],
      "Keep records": [...recordCommands(), ...proofCommands()],
    }),
  intent: () =>
    parent("intent", "Hold code to the architecture in .intent files.", "intent check intent/ --codebase src", {
      "Check the code": checkCommands(),
      "Describe the architecture": describeCommands(),
      "Check TLA+ specs in two steps": obligationCommands(),
    }),
};

/** The whole program, or the one group that its own executable opens. */
export function createProgram(group?: CommandGroup): Command {
  const program = group
    ? groups[group]()
    : parent("throughline", "Hold requirements and architecture to evidence.", "throughline init", {
        "Start here": [initCommand()],
        "Check (each is also a program of its own)": [groups.ddd(), groups.intent()],
        "For editors and agents": [...editorCommands(), mcpCommand()],
      });
  return program.version(version).enablePositionalOptions();
}

function parent(name: string, description: string, example: string, jobs: Jobs): Command {
  const group = new Command(name)
    .description(description)
    .addHelpText("after", `\nExample:\n  $ ${example}`)
    .showHelpAfterError(
      "The usual commands are `throughline init`, `ddd verify` and `intent check`. --help lists all.",
    );
  for (const [job, commands] of Object.entries(jobs)) {
    // Usage errors are thrown, so that `main` alone chooses the exit code.
    for (const command of commands) group.addCommand(command.helpGroup(`${job}:`).exitOverride());
  }
  return group.commandsGroup("Help:").helpCommand(true).exitOverride();
}
