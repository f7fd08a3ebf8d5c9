import { createRequire } from "node:module";
import type * as Installed from "../../src/codebase/typescript/compiler.js";
import { bundledPath } from "../../src/host/package.js";

// In the extension this stands in for src/codebase/typescript/compiler.ts, which needs ts-morph to be installed.

export let ts: typeof Installed.ts;

export const loadCompiler: typeof Installed.loadCompiler = () => {
  const tsMorph = createRequire(import.meta.url)(bundledPath("typescript.cjs"));
  ts ??= tsMorph.ts;
  return tsMorph;
};
