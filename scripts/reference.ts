import { writeFileSync } from "node:fs";
import type { Command, Option } from "commander";
import { createProgram } from "../src/cli/program.js";
import { diagnosticAreas } from "../src/model/diagnostics/catalogue.js";
import { markdownTable } from "../src/output/markup.js";

// The two reference pages are written from the program and the catalogue, so that they cannot fall behind.
function writePage(path: string, blocks: readonly string[]): void {
  writeFileSync(path, `${["<!-- Written by `npm run generate`. -->", ...blocks].join("\n\n")}\n`);
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return markdownTable(
    header,
    rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|"))),
  ).join("\n");
}

/** Help text is plain, so outside its code spans the characters of markup must be escaped. */
function prose(text: string): string {
  return text.replace(/`[^`]*`|[<*_]/g, (part) => (part.length > 1 ? part : `\\${part}`));
}

function optionRow({ flags, description, argChoices }: Option): string[] {
  return [
    `\`${flags}\``,
    `${prose(description)}${argChoices ? `: ${argChoices.map((choice) => `\`${choice}\``).join(", ")}` : ""}`,
  ];
}

function commandBlocks(command: Command, prefix: string): string[] {
  if (command.commands.length > 0) return command.commands.flatMap((inner) => commandBlocks(inner, command.name()));
  const rows = [
    ...command.registeredArguments.map((argument) => [
      `\`${argument.required ? `<${argument.name()}>` : `[${argument.name()}]`}\``,
      prose(argument.description),
    ]),
    ...command.options.filter(({ long, hidden }) => long !== "--quiet" && !hidden).map(optionRow),
  ];
  return [
    `## ${prefix} ${command.name()}`,
    prose(command.description()),
    ...(rows.length > 0 ? [table(["", "Meaning"], rows)] : []),
  ];
}

writePage("docs/cli.md", [
  "# Command line",
  "Look a command or a flag up here. `throughline` is the program; `ddd` and `intent` are short for `throughline ddd` and `throughline intent`. Every command has `--help`, which ends with an example, and `--quiet`, which drops progress and warnings.",
  "Commands share their words. `--run` lets one start your tests or load your code. `--require-…` makes a gate stricter, and `--allow-…` more lenient. `--model` works wherever `[model]` does, and either of `--out` and `--output`, or of `--note` and `--notes`, works wherever the other does.",
  table(
    ["Exit code", "Meaning"],
    [
      ["0", "Passed"],
      ["1", "The gate failed"],
      ["2", "The input or the usage is unusable"],
      ["3", "A fault in Throughline itself"],
    ],
  ),
  "The answer goes to stdout; warnings, progress and the gate's reasons go to stderr. Under `--json`, stdout holds one document and nothing else. Colour and progress appear only on a terminal, and `NO_COLOR` turns colour off.",
  ...commandBlocks(createProgram(), ""),
]);

writePage("docs/diagnostics.md", [
  "# Diagnostic codes",
  "Look an error or a warning up here, by its code. The code follows the message in the terminal when there is a place to show, and is the `code` in JSON, in SARIF and in the editor.",
  ...Object.entries(diagnosticAreas).flatMap(([area, definitions]) => [
    `## ${area}`,
    table(
      ["Code", "Severity", "When"],
      Object.entries(definitions).map(([code, { severity, summary }]) => [`\`${code}\``, severity, summary]),
    ),
  ]),
]);
