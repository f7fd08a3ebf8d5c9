import type { Command } from "commander";
import { type CommonFlags, defineCommand, jsonOption, terminalFor } from "../command.js";

export function initCommand(): Command {
  return defineCommand(
    "init",
    "Set a project up: a configuration, a first concern and a first model.",
    "throughline init",
  )
    .option("--codebase <folder>", "the folder of source code (default: src, else the one usual folder, else the root)")
    .addOption(jsonOption())
    .action(async (flags: CommonFlags & { codebase?: string; json?: boolean }) => {
      const terminal = terminalFor(flags);
      const { initProject } = await import("../../setup/init.js");
      const { renderInit } = await import("../../setup/text.js");
      const report = await initProject({ codebase: flags.codebase, onProgress: terminal.onProgress });
      terminal.diagnostics(report.warnings);
      if (flags.json) terminal.answerJson(report);
      else terminal.answer(renderInit(report, terminal.paint));
    });
}
