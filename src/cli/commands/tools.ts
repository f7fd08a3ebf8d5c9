import { type Command, Option } from "commander";
import { type CommonFlags, defineCommand, jsonOption, terminalFor } from "../command.js";

export function initCommand(): Command {
  return defineCommand(
    "init",
    "Set a project up: find its tests, and draft its first requirements and architecture rules.",
    "throughline init",
  )
    .option("--codebase <folder>", "the folder of source code (default: where the project's packages keep theirs)")
    .addOption(jsonOption())
    .action(async (flags: CommonFlags & { codebase?: string; json?: boolean }) => {
      const terminal = terminalFor(flags);
      const { initProject } = await import("../../setup/init.js");
      const { renderInit } = await import("../../setup/starter.js");
      const report = await initProject({
        codebase: flags.codebase,
        script: process.argv[1],
        onProgress: terminal.onProgress,
      });
      terminal.diagnostics(report.warnings);
      if (flags.json) terminal.answerJson(report);
      else terminal.answer(renderInit(report, terminal.paint));
    });
}

export function editorCommands(): Command[] {
  return [formatCommand(), lspCommand()];
}

function formatCommand(): Command {
  return defineCommand("format", "Format .ddd and .intent files.", "throughline format --check")
    .argument("[paths...]", "files, or folders to search (default: the working directory)")
    .option("--check", "write nothing, and fail if any file would change")
    .addOption(jsonOption())
    .action(async (paths: string[], flags: CommonFlags & { check?: boolean; json?: boolean }) => {
      const { formatFiles, renderFormatted } = await import("../../language/format-files.js");
      const terminal = terminalFor(flags);
      const report = await formatFiles({ paths, check: flags.check });
      terminal.gate("Format", report, () =>
        flags.json ? terminal.answerJson(report) : terminal.answer(renderFormatted(report)),
      );
    });
}

function lspCommand(): Command {
  return defineCommand("lsp", "Run the language server for .ddd and .intent files.", "throughline lsp --stdio")
    .option("--stdio", "talk over stdin and stdout, which is also the default")
    .addOption(new Option("--clientProcessId <pid>", "exit when this process does").hideHelp())
    .action(async () => {
      const { serve } = await import("../../lsp/server.js");
      serve();
    });
}

export function mcpCommand(): Command {
  return defineCommand("mcp", "Run the MCP server for coding agents, over stdio.", "throughline mcp --allow-run")
    .argument("[folder]", "a folder of the project to serve (default: the working directory)")
    .option("--allow-run", "offer report_criteria, which runs the commands that the model declares")
    .action(async (folder: string | undefined, flags: { allowRun?: boolean }) => {
      const { startMcpServer } = await import("../../mcp/server.js");
      await startMcpServer({ folder, allowRun: flags.allowRun });
    });
}
