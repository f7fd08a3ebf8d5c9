import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zip } from "../test/support/zip.js";
import { cli, type Job, scalesInStep, scratchProject, sideBySide, target } from "./measure.js";

type Source = (indices: readonly number[]) => Record<string, string>;

const text = (index: number): string => `The system shall handle case ${index} within one second.`;
/** Each tenth requirement is the parent of the next nine. */
const parentOf = (index: number): number | undefined => (index % 10 === 0 ? undefined : index - (index % 10));

const csv: Source = (indices) => {
  const rows = indices.map(
    (n) => `R-${n},Case ${n},${text(n)},${parentOf(n) === undefined ? "" : `R-${parentOf(n)}`},high\n`,
  );
  return { "source/all.csv": `id,title,description,parent,risk\n${rows.join("")}` };
};

const sources: Record<string, Source> = {
  markdown: (indices) => ({
    "source/all.md": indices
      .map((n) =>
        parentOf(n) === undefined ? `\n## R-${n} Case ${n}\n\n${text(n)}\n\n` : `- **R-${n}**: ${text(n)}\n`,
      )
      .join(""),
  }),
  openspec: (indices) => ({
    "source/specs/all/spec.md": indices
      .map((n) => `${parentOf(n) === undefined ? "### Requirement" : "#### Scenario"}: Case ${n}\n- ${text(n)}\n\n`)
      .join(""),
  }),
  doorstop: (indices) => ({
    "source/.doorstop.yml": "settings:\n  prefix: R\n",
    ...Object.fromEntries(
      indices.map((n) => [
        `source/R-${n}.yml`,
        `active: true\nlinks: [${parentOf(n) === undefined ? "" : `R-${parentOf(n)}`}]\ntext: |\n  ${text(n)}\n`,
      ]),
    ),
  }),
  csv,
  reqif: (indices) => {
    const [node = "", ...args] = cli("ddd", "export", "-q", "--format", "reqif");
    const cwd = scratchProject({ "model.ddd": 'import csv "source"', ...csv(indices) });
    return { "source/all.reqif": execFileSync(node, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 }) };
  },
};

function importing(kind: string, files: Record<string, string>): Job {
  return { command: cli("ddd", "validate"), cwd: scratchProject({ "model.ddd": `import ${kind} "source"`, ...files }) };
}

for (const [kind, source] of Object.entries(sources)) {
  const job = (length: number): Job => importing(kind, source(Array.from({ length }, (_, index) => index)));
  scalesInStep(`20,000 requirements from ${kind}`, job(2000), job(20_000));
}

/** Half a mebibyte that unpacks to 512. */
function bomb(declaredSize?: number): Job {
  const job = importing("reqif", {});
  writeFileSync(join(job.cwd, "source"), zip("all.reqif", Buffer.alloc(2 ** 29, " "), declaredSize));
  return { ...job, exits: [2] };
}

const [tiny, honest, lying] = sideBySide([importing("csv", csv([0])), bomb(), bomb(1000)], 3);
target(
  "Refusing a zip past the limit, against one requirement",
  honest.seconds / tiny.seconds,
  2,
  `${honest.seconds.toFixed(2)} s`,
);
target("The same, when it lies about its size", lying.seconds / tiny.seconds, 2, `${lying.seconds.toFixed(2)} s`);
