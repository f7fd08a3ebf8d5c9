import { describe, expect, it } from "vitest";
import { CircuitBreaker } from "../src/payments/circuit-breaker.js";

describe("CircuitBreaker", () => {
  it("opens at the threshold and closes after its probes", async () => {
    let now = 0;
    const breaker = new CircuitBreaker({ threshold: 3, timeoutSeconds: 30, probeLimit: 2 }, () => now);
    let trace = "";
    const log = (action?: string) => {
      trace += `${JSON.stringify({ action, state: { cb_state: breaker.state, failure_count: breaker.failures } })}\n`;
    };
    log();

    const outage = () => Promise.reject(new Error("Down"));
    for (let attempt = 0; attempt < 3; attempt++) {
      await expect(breaker.call(outage)).rejects.toThrow("Down");
      log("Fail");
    }
    await expect(breaker.call(outage)).rejects.toThrow("The circuit is open");
    log("Refuse");

    for (; now < 30; now++) log("Tick");
    await breaker.call(async () => log("Probe"));
    log("Succeed");
    expect(breaker.state).toBe("HalfOpen");
    await breaker.call(async () => "up");
    log("Succeed");
    expect(breaker.state).toBe("Closed");

    // `intent check` holds this file to tla/Breaker.tla, and the snapshot holds it to the code.
    await expect(trace).toMatchFileSnapshot("../traces/outage.ndjson");
  });
});
