import type { StepKind } from "../report.js";

/** The rows of a table, each keyed by the headers. */
export type Table<Header extends string = string> = readonly Readonly<Record<Header, string>>[];

/** The table or the code block that follows a sentence. */
export type Attachment = Table | string;

export type Frozen<Value> = Value extends string | number | bigint | boolean | ((...values: never[]) => unknown)
  ? Value
  : Value extends ReadonlyMap<infer Key, infer Item>
    ? ReadonlyMap<Key, Frozen<Item>>
    : Value extends ReadonlySet<infer Item>
      ? ReadonlySet<Frozen<Item>>
      : Value extends object
        ? // Mapping over a class would drop its private members, and the result would no longer be that class.
          { [Key in keyof Value]: Value[Key] } extends Value
          ? { readonly [Key in keyof Value]: Frozen<Value[Key]> }
          : Value
        : Value;

/** `Own` gives the value of each of the user's parameter types, by name. */
type ValueOf<Name extends string, Own> = Name extends keyof Own
  ? Own[Name]
  : Name extends "int" | "float" | "double" | "byte" | "short" | "long"
    ? number
    : Name extends "string" | "word" | "bigdecimal" | ""
      ? string
      : Name extends "biginteger"
        ? bigint
        : unknown;

/** The values that an expression captures, in order: `[number, string]` for "I add {int} of {string}". */
export type Captures<Expression extends string, Own = Record<never, never>> = string extends Expression
  ? unknown[]
  : Expression extends `${infer Before}{${infer Rest}`
    ? Before extends `${string}\\`
      ? Captures<Rest, Own>
      : Rest extends `${infer Name}}${infer After}`
        ? [ValueOf<Name, Own>, ...Captures<After, Own>]
        : []
    : [];

export interface StepOptions {
  /** Default: `timeouts.stepSeconds` in the configuration, or 5. */
  readonly timeoutSeconds?: number;
}

type DefineStep<State, Own, Result> = <Expression extends string, Attached extends Attachment = Attachment>(
  expression: Expression,
  handler: (state: Frozen<State>, ...values: [...Captures<Expression, Own>, Attached]) => Result | Promise<Result>,
  options?: StepOptions,
) => void;

export interface Steps<State, Own> {
  /** An action. It returns the fields of the state that change, or nothing. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler with no return statement returns void.
  readonly stimulus: DefineStep<State, Own, Partial<Frozen<State>> | void>;
  /** A check. What it returns is compared with the table or code block that follows, or else with its captures. */
  readonly sensor: DefineStep<State, Own, unknown>;
}

/** Begins a group of steps. Every example that uses them gets a fresh, frozen state from `createState`. */
export function steps<State extends object = object, Own = Record<never, never>>(
  createState?: () => State | Promise<State>,
  options: { readonly parameters?: { readonly [Name in keyof Own]: ParameterType<Own[Name]> } } = {},
): Steps<State, Own> {
  if (createState !== undefined && typeof createState !== "function") {
    throw new TypeError("steps() takes a function that returns the state, as in steps(() => ({ count: 0 })).");
  }
  const group: StepGroup = { createState: createState ?? (() => ({})), parameters: options.parameters ?? {} };
  const definer =
    (kind: StepKind) =>
    (expression: string, handler: unknown, { timeoutSeconds }: StepOptions = {}): void => {
      if (typeof expression !== "string" || typeof handler !== "function") {
        throw new TypeError(`${kind}() takes a Cucumber expression as a string, and then a function.`);
      }
      if (timeoutSeconds !== undefined && !(timeoutSeconds > 0 && timeoutSeconds <= 2_000_000)) {
        throw new RangeError("timeoutSeconds must be above 0 and at most 2000000.");
      }
      const { stack = "" } = new Error();
      pendingSteps().push({
        kind,
        expression,
        handler: handler as StepDefinition["handler"],
        timeoutSeconds,
        group,
        stack,
      });
    };
  return { stimulus: definer("stimulus"), sensor: definer("sensor") };
}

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
