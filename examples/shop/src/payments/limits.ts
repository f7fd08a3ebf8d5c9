/** When to stop calling a gateway, and when to trust it again. `intent/resilient-payments.intent` reads these. */
export const LIMITS = { failures: 3, pauseMs: 30 * 1000, probes: 2 } as const;
