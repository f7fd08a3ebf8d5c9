import * as z from "zod/mini";
import { runCriteria } from "../../api/evidence.js";
import { formatPlace } from "../../model/location.js";
import { defineTool, described, gate, gateOf, modelArgument, name, passingLast, place } from "../tool.js";

const criterion = z.object({
  requirement: z.string(),
  testCase: z.string(),
  at: place,
  command: z.string(),
  expects: z.optional(z.string()),
  status: z.enum(["pass", "fail"]),
  exitCode: z.optional(z.number()),
  timedOut: z.boolean(),
  message: described(z.optional(z.string()), "Why it failed."),
  output: described(z.optional(z.string()), "The end of its output, when it failed."),
});

/** Clients call tools in parallel, and commands may share ports and files, so runs take turns. */
let lastRun: Promise<unknown> = Promise.resolve();

export const reportCriteriaTool = defineTool({
  name: "report_criteria",
  title: "Run a requirement's criteria",
  description:
    "Runs the commands that the model declares as evidence for a requirement and its descendants, and reports what really happened. Call it before saying that a requirement is met.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  input: { id: described(name, "A requirement or a test case."), model: modelArgument },
  output: {
    ...gate,
    summary: z.object({ criteria: z.number(), passed: z.number(), failed: z.number() }),
    criteria: described(z.array(criterion), "Failures first."),
  },
  async answer({ id, model }, { options, inside }) {
    const run = lastRun.then(() => runCriteria({ ...options, id, model: model && inside(model) }));
    lastRun = Promise.allSettled([run]);
    const report = await run;
    return {
      ...gateOf(report),
      summary: report.summary,
      criteria: passingLast(report.criteria).map(({ location, ...result }) => ({
        ...result,
        at: formatPlace(location),
      })),
    };
  },
});
