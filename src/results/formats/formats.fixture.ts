import { readReport } from "./formats.js";

export function read(format, report) {
  return readReport(format, typeof report === "string" ? report : JSON.stringify(report), "report");
}

/** Each result as `status suite/name`, and each run error's first line. */
export async function outline(format, report) {
  const { results, runErrors } = await read(format, report);
  return [
    ...results.map(({ status, suite = "", name, flaky }) => `${status} ${suite}/${name}${flaky ? " (flaky)" : ""}`),
    ...runErrors.map(({ message }) => `error ${message.split("\n")[0].trim()}`),
  ];
}

export const ndjson = (envelopes) => envelopes.map((envelope) => `${JSON.stringify(envelope)}\n`).join("");

/** The messages of one run of `features/cart.feature`. A scenario is its name and the step statuses of each attempt. */
export function cucumberMessages(scenarios, finished = { success: true }) {
  const declared = scenarios.map(([name], index) => ({ scenario: { id: `s${index}`, name } }));
  const runs = scenarios.flatMap(([name, ...attempts], index) => {
    const steps = attempts[0].map((_, step) => ({ id: `p${index}.${step}`, text: `step ${step + 1}` }));
    const testSteps = steps.map(({ id }) => ({ id: `t${id}`, pickleStepId: id }));
    const pickle = { id: `p${index}`, uri: "features/cart.feature", name: name.replace("<n>", "2"), steps };
    return [
      { pickle: { ...pickle, astNodeIds: [`s${index}`] } },
      { testCase: { id: `c${index}`, pickleId: `p${index}`, testSteps } },
      ...attempts.flatMap((statuses, attempt) => {
        const testCaseStartedId = `a${index}.${attempt}`;
        return [
          { testCaseStarted: { id: testCaseStartedId, testCaseId: `c${index}`, attempt } },
          ...statuses.map((status, step) => ({
            testStepFinished: { testCaseStartedId, testStepId: testSteps[step].id, testStepResult: { status } },
          })),
          { testCaseFinished: { testCaseStartedId, willBeRetried: attempt < attempts.length - 1 } },
        ];
      }),
    ];
  });
  return ndjson([
    { gherkinDocument: { feature: { name: "Cart", children: declared } } },
    { testRunStarted: {} },
    ...runs,
    { testRunFinished: finished },
  ]);
}

const pretty = (document) => `${JSON.stringify(document, null, 2)}\n`;
const [paid, refused] = ["paie à la caisse", "拒否する"];

/** In every format, the same run of the group "Cart": one test passed and one failed. */
export const samples = {
  results: pretty({
    version: 1,
    results: [
      { name: paid, suite: "Cart", status: "pass" },
      { name: refused, suite: "Cart", status: "fail", message: "no\nluck" },
    ],
  }),
  vitest: pretty({
    numTotalTestSuites: 1,
    testResults: [
      {
        name: "cart.test.ts",
        status: "failed",
        assertionResults: [
          { ancestorTitles: ["Cart"], title: paid, status: "passed" },
          { ancestorTitles: ["Cart"], title: refused, status: "failed", failureMessages: ["no\nluck"] },
        ],
      },
    ],
  }),
  playwright: pretty({
    config: {},
    suites: [
      {
        title: "cart.spec.ts",
        suites: [
          {
            title: "Cart",
            specs: [
              { title: paid, tests: [{ status: "expected" }] },
              { title: refused, tests: [{ status: "unexpected", results: [{ error: { message: "no\nluck" } }] }] },
            ],
          },
        ],
      },
    ],
  }),
  junit: `<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Cart">
  <testcase name="${paid}"/>
  <testcase name="${refused}"><failure><![CDATA[no
luck]]></failure></testcase>
</testsuite>
`,
  trx: `<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">
  <Results>
    <UnitTestResult testId="1" testName="${paid}" outcome="Passed"/>
    <UnitTestResult testId="1" testName="${refused}" outcome="Failed"/>
  </Results>
  <TestDefinitions><UnitTest id="1"><TestMethod className="Cart"/></UnitTest></TestDefinitions>
</TestRun>
`,
  tap: `TAP version 14
# Subtest: Cart
    ok 1 - ${paid}
    not ok 2 - ${refused}
      ---
      message: |-
        no
        luck
      ...
    1..2
not ok 1 - Cart
1..1
`,
  ctrf: pretty({
    results: {
      tests: [
        { name: paid, suite: ["Cart"], status: "passed" },
        { name: refused, suite: ["Cart"], status: "failed" },
      ],
    },
  }),
  cucumber: cucumberMessages([
    [paid, ["PASSED"]],
    [refused, ["FAILED"]],
  ]),
  go: ndjson(
    [["start"], ["run", paid], ["pass", paid], ["run", refused], ["fail", refused], ["fail"]].map(([Action, Test]) => ({
      Action,
      Package: "Cart",
      Test,
    })),
  ),
};

export const sampleOutline = [`pass Cart/${paid}`, `fail Cart/${refused}`];
