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

export interface ModelFlags extends CommonFlags {
  readonly model?: string;
}

export function modelOption(): Option {
  return new Option("--model <file>", "the .ddd file (default: the configured one, else the only one here)");
}

/** The model as an argument, and also as `--model`, which is how commands with another argument take it. */
export function addModelArgument(command: Command): Command {
  return command
    .argument("[model]", modelOption().description)
    .addOption(modelOption().hideHelp())
    .hook("preAction", () => {
      if (command.args.length > 0 && command.getOptionValue("model") !== undefined) {
        command.error("error: name the model once, as the argument or with --model.");
      }
    });
}

/** Lets a command take the word that other commands use for one of its options. */
export function addSynonym(command: Command, synonym: string, option: string): Command {
  return command
    .addOption(new Option(`--${synonym} <value>`).hideHelp())
    .on(`option:${synonym}`, (value: string) => command.setOptionValue(option, value));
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
