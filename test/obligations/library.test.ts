import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { decideIn, engines, referenceSpec } from "./obligations.fixture.js";

/** Each bug is the property that catches it, the text to replace, and what replaces it. */
const library = {
  CircuitBreaker: {
    parameters: "threshold: 3, timeout: 30s, probe_limit: 2",
    states: 36,
    firstWitness: "Opens",
    bugs: [
      ["ClosedBelowThreshold", "+ 1 >= FAILURE_THRESHOLD", "+ 1 > FAILURE_THRESHOLD"],
      ["OpenOnlyAtThreshold", "+ 1 >= FAILURE_THRESHOLD", "+ 2 >= FAILURE_THRESHOLD"],
      [
        "OpenHasNoProbeSuccesses",
        `"Open"\n    /\\ half_open_successes' = 0`,
        `"Open"\n    /\\ UNCHANGED half_open_successes`,
      ],
      ["HalfOpenBelowProbeLimit", "+ 1 >= HALF_OPEN", "+ 1 > HALF_OPEN"],
      ["OpenLastsUntilTimeout", "time_in_open >= RECOVERY_TIMEOUT", "time_in_open >= RECOVERY_TIMEOUT - 1"],
      [
        "OpenLeftOnlyForHalfOpen",
        "Next == ",
        `Next == (cb_state = "Open" /\\ time_in_open = 30 /\\ cb_state' = "Closed" /\\ failure_count' = 0 /\\ UNCHANGED <<half_open_successes, time_in_open>>) \\/ `,
      ],
      ["KnownState", 'THEN "Open"', 'THEN "Tripped"'],
      ["Probes", " \\/ StartProbing", ""],
    ],
  },
  Retry: {
    parameters: "max_attempts: 3, backoff: 2s",
    states: 13,
    firstWitness: "SucceedsOnRetry",
    bugs: [
      ["WithinAttemptLimit", "attempts < MAX_ATTEMPTS", "attempts <= MAX_ATTEMPTS"],
      ["GivesUpOnlyAtLimit", "attempts < MAX_ATTEMPTS", "attempts + 1 < MAX_ATTEMPTS"],
      ["WaitsBeforeRetrying", "time_waited >= BACKOFF", "TRUE"],
      ["EveryRetryIsCounted", "attempts' = attempts + 1", "attempts' = attempts"],
      ["EachWaitStartsAtZero", "time_waited' = 0", "time_waited' = time_waited"],
      ["OutcomeIsFinal", 'Succeed ==\n    /\\ retry_state = "Trying"', 'Succeed ==\n    /\\ retry_state # "Waiting"'],
      [
        "CountNeverFalls",
        `"Succeeded"\n    /\\ UNCHANGED <<attempts, time_waited>>`,
        `"Succeeded" /\\ attempts' = 1 /\\ UNCHANGED time_waited`,
      ],
    ],
  },
  Bulkhead: {
    parameters: "limit: 4",
    states: 5,
    firstWitness: "Saturated",
    bugs: [
      ["NeverOverLimit", "in_flight < MAX_CONCURRENT", "in_flight <= MAX_CONCURRENT"],
      ["NeverNegative", "in_flight > 0", "in_flight >= 0"],
      ["OneAtATime", "in_flight + 1", "in_flight + 2"],
    ],
  },
  RateLimiter: {
    parameters: "limit: 3, window: 1m",
    states: 244,
    firstWitness: "Exhausted",
    bugs: [
      ["WithinLimit", "admitted < MAX_REQUESTS", "admitted <= MAX_REQUESTS"],
      ["ResetOnlyAfterWindow", "time_in_window >= WINDOW", "time_in_window >= WINDOW - 1"],
      ["ResetStartsNewWindow", "time_in_window' = 0", "UNCHANGED time_in_window"],
      ["NewWindowStartsEmpty", "admitted' = 0", "UNCHANGED admitted"],
    ],
  },
  IdempotentConsumer: {
    parameters: "max_deliveries: 2",
    states: 121,
    firstWitness: "SurvivesRedelivery",
    bugs: [
      ["AtMostOneEffect", "IF m \\in seen THEN", "IF FALSE THEN"],
      ["NoEffectWithoutDelivery", "/\\ m \\in inbox", "/\\ TRUE"],
      ["AcknowledgedOnlyAfterEffect", "/\\ m \\in seen", "/\\ m \\in inbox"],
      [
        "EffectsAreNeverUndone",
        "UNCHANGED <<deliveries, effects, acknowledged, seen>>",
        "effects' = [m \\in Messages |-> 0] /\\ UNCHANGED <<deliveries, acknowledged, seen>>",
      ],
    ],
  },
};

describe.each(engines)("on the %s engine", (engine) => {
  describe.each(Object.entries(library))("%s", (pattern, { parameters, states, firstWitness, bugs }) => {
    /** Decides all variants of the spec in one run, so that the patterns are read and the checker started once. */
    async function decideVariants() {
      const names = ["reference", "stuck", ...bugs.map(([property]) => property)];
      const file = (name) => `${name}/${pattern}.tla`;
      const applies = names.map((name) => `apply ${pattern}(${parameters}) to ${name} { refines "${file(name)}" }`);
      const project = sandbox({
        ...Object.fromEntries(names.map((name) => [file(name), referenceSpec(pattern)])),
        "intent/a.intent": `concern C {\n${applies.join("\n")}\n}`,
      })
        .edit(file("stuck"), "Next == ", "Moves == ")
        .edit(file("stuck"), "\n====", "\nNext == ~Init /\\ Moves\n====");
      for (const [property, before, after] of bugs) project.edit(file(property), before, after);
      return (await decideIn(project, { engine, cache: false })).obligations;
    }
    let decided = null;
    async function resultOf(variant) {
      decided ??= decideVariants();
      return (await decided).find(({ target }) => target === variant);
    }

    test("passes on its reference spec", async () => {
      expect(await resultOf("reference")).toMatchObject({ status: "pass", engine, states });
    });

    test.each(bugs)("fails on %s for a seeded bug", async (property) => {
      expect(await resultOf(property)).toMatchObject({ status: "fail", property });
    });

    test("fails as vacuous on a spec that never leaves its first state", async () => {
      expect(await resultOf("stuck")).toMatchObject({
        status: "fail",
        detail: `The obligation is vacuous: ${firstWitness} is never reached in the spec's 1 state.`,
      });
    });
  });
});
