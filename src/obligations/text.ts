import { formatPlace } from "../model/location.js";
import type { Claim, CompiledObligation, ObligationResult, ObligationStatus } from "../model/obligations.js";
import { counted } from "../model/wording.js";
import type { Colour, Paint } from "../output/text.js";
import { linesOf, oneLine } from "../output/text.js";
import { counterexampleTable } from "./counterexample.js";

const colours: Readonly<Record<ObligationStatus, Colour>> = {
  pass: "green",
  fail: "red",
  error: "red",
  skipped: "yellow",
};
const margin = " ".repeat("skipped ".length);

export function renderObligations(obligations: readonly ObligationResult[], paint: Paint): string {
  return linesOf(
    obligations.flatMap(({ status, engine, detail, counterexample, ...claim }) => [
      `${paint(colours[status], status.padEnd(margin.length))}${title(claim)}`,
      `${margin}${oneLine(detail)}${engine === "none" ? "" : paint("dim", ` [${engine}]`)}`,
      ...(status === "pass" ? [] : [`${margin}${paint("dim", `claimed at ${formatPlace(claim.location)}`)}`]),
      ...(counterexample ? ["", ...counterexampleTable(counterexample).map((row) => margin + row), ""] : []),
    ]),
  );
}

export function renderObligationTotals(obligations: readonly ObligationResult[]): string {
  const totals = Object.keys(colours).flatMap((status) => {
    const { length } = obligations.filter((obligation) => obligation.status === status);
    return length === 0 ? [] : [`${length} ${status}`];
  });
  return `${counted(obligations.length, "obligation")}${totals.length > 0 ? ": " : ""}${totals.join(", ")}\n`;
}

export function renderCompiled(obligations: readonly CompiledObligation[], output: string, paint: Paint): string {
  const written = obligations.filter(({ module }) => module !== undefined).length;
  return linesOf([
    ...obligations.flatMap(({ module, problem = "", ...claim }) => [
      `${module ? paint("green", "wrote".padEnd(margin.length)) : paint("red", "error".padEnd(margin.length))}${title(claim)}`,
      margin + oneLine(module ?? problem),
    ]),
    `${counted(written, "obligation")} compiled to ${output}`,
  ]);
}

function title({ concern, pattern, target, refines }: Claim): string {
  return oneLine(`${concern}: ${pattern} on ${target} (${refines})`);
}
