import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";
import type { ts as TS } from "ts-morph";

export type { TS };

/** The compiler, from the first call of `loadCompiler` on. A run that has nothing to parse never loads it. */
export let ts: typeof TS;

let tsMorph: typeof TsMorph | undefined;

/** Only the compiler's own nodes are used: ts-morph's wrappers around them are too slow for a whole codebase. */
export function loadCompiler(): typeof TsMorph {
  tsMorph ??= createRequire(import.meta.url)("ts-morph") as typeof TsMorph;
  // A copy, because each export of the original is a getter.
  ts ??= { ...tsMorph.ts };
  return tsMorph;
}
