import { limits } from "../../model/limits.js";
import { chevronSeparator, type TestResult, titleSeparator } from "../../model/results.js";

export type Title = Pick<TestResult, "name" | "suite" | "ancestors" | "joined">;

export function titleIn(ancestors: readonly string[], name: string): Title {
  return { name, suite: ancestors.at(-1), ancestors };
}

/** For a runner that flattens a test's groups into its name: `Order > pay > charges once`. */
export function splitTitle(outer: readonly string[], flattened: string, separator: string = titleSeparator): Title {
  const parts = flattened.split(separator);
  if (parts.length === 1 || parts.length > limits.nesting) return titleIn(outer, flattened);
  return { ...titleIn([...outer, ...parts.slice(0, -1)], parts.at(-1) ?? flattened), joined: true };
}

/** `Order › charges once`. */
export function splitChevrons(outer: readonly string[], flattened: string): Title {
  return splitTitle(outer, flattened, chevronSeparator);
}

/** JavaScript runners list a test file as if it were the outermost group. "Next.js" and "loads a/b.js" are titles. */
export function isTestFile(group: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(group) && /^[^\s\\/]*[\\/]|(^|[\\/._-])(test|spec|cy|e2e)\.\w+$/.test(group);
}
