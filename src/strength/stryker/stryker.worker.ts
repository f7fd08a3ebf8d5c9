import { pathToFileURL } from "node:url";
import type { Job } from "./process.js";

// The process in which the project's own Stryker runs. `process.ts` starts it and ends it.

process.on("disconnect", () => process.exit(1));
process.once("message", async ({ core, options }: Job) => {
  const { Stryker }: typeof import("@stryker-mutator/core") = await import(pathToFileURL(core).href);
  // Stryker has logged why it failed.
  await new Stryker(options).runMutationTest().catch(() => process.exit(1));
  process.exit(0);
});
