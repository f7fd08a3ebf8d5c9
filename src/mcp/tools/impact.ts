import * as z from "zod/mini";
import { defineTool, described, modelArgument, name, notice, noticeOf, onlyReads, sentences } from "../tool.js";

const chain = described(z.optional(sentences), "From the code that it names, through what that uses, to what changed.");
export const touched = z.readonly(z.array(z.object({ id: z.string(), reasons: sentences, chain })));

export const impactTool = defineTool({
  name: "impact",
  title: "Impact of changes",
  description:
    "Which requirements, test cases, concerns and proofs a set of changes touches, and why. Give files, or a git ref; with neither, it takes the uncommitted changes.",
  annotations: onlyReads,
  input: {
    files: described(z.optional(z.array(name)), "Files that were, or will be, changed. They need not exist."),
    since: described(z.optional(name), "A git ref such as main: all changes since HEAD left it, committed or not."),
    model: modelArgument,
  },
  output: {
    files: described(sentences, "The changed files."),
    symbols: described(sentences, "The changed declarations, as file#Symbol.member."),
    requirements: touched,
    testCases: touched,
    concerns: touched,
    proofs: described(touched, "By the id of their requirement. They will need replaying."),
    warnings: z.array(notice),
  },
  async answer({ files, since, model }, { options, inside }) {
    const { traceImpact } = await import("../../impact/trace-impact.js");
    const { impact, warnings } = await traceImpact({
      ...options,
      model: model && inside(model),
      files: files?.map(inside),
      changed: since ?? (files ? undefined : "HEAD"),
    });
    return { ...impact, warnings: warnings.map(noticeOf) };
  },
});
