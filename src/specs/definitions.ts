import type { StepKind } from "./report.js";

/** A `{name}` of the user's own. */
export interface ParameterType<Value = unknown> {
  readonly pattern: RegExp;
  /** From the text that the pattern matched. */
  readonly parse: (text: string) => Value;
}

/** What one call of `steps` sets up. Its steps share one state in each example. */
export interface StepGroup {
  readonly createState: () => unknown;
  readonly parameters: Readonly<Record<string, ParameterType>>;
}

export interface StepDefinition {
  readonly kind: StepKind;
  readonly expression: string;
  readonly handler: (state: unknown, ...values: unknown[]) => unknown;
  readonly timeoutSeconds?: number;
  readonly group: StepGroup;
  /** The stack of the call that defined it. */
  readonly stack: string;
}

const key: unique symbol = Symbol.for("throughline.steps.v1");

/** Steps that were defined and not yet collected. It is global, since the runner may be another copy of this package. */
export function pendingSteps(): StepDefinition[] {
  const shared: typeof globalThis & { [key]?: StepDefinition[] } = globalThis;
  shared[key] ??= [];
  return shared[key];
}
