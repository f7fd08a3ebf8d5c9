import { type ProofPlan, requirementTypes, spelled } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import { linesOf } from "../output/text.js";
import type { Exported } from "./exported.js";

export function writeDdd(requirements: readonly Exported[]): string {
  return requirements.map(declaration).join("\n");
}

/** A verdict is no part of a model, so it is a comment. */
function declaration(requirement: Exported): string {
  const { id, parents, type, title, description, status, priority, attributes, proof, verdict } = requirement;
  const named = Object.entries(attributes ?? {}).map(([name, value]) => `${spelled(name)}: ${quoted(value)}`);
  const head = `requirement ${spelled(id)}${parents.length > 0 ? ` parent ${parents.map(spelled).join(", ")}` : ""}`;
  return linesOf([
    ...(verdict ? [`// ${verdict}`] : []),
    ...block(head, [
      `type: ${requirementTypes.some((it) => it === type) ? type : quoted(type)}`,
      `title: ${quoted(title)}`,
      description !== undefined && `description: ${quoted(description)}`,
      status !== undefined && `status: ${status}`,
      priority !== undefined && `priority: ${priority}`,
      ...(attributes ? block("attributes", named) : []),
      ...(proof ? plan(proof) : []),
    ]),
  ]);
}

function plan({ gates, artifacts, critical, staleAfterDays }: ProofPlan): string[] {
  const list = (name: string, items: readonly string[]): string | false =>
    items.length > 0 && `${name} [ ${items.map(quoted).join(", ")} ]`;
  return block("proof", [
    list("gates", gates),
    list("artifacts", artifacts),
    critical && "critical",
    staleAfterDays !== undefined && `stale after ${staleAfterDays} days`,
  ]);
}

function block(head: string, entries: readonly (string | false)[]): string[] {
  return [`${head} {`, ...entries.filter(Boolean).map((entry) => `  ${entry}`), "}"];
}
