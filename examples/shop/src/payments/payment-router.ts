import { CardClient } from "./card-client.js";
import { CircuitBreaker } from "./circuit-breaker.js";
import type { Decision, PaymentGateway } from "./gateway.js";
import { LIMITS } from "./limits.js";

/** The one way to a payment gateway. */
export class PaymentRouter {
  readonly breaker: CircuitBreaker;

  constructor(
    private readonly gateway: PaymentGateway,
    nowInSeconds?: () => number,
  ) {
    const settings = { threshold: LIMITS.failures, timeoutSeconds: LIMITS.pauseMs / 1000, probeLimit: LIMITS.probes };
    this.breaker = new CircuitBreaker(settings, nowInSeconds);
  }

  static connect(endpoint: string): PaymentRouter {
    return new PaymentRouter(new CardClient(endpoint));
  }

  charge(card: string, cents: number): Promise<Decision> {
    return this.breaker.call(() => this.gateway.charge(card, cents));
  }
}
