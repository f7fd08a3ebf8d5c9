import * as z from "zod/mini";
import { formatPlace } from "../../model/location.js";
import type { Weakening } from "../../model/review.js";
import { defineTool, described, gate, gateOf, modelArgument, name, onlyReads, place, sentences } from "../tool.js";
import { touched } from "./impact.js";

const weakening = {
  id: z.string(),
  kind: z.string(),
  subject: z.string(),
  before: z.nullable(z.string()),
  after: z.nullable(z.string()),
  at: place,
  requirements: sentences,
};

export const reviewTool = defineTool({
  name: "review",
  title: "Review a branch",
  description:
    "How the changes since a git ref made the gate easier to pass: a requirement, test, rule or setting that was removed or relaxed. Undo each weakening, or tell the user why it is needed. Only a person accepts one.",
  annotations: onlyReads,
  input: {
    since: described(name, "A git ref such as main. The working tree is compared with where HEAD left it."),
    model: modelArgument,
  },
  output: {
    ...gate,
    weakenings: described(z.array(z.object(weakening)), "Those that nobody has accepted."),
    accepted: z.array(z.object({ ...weakening, reason: z.string(), by: z.string() })),
    added: z.array(z.object({ kind: z.string(), subject: z.string() })),
    impact: described(touched, "The requirements that the changes touch."),
  },
  async answer({ since, model }, { options, inside }) {
    const { reviewChanges } = await import("../../review/review.js");
    const report = await reviewChanges({ ...options, ref: since, model: model && inside(model) });
    const placed = <Item extends Weakening>({ location, ...rest }: Item): Omit<Item, "location"> & { at: string } => ({
      ...rest,
      at: formatPlace(location),
    });
    return {
      ...gateOf(report),
      gateFailures: report.ok ? [] : ["Undo each weakening, or tell the user why it is needed."],
      weakenings: report.weakenings.map(placed),
      accepted: report.accepted.map(placed),
      added: report.added.map(({ kind, subject }) => ({ kind, subject })),
      impact: report.impact.requirements,
    };
  },
});
