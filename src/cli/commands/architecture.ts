import { type Command, Option } from "commander";
import type { CheckIntentOptions } from "../../architecture/check.js";
import type { IntentOptions } from "../../architecture/concerns.js";
import type { IntentReport } from "../../model/architecture.js";
import { InputError } from "../../model/diagnostic.js";
import type { InRepository } from "../../output/github.js";
import { json, type Paint } from "../../output/text.js";
import {
  addFormatOptions,
  addSynonym,
  type CommonFlags,
  collect,
  defineCommand,
  jsonOption,
  positiveInteger,
  terminalFor,
} from "../command.js";
import type { Terminal } from "../terminal.js";
import { addEngineOptions } from "./obligations.js";

export function checkCommands(): Command[] {
  return [checkCommand(), structuralCommand()];
}

export function describeCommands(): Command[] {
  return [initCommand(), rationaleCommand(), graphCommand()];
}

interface IntentFlags extends CommonFlags {
  readonly concern?: readonly string[];
  readonly json?: boolean;
}

interface CheckFlags extends IntentFlags, CheckIntentOptions {
  readonly format: keyof typeof checkFormats;
  readonly watch?: boolean;
}

/** Each flag has the name of its option, but for `--concern`, which gathers several. */
function optionsOf(path: string | undefined, flags: IntentFlags, { onProgress }: Terminal): IntentOptions {
  return { ...flags, path, concerns: flags.concern, onProgress };
}

function withCodebase(
  command: Command,
  help: string = 'a folder of source code (repeatable; default: configured, or "src")',
): Command {
  return command
    .option("--codebase <folder>", help, collect)
    .option("--include-tests", "examine test code too")
    .option("--no-cache", "neither read nor write the cache in .loom/");
}

function withConcerns(command: Command): Command {
  return command
    .argument("[path]", 'a folder of .intent files, or one file (default: configured, or "intent")')
    .option("--concern <name>", "only this concern (repeatable)", collect);
}

function withGate(command: Command): Command {
  return addFormatOptions(withCodebase(withConcerns(command)), Object.keys(checkFormats))
    .option("--allow-unresolved", "accept syntax errors and unresolved imports in the examined code")
    .option("--allow-unread", "accept source in a language that is not read, such as Kotlin")
    .option("--fail-on-revisit", "fail when the condition of a `revisit when` holds")
    .option("--update-baseline", "record today's violations, so that only new ones fail")
    .addOption(new Option("--watch", "check again on every save").conflicts("updateBaseline"));
}

function checkCommand(): Command {
  const description = "Check the code against each concern: its rules, its TLA+ obligations and its revisit triggers.";
  const command = withGate(defineCommand("check", description, "intent check intent/ --codebase src"));
  command.option("--run", "first run the drivers, which hold the code to its TLA+ specs");
  return addEngineOptions(command).action((path: string | undefined, flags: CheckFlags) => check({ ...flags, path }));
}

function structuralCommand(): Command {
  const description = "Check the same, but leave out the TLA+ obligations.";
  const command = withGate(defineCommand("structural", description, "intent structural --format sarif"));
  return command.action((path: string | undefined, flags: CheckFlags) => check({ ...flags, path, obligations: false }));
}

async function check(flags: CheckFlags): Promise<void> {
  const terminal = terminalFor(flags);
  const format: CheckFormat = checkFormats[flags.format];
  const options = { ...optionsOf(flags.path, flags, terminal), graph: format.needsGraph };
  const render = await format.load();
  const { repositoryPaths } = await import("../../host/project-folder.js");
  const inRepository = repositoryPaths(process.cwd());
  const show = async (report: IntentReport): Promise<void> => {
    terminal.gate("Intent", report, () => terminal.answer(render(report, terminal.paint, inRepository)));
    const summary = flags.format === "github" && process.env.GITHUB_STEP_SUMMARY;
    if (summary) await addJobSummary(summary, report, inRepository);
  };
  if (!flags.watch) {
    const { checkIntent } = await import("../../architecture/check.js");
    return show(await checkIntent(options));
  }
  const { watchIntent } = await import("../../architecture/watch.js");
  for await (const result of watchIntent(options)) {
    if (process.stdout.isTTY) console.clear();
    if (result instanceof InputError) terminal.diagnostics(result.diagnostics);
    else await show(result);
    terminal.aside(terminal.paintAside("dim", "Watching for changes. Ctrl-C stops.\n"));
  }
}

async function addJobSummary(path: string, report: IntentReport, inRepository: InRepository): Promise<void> {
  const { Files } = await import("../../host/files.js");
  const { appendLine } = await import("../../host/shared-files.js");
  appendLine(new Files(process.cwd()), path, (await ci()).renderJobSummary(report, inRepository));
}

function rationaleCommand(): Command {
  const description = "Say why the architecture is as it is, and what its rules are.";
  const command = withConcerns(
    defineCommand("rationale", description, "intent rationale --for src/services/refund.ts"),
  );
  addSynonym(command, "out", "output");
  return addEngineOptions(withCodebase(command, "check the concerns against this folder, and give each rule's status"))
    .option("--for <file>", "only the concerns that govern this file")
    .option("--output <file>", "write the JSON document to this file")
    .addOption(jsonOption())
    .action(async (path: string | undefined, flags: IntentFlags & { output?: string }) => {
      const { explainRationale, renderRationale } = await import("../../architecture/rationale.js");
      const terminal = terminalFor(flags);
      const report = await explainRationale(optionsOf(path, flags, terminal));
      terminal.diagnostics(report.warnings);
      if (flags.json) terminal.answerJson(report);
      else if (flags.output !== undefined) terminal.answer(`Wrote ${flags.output}.\n`);
      else terminal.answer(renderRationale(report, terminal.paint));
    });
}

function graphCommand(): Command {
  const description = "Draw the modules by layer, with the dependencies that break a rule marked.";
  const command = withCodebase(
    withConcerns(defineCommand("graph", description, "intent graph --format dot | dot -Tsvg")),
  );
  return addFormatOptions(command, ["mermaid", "dot", "json"])
    .option(
      "--depth <levels>",
      "how many levels of modules to draw (default: 1, and those that rules name)",
      positiveInteger,
    )
    .action(async (path: string | undefined, flags: IntentFlags & { format: string }) => {
      const { graphArchitecture } = await import("../../architecture/graph.js");
      const { renderDot, renderMermaid } = await import("../../architecture/output/diagrams.js");
      const terminal = terminalFor(flags);
      const graph = await graphArchitecture(optionsOf(path, flags, terminal));
      terminal.diagnostics(graph.warnings);
      if (flags.format === "json") terminal.answerJson(graph);
      else terminal.answer(flags.format === "dot" ? renderDot(graph) : renderMermaid(graph));
    });
}

function initCommand(): Command {
  const description = "Draft a first concern from the code's imports, or from another tool's rules.";
  return withCodebase(defineCommand("init", description, "intent init --codebase src"))
    .argument("[path]", 'the folder for layers.intent, or the file to write (default: configured, or "intent")')
    .option("--from <file>", "translate dependency-cruiser's JSON or import-linter's contracts, into translated.intent")
    .addOption(jsonOption())
    .action(async (path: string | undefined, flags: IntentFlags & { from?: string }) => {
      const terminal = terminalFor(flags);
      if (flags.from !== undefined) {
        const { renderTranslationSummary, translateRules } = await import("../../architecture/translate/translate.js");
        const report = await translateRules({ ...optionsOf(path, flags, terminal), from: flags.from });
        return flags.json ? terminal.answerJson(report) : terminal.answer(renderTranslationSummary(report));
      }
      const { draftConcern, renderDraftSummary } = await import("../../architecture/draft.js");
      const report = await draftConcern(optionsOf(path, flags, terminal));
      terminal.diagnostics(report.warnings);
      if (flags.json) terminal.answerJson(report);
      else terminal.answer(renderDraftSummary(report.file, report.layers));
    });
}

interface CheckFormat {
  readonly load: () => Promise<(report: IntentReport, paint: Paint, inRepository: InRepository) => string>;
  /** Whether it draws the module graph, which takes reading every file. */
  readonly needsGraph?: boolean;
}

const ci = (): Promise<typeof import("../../architecture/output/ci.js")> => import("../../architecture/output/ci.js");

/** Every `--format` of `intent check`. The first is the default, and each is loaded only when chosen. */
const checkFormats = {
  text: { load: async () => (await import("../../architecture/output/text.js")).renderCheck },
  json: { load: async () => json },
  sarif: { load: async () => (await ci()).renderSarif },
  github: { load: async () => (await ci()).renderAnnotations },
  gitlab: { load: async () => (await ci()).renderCodeQuality },
  junit: { load: async () => (await ci()).renderCheckJunit },
  html: {
    load: async () => (await import("../../report/architecture-report.js")).renderArchitectureReport,
    needsGraph: true,
  },
} satisfies Record<string, CheckFormat>;
