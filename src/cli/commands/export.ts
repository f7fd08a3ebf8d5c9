import type { Command } from "commander";
import type { ExportFormat } from "../../export/export.js";
import {
  addFormatOptions,
  addModelArgument,
  addSynonym,
  defineCommand,
  type ModelFlags,
  terminalFor,
} from "../command.js";

interface ExportFlags extends ModelFlags {
  readonly format: ExportFormat;
  readonly out?: string;
  readonly verdicts?: string;
}

export function exportCommand(): Command {
  const command = defineCommand(
    "export",
    "Write out all requirements, for a spreadsheet or another tool.",
    "ddd export --format csv --verdicts .loom/verification.json --out requirements.csv",
  )
    .option("--out <file>", "write to this file, not to stdout")
    .option("--verdicts <verification.json>", "add each requirement's verdict");
  addSynonym(addModelArgument(command), "output", "out");
  addFormatOptions(command, ["json", "csv", "reqif", "ddd"] satisfies ExportFormat[]);
  return command.action(async (model: string | undefined, flags: ExportFlags) => {
    const terminal = terminalFor(flags);
    const { exportRequirements } = await import("../../export/export.js");
    const { sourceLines } = await import("../../output/verdicts.js");
    const { counted } = await import("../../model/wording.js");
    const { linesOf } = await import("../../output/text.js");
    const report = await exportRequirements({ ...flags, model: model ?? flags.model });
    terminal.diagnostics(report.warnings);
    const written = report.file && `Wrote ${counted(report.requirements, "requirement")} to ${report.file}.`;
    const notes = [...sourceLines(report), ...(written ? [written] : [])];
    if (!flags.quiet && notes.length > 0) terminal.aside(linesOf(notes));
    if (!written) terminal.answer(report.text);
  });
}
