import { Command } from "commander";
import { version } from "../host/package.js";
import { architectureCommands } from "./commands/architecture.js";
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

const groups: Readonly<Record<CommandGroup, () => Command>> = {
  ddd: () =>
    parent("ddd", "Hold requirements to their evidence.", "ddd verify model.ddd --from-vitest report.json", [
      ...verdictCommands(),
      exportCommand(),
      strengthCommand(),
      reviewCommand(),
      ...recordCommands(),
      ...resultCommands(),
      ...specCommands(),
      ...proofCommands(),
    ]),
  intent: () =>
    parent("intent", "Hold code to its architecture.", "intent check intent/ --codebase src", [
      ...architectureCommands(),
      ...obligationCommands(),
    ]),
};

/** The whole program, or the one group that its own executable opens. */
export function createProgram(group?: CommandGroup): Command {
  const program = group
    ? groups[group]()
    : parent("throughline", "Keep specifications true.", "throughline ddd verify --run", [
        initCommand(),
        groups.ddd(),
        groups.intent(),
        ...editorCommands(),
        mcpCommand(),
      ]);
  return program.version(version).enablePositionalOptions();
}

function parent(name: string, description: string, example: string, commands: readonly Command[]): Command {
  const group = new Command(name).description(description).addHelpText("after", `\nExample:\n  $ ${example}`);
  // Usage errors are thrown, so that `main` alone chooses the exit code.
  for (const command of commands) group.addCommand(command.exitOverride());
  return group.exitOverride();
}
