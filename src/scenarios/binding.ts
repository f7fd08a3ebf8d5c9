import type { Location } from "../model/location.js";
import type { RunError, TestStatus } from "../model/results.js";

export interface Scenario {
  readonly name: string;
  /** The slug of its `@id:` tag, else its name. An outline is one key. */
  readonly key: string;
  /** The title that binds a test to it: `@id:<slug>`, or its name. */
  readonly title: string;
  readonly location: Location;
}

export type ScenarioState = TestStatus | "unbound";

export interface ScenarioBinding extends Scenario {
  readonly state: ScenarioState;
  readonly resultCount: number;
  /** The key of the tests that it is bound to, when that differs from its own in punctuation. */
  readonly matchedKey?: string;
  /** What its worst result said, and where. */
  readonly reason?: Partial<RunError>;
}

/** A feature's scenarios against the tests of one node. */
export interface ScenarioBridge {
  readonly node: string;
  readonly total: number;
  readonly bound: number;
  readonly pass: number;
  readonly fail: number;
  readonly skip: number;
  readonly unbound: number;
  /** In the order of the feature file. */
  readonly scenarios: readonly ScenarioBinding[];
  /** The keys of the node's tests that no scenario has, sorted. */
  readonly extras: readonly string[];
  readonly mismatches: readonly { readonly key: string; readonly matchedKey: string }[];
  readonly runErrors: readonly RunError[];
}
