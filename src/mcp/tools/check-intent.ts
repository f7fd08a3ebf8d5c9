import * as z from "zod/mini";
import { checkIntent } from "../../api/architecture.js";
import type { ConcernResult, Violation } from "../../model/architecture.js";
import { formatPlace } from "../../model/location.js";
import type { ObligationResult } from "../../model/obligations.js";
import {
  defineTool,
  described,
  gate,
  gateOf,
  name,
  notice,
  noticeOf,
  onlyReads,
  passingLast,
  place,
  reasons,
} from "../tool.js";

const violation = z.object({
  at: place,
  code: z.string(),
  message: z.string(),
  nextStep: z.string(),
  concern: z.string(),
  rule: z.string(),
  ruleAt: place,
  chain: described(z.optional(z.array(place)), "The way to the declaration, or around the cycle."),
});

const obligation = z.object({
  at: place,
  concern: z.string(),
  pattern: z.string(),
  status: z.enum(["pass", "fail", "error", "skipped"]),
  detail: z.string(),
  checked: described(
    z.enum(["spec", "code"]),
    "`code` if a driver or traces held the code to the spec; `spec` if only the spec was checked.",
  ),
  counterexample: z.optional(
    z.readonly(z.array(z.object({ action: z.optional(z.string()), state: z.record(z.string(), z.string()) }))),
  ),
});

const concern = z.object({
  name: z.string(),
  status: z.enum(["pass", "fail", "incomplete"]),
  reasons: described(z.optional(z.object(reasons)), "Given when it does not pass."),
});

export const checkIntentTool = defineTool({
  name: "check_intent",
  title: "Check the architecture",
  description:
    "Whether the code, as saved now, breaks an architecture rule or a TLA+ obligation. Gives each violation's place, rule and next step, and the reasons for the broken concerns. Call it after changing code.",
  annotations: onlyReads,
  input: {
    concerns: described(z.optional(z.array(name)), "Check only these concerns. Default: all."),
    files: described(z.optional(z.array(name)), "List only the violations in these files or folders."),
  },
  output: {
    ...gate,
    summary: z.object({ files: z.number(), rules: z.number(), violations: z.number() }),
    violations: z.array(violation),
    blindSpots: described(z.array(notice), "Code that a rule had to examine and could not follow. It fails the gate."),
    obligations: z.array(obligation),
    concerns: z.array(concern),
    revisit: described(
      z.array(z.object({ at: place, concern: z.string(), reason: z.string() })),
      "Decisions whose own condition for being reconsidered now holds.",
    ),
  },
  async answer({ concerns, files = [] }, { options, inside, shown }) {
    const wanted = files.map((file) => shown(inside(file)).normalize());
    const isWanted = ({ file }: Violation): boolean =>
      wanted.length === 0 || wanted.some((path) => path === "." || `${file.normalize()}/`.startsWith(`${path}/`));
    const report = await checkIntent({ ...options, concerns });
    const { summary } = report;
    return {
      ...gateOf(report),
      summary: { files: summary.files, rules: summary.rules, violations: summary.violations },
      violations: report.violations.filter(isWanted).map(violationOf),
      blindSpots: report.blindSpots.map(noticeOf),
      obligations: passingLast(report.obligations).map(obligationOf),
      concerns: passingLast(report.concerns).map(concernOf),
      revisit: report.revisit.map(({ location, concern, reason }) => ({ at: formatPlace(location), concern, reason })),
    };
  },
});

function violationOf(found: Violation): z.output<typeof violation> {
  const { code, message, nextStep, concern, rule, chain } = found;
  return {
    at: formatPlace(found),
    code,
    message,
    nextStep,
    concern,
    rule: rule.text,
    ruleAt: formatPlace(rule.location),
    chain: chain.length > 0 ? chain.map(formatPlace) : undefined,
  };
}

function obligationOf(result: ObligationResult): z.output<typeof obligation> {
  const { location, concern, pattern, status, detail, checked, counterexample } = result;
  return { at: formatPlace(location), concern, pattern, status, detail, checked, counterexample };
}

function concernOf({ name, status, decidedBecause, rejectedAlternatives }: ConcernResult): z.output<typeof concern> {
  return { name, status, reasons: status === "pass" ? undefined : { decidedBecause, rejectedAlternatives } };
}
