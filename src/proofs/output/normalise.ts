import { plainOutput } from "../../output/text.js";
import { type Machine, pathMasker } from "./paths.js";
import { untimedTest, withoutRunnerNoise, withoutSlowTests } from "./runners.js";
import { withoutDurations, withoutMoments } from "./times.js";

/** The lines of one stream without what varies between two runs of an unchanged project, in the order printed. */
export function normalise(printed: string, machine: Machine): string[] {
  const withoutPaths = pathMasker(machine);
  const lines = plainOutput(printed)
    .split("\n")
    .map((line) => withoutPaths(lastDrawn(line)).replace(/\s+/g, " ").trim());
  return withoutSlowTests(lines)
    .map(withoutRunnerNoise)
    .map(withoutTimes)
    .filter((line) => line !== "");
}

/** A progress bar redraws its line after each carriage return. */
function lastDrawn(line: string): string {
  const ended = line.trimEnd();
  return ended.slice(ended.lastIndexOf("\r") + 1);
}

function withoutTimes(line: string): string {
  return /\d/.test(line) ? withoutMoments(untimedTest(line) ?? withoutDurations(line)) : line;
}
