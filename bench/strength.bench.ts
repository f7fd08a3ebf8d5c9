import { cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { cli, type Job, scalesInStep, scratchProject, sideBySide, target } from "./measure.js";

const shop = scratchProject({});
cpSync("examples/shop", shop, { recursive: true, filter: (path) => !/[\\/](\.loom|reports|node_modules)$/.test(path) });
mkdirSync(join(shop, "node_modules"));
for (const name of ["vitest", "@stryker-mutator"])
  symlinkSync(resolve("node_modules", name), join(shop, "node_modules", name));

// One small requirement, since a longer first run would only flatter the second.
const again: Job = { command: cli("ddd", "strength", "AC-002"), cwd: shop };
const forget = (): void => rmSync(join(shop, ".loom"), { recursive: true, force: true });
const [first, second] = sideBySide([{ ...again, prepare: forget }, again], 3);
const both = `${second.seconds.toFixed(2)} s against ${first.seconds.toFixed(2)} s`;
target("ddd strength with nothing changed, against its first run", second.seconds / first.seconds, 0.2, both);

const mutantsEach = 20;

/** A tree of requirements, each with a function, a test, and mutants that its own and a neighbour's test reach. */
function joining(count: number): Job {
  const indices = Array.from({ length: count }, (_, index) => index);
  const fileOf = (index: number): string => `src/part${Math.floor(index / 10)}.ts`;
  const model = indices.map((index) => {
    const parent = index === 0 ? "" : `parent R-${Math.floor((index - 1) / 8)}`;
    return `requirement R-${index} ${parent} { type: UserStory  title: "Story ${index}" }
      testCase T-${index} verifies R-${index} { covers [ code "${fileOf(index)}#f${index}" ]
        evidence { test "handles case ${index}" in "Suite" } }\n`;
  });
  const files: Record<string, { source: string; mutants: object[] }> = {};
  for (const index of indices) {
    const file = files[fileOf(index)] ?? { source: "", mutants: [] };
    files[fileOf(index)] = file;
    file.source += `export const f${index} = () => ${index};\n`;
    const line = (index % 10) + 1;
    const coveredBy = [`${index}`, `${(index + 1) % count}`];
    for (let change = 0; change < mutantsEach; change++) {
      const killedBy = change % 10 === 0 ? [] : coveredBy.slice(Number(change % 10 === 1));
      file.mutants.push({
        mutatorName: "Number",
        replacement: `${change}`,
        location: { start: { line, column: 20 }, end: { line, column: 28 } },
        status: killedBy.length > 0 ? "Killed" : "Survived",
        coveredBy,
        killedBy,
      });
    }
  }
  const tests = indices.map((index) => ({ id: `${index}`, name: `Suite handles case ${index}` }));
  return {
    command: cli("ddd", "strength", "--from-mutation", "mutation.json"),
    cwd: scratchProject({
      ...Object.fromEntries(Object.entries(files).map(([path, { source }]) => [path, source])),
      "model.ddd": model.join(""),
      "mutation.json": JSON.stringify({ config: { disableBail: true }, files, testFiles: { "": { tests } } }),
    }),
  };
}

scalesInStep("100,000 mutants joined to 5,000 requirements", joining(500), joining(5000));
