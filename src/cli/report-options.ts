import { type Command, Option } from "commander";
import {
  adapterFacts,
  measurementFormats,
  type ReportAdapter,
  type ReportSource,
  reportFlag,
  reportFormats,
} from "../model/results.js";
import { collect, percentage } from "./command.js";

type FlagName<Format extends ReportAdapter> = Format extends "results" ? Format : `from${Capitalize<Format>}`;

export type ReportFlags = { readonly [Format in ReportAdapter as FlagName<Format>]?: readonly string[] } & {
  readonly run?: boolean;
};

const adapters: readonly ReportAdapter[] = [...reportFormats, ...measurementFormats];

function flagOf(format: ReportAdapter): Option {
  return new Option(`${reportFlag(format)} <path>`, adapterFacts[format].help).argParser(collect);
}

/** A flag for each format of test report, with `measurements` for mutation and coverage too, and `--run`. */
export function addReportOptions(command: Command, { measurements = false }: { measurements?: boolean } = {}): Command {
  command.optionsGroup("Reports (each a file, folder or glob; repeatable; default: the configured ones):");
  for (const format of measurements ? adapters : reportFormats) command.addOption(flagOf(format));
  return command.optionsGroup("Options:").option("--run", "first run the commands that produce the evidence");
}

export function minStrengthOption(): Option {
  const help =
    "fail if a requirement's own tests notice less than this share of the changes to its code, or were not measured";
  return new Option("--min-strength <percent>", help).argParser(percentage);
}

export function reportSourcesOf(given: ReportFlags): ReportSource[] {
  return adapters.flatMap((adapter) =>
    (given[flagOf(adapter).attributeName() as FlagName<ReportAdapter>] ?? []).map((reportPath) => ({
      adapter,
      reportPath,
    })),
  );
}
