import { type Command, Option } from "commander";
import { addSynonym, type CommonFlags, defineCommand, jsonOption, modelOption, terminalFor } from "../command.js";

/** The commands by which someone vouches for something. */
export function recordCommands(): Command[] {
  return [stampCommand(), approveCommand(), attestCommand()];
}

interface SignFlags extends CommonFlags {
  readonly json?: boolean;
}

const byOption = ["--by <name>", "who signs (default: git's user)"] as const;

function stampCommand(): Command {
  return defineCommand("stamp", "Record which code the test reports are about.", "ddd stamp reports/unit.json")
    .argument("[reports...]", "files, folders or globs (default: the configured reports)")
    .addOption(jsonOption())
    .action(async (reports: string[], flags: SignFlags) => {
      const { renderStamps, stampReports } = await import("../../results/freshness.js");
      terminalFor(flags).report(await stampReports({ reports }), flags.json, renderStamps);
    });
}

function approveCommand(): Command {
  return defineCommand(
    "approve",
    "Record that a requirement, as it is worded, is met by its evidence.",
    'ddd approve US-001 --reason "Reviewed with the product owner"',
  )
    .argument("[ids...]", "the requirements")
    .option("--all", "every requirement that is not approved as it stands")
    .option(...byOption)
    .option("--reason <text>", "why the evidence is enough")
    .addOption(modelOption())
    .addOption(jsonOption())
    .action(async (ids: string[], flags: SignFlags) => {
      const { approveRequirements, renderApprovals } = await import("../../signoff/sign.js");
      terminalFor(flags).report(await approveRequirements({ ...flags, ids }), flags.json, renderApprovals);
    });
}

function attestCommand(): Command {
  const command = defineCommand(
    "attest",
    "Record how a manual check came out.",
    "ddd attest TC-010 --pass --attach .verification/attachments/label.png",
  );
  return addSynonym(command, "notes", "note")
    .argument("<id>", "a test case with manual evidence")
    .addOption(new Option("--pass", "the check passed").conflicts("fail"))
    .option("--fail", "the check failed")
    .option(...byOption)
    .option("--note <text>", "what was seen")
    .option("--attach <files...>", "files in the project that back the result")
    .addOption(modelOption())
    .addOption(jsonOption())
    .action(async (id: string, flags: SignFlags & { pass?: boolean; fail?: boolean }) => {
      if (!flags.pass && !flags.fail) command.error("error: say how the check came out, with --pass or --fail.");
      const { attestTestCase, renderAttestation } = await import("../../signoff/sign.js");
      const report = await attestTestCase({ ...flags, id, result: flags.pass ? "pass" : "fail" });
      terminalFor(flags).report(report, flags.json, renderAttestation);
    });
}
