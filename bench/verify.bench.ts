import { cli, type Job, scalesInStep, scratchProject, sideBySide, target } from "./measure.js";

interface Shape {
  readonly parentOf: (index: number) => number | undefined;
  readonly resultName: (index: number, run: number) => string;
}

/** A requirement, a test case and ten results for each of `count` tests. */
function verifying(count: number, { parentOf, resultName }: Shape): Job {
  const indices = Array.from({ length: count }, (_, index) => index);
  const model = indices.map((index) => {
    const parent = parentOf(index);
    return `requirement R-${index} ${parent === undefined ? "" : `parent R-${parent}`} { type: UserStory  title: "Story ${index}" }
      testCase T-${index} verifies R-${index} { evidence { test "handles case ${index}" in "Suite ${index % 50}" } }\n`;
  });
  const results = indices.flatMap((index) =>
    Array.from({ length: 10 }, (_, run) => ({
      name: resultName(index, run),
      suite: `Suite ${index % 50}`,
      status: "pass",
    })),
  );
  return {
    command: cli("ddd", "verify", "model.ddd", "--results", "results.json"),
    cwd: scratchProject({ "model.ddd": model.join(""), "results.json": JSON.stringify({ results }) }),
    exits: [0, 1],
  };
}

const tree: Shape = {
  parentOf: (index) => (index === 0 ? undefined : Math.floor((index - 1) / 8)),
  resultName: (index, run) => `handles case ${index}[${run}]`,
};
const chain: Shape = { ...tree, parentOf: (index) => (index === 0 ? undefined : index - 1) };
const unmatched: Shape = { ...tree, resultName: (index, run) => `handled case ${index} ${run}` };

const small = verifying(10, tree);
const [node, verify] = sideBySide([{ command: [process.execPath, "-e", ""], cwd: small.cwd }, small], 15);
const both = `${verify.seconds.toFixed(2)} s against ${node.seconds.toFixed(2)} s`;
target("ddd verify on a model of tests only, against bare Node", verify.seconds / node.seconds, 3, both);

scalesInStep("5,000 requirements with 50,000 results", verifying(500, tree), verifying(5000, tree));
scalesInStep("A chain of 10,000 parents", verifying(1000, chain), verifying(10_000, chain));
scalesInStep("50,000 results with no match", verifying(500, unmatched), verifying(5000, unmatched));
