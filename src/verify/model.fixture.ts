import { judge } from "./judge.js";

const location = { file: "model.ddd", line: 1, column: 1 };

/** A model in which test case `TC-n` verifies requirement `R-n`, and is backed by the nth entry: a test or evidence. */
export function modelBackedBy(...entries) {
  return {
    files: ["model.ddd"],
    sources: [],
    requirements: entries.map((_, n) => ({ id: `R-${n}`, parents: [], type: "UserStory", title: "t", location })),
    testCases: entries.map((entry, n) => ({
      id: `TC-${n}`,
      requirement: `R-${n}`,
      requirements: [`R-${n}`],
      covers: [],
      evidence: entry.kind ? [{ ...entry, location }] : [],
      location,
    })),
    tests: entries.flatMap((entry, n) =>
      entry.name && !entry.kind ? [{ tier: "unit", testCase: `TC-${n}`, location, ...entry }] : [],
    ),
    deployables: [
      { name: "api", slug: "api" },
      { name: "netApi", slug: "net_api" },
    ],
    solutions: [],
    elements: [],
  };
}

export function judged(model, ...reports) {
  const report = (results) => ({
    format: "results",
    label: "--results r.json",
    results: results.map((result) => ({ status: "pass", ...result })),
    runErrors: [],
    files: [],
  });
  const originOf = ({ location }) => ({ files: location ? [location.file] : [], report: "r.json", package: "." });
  return judge(model, { reports: reports.map(report), originOf }, (file) => file);
}

/** The status of each test case's first row. */
export function rowStatuses(model, results) {
  return Object.values(judged(model, results).verification.testCases).map(({ backing }) => backing[0]?.status);
}
