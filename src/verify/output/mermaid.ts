import type { Traceability } from "../../model/traceability.js";
import { type Verdict, type Verification, verdicts } from "../../model/verification.js";
import { mermaidText } from "../../output/markup.js";
import { linesOf } from "../../output/text.js";
import { requirementTree, verdictIcons } from "../../output/verdicts.js";

const tints: Readonly<Record<Verdict, string>> = {
  FAILING: "fill:#fde2e1,stroke:#c5221f",
  UNTESTED: "fill:#eeeeee,stroke:#757575",
  UNVERIFIED: "fill:#fef3cd,stroke:#b06000",
  VERIFIED: "fill:#ddf4e2,stroke:#188038",
};

/** Nodes are numbered, since an id such as `end` or `a-x` would be syntax. */
function numbering(prefix: string): (id: string) => string {
  const numbers = new Map<string, number>();
  return (id) => {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    return `${prefix}${numbers.get(id)}`;
  };
}

function label(heading: string, title?: string): string {
  return `"${mermaidText(heading)}${title ? `<br/>${mermaidText(title)}` : ""}"`;
}

function flowchart(statements: readonly string[]): string {
  return linesOf(["flowchart LR", ...statements.map((statement) => `  ${statement}`)]);
}

export function verificationMermaid(verification: Verification): string {
  const node = numbering("r");
  const requirements = requirementTree(verification).map(({ item }) => item);
  return flowchart([
    ...requirements.map(
      ({ id, title, verdict }) => `${node(id)}[${label(`${verdictIcons[verdict]} ${id}`, title)}]:::${verdict}`,
    ),
    ...requirements.flatMap(({ id, parents }) => parents.map((parent) => `${node(parent)} --> ${node(id)}`)),
    ...verdicts.map((verdict) => `classDef ${verdict} ${tints[verdict]},color:#1f1f1f`),
  ]);
}

export function traceabilityMermaid({ requirements, solutions, testCases, code }: Traceability): string {
  const [requirement, solution, testCase, named] = [numbering("r"), numbering("s"), numbering("t"), numbering("c")];
  return flowchart([
    ...requirements.map(({ id, title }) => `${requirement(id)}[${label(id, title)}]`),
    ...solutions.map(({ id, title }) => `${solution(id)}{{${label(id, title)}}}`),
    ...testCases.map(({ id, title }) => `${testCase(id)}([${label(id, title)}])`),
    ...code.map(({ name }) => `${named(name)}[[${label(name)}]]`),
    ...requirements.flatMap(({ id, parents }) =>
      parents.map((parent) => `${requirement(parent)} --> ${requirement(id)}`),
    ),
    ...solutions.flatMap((traced) => [
      `${requirement(traced.requirement)} -->|solved by| ${solution(traced.id)}`,
      ...traced.entitles.map((name) => `${solution(traced.id)} -.->|entitles| ${named(name)}`),
    ]),
    ...testCases.flatMap((traced) => [
      ...traced.requirements.map((id) => `${requirement(id)} -->|verified by| ${testCase(traced.id)}`),
      ...traced.covers.map((name) => `${testCase(traced.id)} -.->|covers| ${named(name)}`),
    ]),
  ]);
}
