import type { IntentReport } from "../../model/architecture.js";
import { groupBy } from "../../model/collections.js";
import { formatPlace } from "../../model/location.js";
import { counted } from "../../model/wording.js";
import { type JunitCase, renderJunit } from "../../output/junit.js";
import { type Problem, problemsOf } from "./problems.js";

/** A case for each constraint and each obligation. The file has a failure whenever the gate fails. */
export function renderCheckJunit(report: IntentReport): string {
  const cases = [...constraintCases(report), ...obligationCases(report)];
  const unexplained = !report.ok && !cases.some(({ problem }) => problem?.kind === "failure");
  const problem = { kind: "failure", message: report.gateFailures.join(" ") } as const;
  return renderJunit("intent", unexplained ? [...cases, { className: "intent", name: "gate", problem }] : cases);
}

function constraintCases(report: IntentReport): JunitCase[] {
  const byConcern = groupBy(problemsOf(report), ({ concern }) => concern);
  return report.concerns.flatMap(({ name: className, constraints, location }) => {
    const broken = groupBy(byConcern.get(className) ?? [], ({ constraint = "" }) => constraint);
    const declared = new Map(constraints.map((constraint) => [constraint.name, constraint]));
    // An empty scope and a missing target are violations of no constraint.
    return [...new Set([...declared.keys(), ...broken.keys()])].map((name) => {
      const place = declared.get(name)?.rules[0]?.location ?? location;
      const problems = broken.get(name);
      if (problems)
        return { className, name, place, problem: failure(counted(problems.length, "violation"), problems) };
      const status = declared.get(name)?.status;
      if (status === "pass") return { className, name, place };
      if (status === "fail") return { className, name, place, problem: failure("It names an empty scope.", []) };
      const spots = report.blindSpots.filter(({ concerns }) => concerns.includes(className));
      const unseen = spots.map(({ message, location }) => ({ text: message, place: location }));
      return { className, name, place, problem: failure("Some code could not be followed.", unseen) };
    });
  });
}

function failure(message: string, problems: readonly Pick<Problem, "text" | "place">[]): JunitCase["problem"] {
  const detail = problems.map(({ text, place }) => (place ? `${formatPlace(place)}: ${text}` : text)).join("\n\n");
  return { kind: "failure", message, detail };
}

function obligationCases({ obligations }: IntentReport): JunitCase[] {
  return obligations.map(({ concern, pattern, target, status, detail, location }) => ({
    className: concern,
    name: `${pattern} on ${target}`,
    place: location,
    problem: status === "pass" ? undefined : { kind: status === "skipped" ? "skipped" : "failure", message: detail },
  }));
}
