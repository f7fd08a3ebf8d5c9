import type { Command } from "commander";
import { addFormatOptions, type CommonFlags, defineCommand, modelOption, terminalFor } from "../command.js";

interface ReviewFlags extends CommonFlags {
  readonly format: "text" | "json" | "markdown" | "github" | "html";
}

export function reviewCommand(): Command {
  const command = defineCommand("review", "Show how a branch made the gate easier to pass.", "ddd review origin/main")
    .argument("<ref>", "the git branch or commit that this work started from")
    .option("--accept <ids...>", "record that these weakenings are meant")
    .option("--reason <text>", "with --accept, why they are meant")
    .option("--by <name>", "who accepts (default: git's user)")
    .addOption(modelOption());
  addFormatOptions(command, ["text", "json", "markdown", "github", "html"]);
  return command.action(async (ref: string, flags: ReviewFlags) => {
    const terminal = terminalFor(flags);
    const { reviewChanges } = await import("../../review/review.js");
    const { renderReview, reviewAnnotations, reviewMarkdown } = await import("../../review/output.js");
    const { repositoryPaths } = await import("../../host/project-folder.js");
    const report = await reviewChanges({ ...flags, ref, onProgress: terminal.onProgress });
    const inRepository = repositoryPaths(process.cwd());
    const summary = flags.format === "github" && process.env.GITHUB_STEP_SUMMARY;
    if (summary) {
      const { appendLine } = await import("../../host/shared-files.js");
      const { Files } = await import("../../host/files.js");
      appendLine(new Files(process.cwd()), summary, reviewMarkdown(report, inRepository));
    }
    const page = flags.format === "html" && (await import("../../report/review-report.js")).renderReviewReport(report);
    terminal.gate("Review", report, () => {
      if (page) terminal.answer(page);
      else if (flags.format === "json") terminal.answerJson(report);
      else if (flags.format === "markdown") terminal.answer(reviewMarkdown(report, inRepository));
      else if (flags.format === "text") terminal.answer(renderReview(report, terminal.paint));
      else {
        terminal.answer(reviewAnnotations(report, inRepository));
        terminal.aside(renderReview(report, terminal.paintAside));
      }
    });
  });
}
