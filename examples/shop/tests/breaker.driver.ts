import assert from "node:assert";
import { defineDriver } from "throughline/driver";
import { type Decision, PaymentRouter } from "../src/payments/index.js";

interface World {
  now: number;
  /** What the gateway will say to the next call that reaches it. */
  answers: Promise<Decision>[];
}

const unanswered = new Promise<Decision>(() => {});

// Each action of tla/Breaker.tla, done to the real router. The clock and the gateway are ours.
export default defineDriver({
  start() {
    const world: World = { now: 0, answers: [] };
    const gateway = { charge: () => world.answers.pop() ?? unanswered };
    return { world, router: new PaymentRouter(gateway, () => world.now) };
  },
  actions: {
    Tick: ({ world }) => world.now++,
    Refuse(system) {
      void charge(system, unanswered);
      assert.ok(system.world.answers.pop(), "The call reached the gateway");
    },
    Probe: (system) => void charge(system, unanswered),
    Succeed: (system) => charge(system, Promise.resolve("approved")),
    Fail: (system) => charge(system, Promise.reject(new Error("The gateway is down"))),
  },
  observe: ({ router: { breaker } }) => ({
    cb_state: breaker.state,
    failure_count: breaker.failures,
    half_open_successes: breaker.probeSuccesses,
  }),
});

function charge({ world, router }: { world: World; router: PaymentRouter }, answer: Promise<Decision>) {
  world.answers.push(answer);
  return router.charge("4242", 100).catch(() => "refused or failed");
}
