import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { decideIn, driveHere, machineOf, referenceSpec, tla } from "./obligations.fixture.js";

/** Each bug is what it does, the text to replace, what replaces it, and the shortest run that shows it. */
const systems = {
  CircuitBreaker: {
    parameters: "threshold: 3, timeout: 2s, probe_limit: 2",
    refuses: 'cb_state = "Open" /\\ time_in_open < RECOVERY_TIMEOUT',
    transitions: 15,
    bugs: [
      ["opens late", "failures < this", "failures <= this", "CallFails CallFails CallFails"],
      [
        "probes early",
        ">= this.limits.timeout",
        ">= this.limits.timeout - 1",
        "CallFails CallFails CallFails Tick Refuse",
      ],
      [
        "ignores a failed probe",
        "failed() {",
        'failed() { if (this.state === "HalfOpen") return;',
        "CallFails CallFails CallFails Tick Tick StartProbing ProbeFails",
      ],
      [
        "closes after one probe",
        "++this.successes <",
        "++this.successes + 1 <",
        "CallFails CallFails CallFails Tick Tick StartProbing ProbeSucceeds",
      ],
      [
        "keeps a count that nobody observes",
        '"Closed", failures: 0,',
        '"Closed",',
        "CallFails CallSucceeds CallFails CallFails",
      ],
    ],
  },
  Retry: {
    parameters: "max_attempts: 2, backoff: 2s",
    refuses: 'retry_state = "Waiting" /\\ time_waited < BACKOFF',
    transitions: 9,
    bugs: [
      ["tries once too often", "made >= most", "made > most", "Fail Tick Tick TryAgain Fail"],
      ["does not wait", "await sleep(backoff)", "", "Fail"],
      ["waits too little", "sleep(backoff)", "sleep(backoff - 1)", "Fail Tick Refuse"],
      ["hides the last failure", "throw error", "return", "Fail Tick Tick TryAgain Fail"],
    ],
  },
  Bulkhead: {
    parameters: "limit: 2",
    refuses: "in_flight = MAX_CONCURRENT",
    transitions: 5,
    bugs: [
      ["admits one too many", "busy >= this", "busy > this", "Admit Admit Refuse"],
      ["loses a slot", "this.busy--", "", "Admit Admit Finish Admit"],
    ],
  },
  RateLimiter: {
    parameters: "limit: 2, window: 2s",
    refuses: "admitted = MAX_REQUESTS",
    transitions: 18,
    bugs: [
      ["admits one too many", "used >= this", "used > this", "Admit Admit Refuse"],
      ["ends a window early", "< this.window", "< this.window - 1", "Tick Tick"],
      ["never forgets", "    this.used = 0;", "", /^(Admit Tick Tick|Tick Admit Tick|Tick Tick Admit) NewWindow$/],
    ],
  },
  IdempotentConsumer: {
    parameters: "max_deliveries: 2",
    transitions: 429,
    bugs: [
      [
        "has an effect twice",
        "if (this.seen.has(id)) return;",
        "",
        /^Deliver\((".*")\) Handle\(\1\) Deliver\(\1\) Handle\(\1\)$/,
      ],
      ["forgets in a crash", "this.seen = database.seen", "this.seen = new Set()", /Handle.* Crash .*Handle\S*$/],
    ],
  },
};

const sourceOf = (pattern) => readFileSync(new URL(`systems/${pattern}.mjs`, import.meta.url), "utf8");

/** The reference spec, with the refusal that it leaves out as an action of its own. */
function filesOf(pattern) {
  const { parameters, refuses } = systems[pattern];
  const spec = referenceSpec(pattern);
  const variables = /^VARIABLES?\n(.*?)^Init/ms.exec(spec)[1].replace(/\\\*.*/g, "");
  const refusal = refuses
    ? `Refuse == ${refuses} /\\ UNCHANGED <<${variables}>>\nAll == Next \\/ Refuse`
    : "All == Next";
  return {
    [`${pattern}.tla`]: spec,
    [`My${pattern}.tla`]: tla(`My${pattern}`, refusal, pattern),
    [`${pattern}.mjs`]: sourceOf(pattern),
    [`intent/${pattern}.intent`]: `concern Has${pattern} {
      apply ${pattern}(${parameters}) to T { refines "My${pattern}.tla" driver "${pattern}.mjs" with { Next: All } } }`,
  };
}

describe.each(Object.entries(systems))("%s", (pattern, { transitions, bugs }) => {
  test("the real thing follows the spec in every transition", async () => {
    const { obligations } = await decideIn(sandbox(filesOf(pattern)), { engine: "embedded", run: true });
    const coverage = { taken: transitions, total: transitions, untaken: [] };
    expect(obligations).toMatchObject([{ status: "pass", checked: "code", driver: { coverage } }]);
  });

  test.each(bugs)("one that %s is caught", async (_, before, after, shortest) => {
    expect(sourceOf(pattern)).toContain(before);
    const driver = new Function(sourceOf(pattern).replace(before, after).replace("export default", "return"))();
    const { status, run } = await driveHere(await machineOf(sandbox(filesOf(pattern))), driver);
    const actions = run
      .slice(1)
      .map(({ action }) => action)
      .join(" ");
    expect([status, actions]).toEqual([
      "fail",
      shortest instanceof RegExp ? expect.stringMatching(shortest) : shortest,
    ]);
  });
});
