import { type Command, Option } from "commander";
import { type CommonFlags, defineCommand, jsonOption, terminalFor } from "../command.js";

export function editorCommands(): Command[] {
  return [formatCommand(), lspCommand()];
}

function formatCommand(): Command {
  return defineCommand("format", "Format .ddd and .intent files.", "throughline format --check")
    .argument("[paths...]", "files, or folders to search (default: the working directory)")
    .option("--check", "write nothing, and fail if any file would change")
    .addOption(jsonOption())
    .action(async (paths: string[], flags: CommonFlags & { check?: boolean; json?: boolean }) => {
      const { formatFiles } = await import("../../language/format-files.js");
      const { renderFormatted } = await import("../../language/format-files.js");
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
      const { startLanguageServer } = await import("../../lsp/server.js");
      startLanguageServer();
    });
}
