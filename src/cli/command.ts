import { Command, InvalidArgumentError, Option } from "commander";
import { Terminal } from "./terminal.js";

/** A command with what all of them have: `--quiet`, and an example at the end of its help. */
export function defineCommand(name: string, description: string, example: string): Command {
  return new Command(name)
    .description(description)
    .option("-q, --quiet", "print no progress or warnings")
    .addHelpText("after", `\nExample:\n  $ ${example}`);
}

export interface CommonFlags {
  readonly quiet?: boolean;
}

export function terminalFor(flags: CommonFlags): Terminal {
  return new Terminal(flags.quiet ?? false);
}

export function jsonOption(): Option {
  return new Option("--json", "print one JSON document on stdout");
}

export function modelOption(): Option {
  return new Option("--model <file>", "the .ddd file (default: the configured one, else the only one here)");
}

/** `--format`, and `--json` as short for `--format json`. The first format is the default. */
export function addFormatOptions(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(new Option("--format <format>", "what to print on stdout").choices(formats).default(formats[0]))
    .addOption(jsonOption().implies({ format: "json" }))
    .hook("preAction", () => {
      const { json, format } = command.opts<{ json?: boolean; format: string }>();
      if (json && format !== "json") command.error(`error: --json and --format ${format} cannot both be on stdout.`);
    });
}

/** Parses each use of a repeatable option into one list. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d{0,5}$/.test(value)) throw new InvalidArgumentError("It must be a whole number from 1 to 999999.");
  return Number(value);
}

export function percentage(value: string): number {
  if (!/^\d+(\.\d+)?%?$/.test(value)) throw new InvalidArgumentError("It must be a percentage from 0 to 100.");
  return Number.parseFloat(value);
}
