class Breaker {
  state = "Closed";
  failures = 0;
  successes = 0;
  openedAt = 0;

  constructor(limits, clock) {
    Object.assign(this, { limits, clock });
  }

  mayCall() {
    if (this.state === "Open" && this.clock.now - this.openedAt >= this.limits.timeout) this.state = "HalfOpen";
    return this.state !== "Open";
  }

  succeeded() {
    if (this.state === "HalfOpen" && ++this.successes < this.limits.probes) return;
    Object.assign(this, { state: "Closed", failures: 0, successes: 0 });
  }

  failed() {
    if (this.state === "Closed" && ++this.failures < this.limits.threshold) return;
    Object.assign(this, { state: "Open", successes: 0, openedAt: this.clock.now });
  }
}

export default {
  start: ({ FAILURE_THRESHOLD: threshold, RECOVERY_TIMEOUT: timeout, HALF_OPEN_SUCCESS_THRESHOLD: probes }) =>
    new Breaker({ threshold, timeout, probes }, { now: 0 }),
  actions: {
    CallSucceeds: (breaker) => breaker.succeeded(),
    CallFails: (breaker) => breaker.failed(),
    Tick: ({ clock }) => clock.now++,
    StartProbing: (breaker) => breaker.mayCall(),
    ProbeSucceeds: (breaker) => breaker.succeeded(),
    ProbeFails: (breaker) => breaker.failed(),
    Refuse: (breaker) => breaker.mayCall(),
  },
  // Only the state: the counters show in what it does next.
  observe: ({ state }) => ({ cb_state: state }),
};
