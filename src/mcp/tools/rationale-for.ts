import * as z from "zod/mini";
import { explainRationale } from "../../api/architecture.js";
import { formatPlace } from "../../model/location.js";
import { defineTool, described, name, notice, noticeOf, onlyReads, place, reasons, sentences } from "../tool.js";

const concern = z.object({
  name: z.string(),
  at: place,
  ...reasons,
  revisitWhen: sentences,
  rules: described(sentences, "Each of its rules, in words."),
  patterns: described(
    z.array(
      z.object({
        pattern: z.string(),
        target: z.string(),
        refines: z.optional(z.string()),
        driver: z.optional(z.string()),
        traces: z.optional(z.string()),
      }),
    ),
    "The behaviour that code must keep, and the TLA+ spec that describes it. Without a driver or traces, only the spec is checked.",
  ),
});

export const rationaleForTool = defineTool({
  name: "rationale_for",
  title: "Rationale for a file",
  description:
    "Which architectural concerns govern a file: their rules, why they were decided, and what was already rejected. Call it before changing or creating the file.",
  annotations: onlyReads,
  input: { file: described(name, "A path from the project root. The file need not exist yet.") },
  output: { concerns: described(z.array(concern), "Empty when none governs the file."), warnings: z.array(notice) },
  async answer({ file }, { options, inside }) {
    const { concerns, warnings } = await explainRationale({ ...options, for: inside(file) });
    return {
      concerns: concerns.map((it) => ({
        name: it.name,
        at: formatPlace(it.location),
        decidedBecause: it.decided_because,
        rejectedAlternatives: it.rejected_alternatives,
        revisitWhen: it.revisit_when,
        rules: it.structural_constraints.flatMap(({ rules }) => rules.map(({ inWords }) => inWords)),
        patterns: it.behavioral_obligations.map(({ pattern, target, refines, driver, traces }) => ({
          pattern,
          target,
          refines,
          driver,
          traces,
        })),
      })),
      warnings: warnings.map(noticeOf),
    };
  },
});
