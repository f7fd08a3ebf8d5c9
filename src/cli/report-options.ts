import { type Command, Option } from "commander";
import { formatFacts, type ReportFormat, type ReportSource, reportFlag, reportFormats } from "../model/results.js";
import { collect } from "./command.js";

type FlagName<Format extends ReportFormat> = Format extends "results" ? Format : `from${Capitalize<Format>}`;

export type ReportFlags = { readonly [Format in ReportFormat as FlagName<Format>]?: readonly string[] } & {
  readonly run?: boolean;
};

function flagOf(format: ReportFormat): Option {
  return new Option(`${reportFlag(format)} <path>`, formatFacts[format].help).argParser(collect);
}

/** A flag for each format of report, and `--run`. */
export function addReportOptions(command: Command): Command {
  command.optionsGroup("Reports (each a file, folder or glob; repeatable; default: the configured ones):");
  for (const format of reportFormats) command.addOption(flagOf(format));
  return command.optionsGroup("Options:").option("--run", "first run the commands that produce the evidence");
}

export function reportSourcesOf(given: ReportFlags): ReportSource[] {
  return reportFormats.flatMap((adapter) =>
    (given[flagOf(adapter).attributeName() as FlagName<ReportFormat>] ?? []).map((reportPath) => ({
      adapter,
      reportPath,
    })),
  );
}
