export interface BreakerSettings {
  readonly threshold: number;
  readonly timeoutSeconds: number;
  readonly probeLimit: number;
}

/** Stops calling something that keeps failing. `tla/Breaker.tla` models it. */
export class CircuitBreaker {
  state: "Closed" | "Open" | "HalfOpen" = "Closed";
  failures = 0;
  probeSuccesses = 0;
  private openedAt = 0;

  constructor(
    private readonly settings: BreakerSettings,
    private readonly nowInSeconds: () => number = () => Date.now() / 1000,
  ) {}

  async call<Result>(action: () => Promise<Result>): Promise<Result> {
    if (this.state === "Open") {
      if (this.nowInSeconds() - this.openedAt < this.settings.timeoutSeconds) throw new Error("The circuit is open");
      this.state = "HalfOpen";
    }
    try {
      const result = await action();
      this.succeeded();
      return result;
    } catch (error) {
      this.failed();
      throw error;
    }
  }

  private succeeded(): void {
    // A slow call that began before the circuit opened says nothing about the present.
    if (this.state === "Open") return;
    if (this.state === "HalfOpen" && ++this.probeSuccesses < this.settings.probeLimit) return;
    this.state = "Closed";
    this.failures = 0;
    this.probeSuccesses = 0;
  }

  private failed(): void {
    if (this.state === "Open") return;
    if (this.state === "Closed" && ++this.failures < this.settings.threshold) return;
    this.state = "Open";
    this.probeSuccesses = 0;
    this.openedAt = this.nowInSeconds();
  }
}
