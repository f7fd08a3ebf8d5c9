import { defineConfig } from "vitest/config";

// The tests that `ddd strength` runs for this project's own model. One that runs the bundle cannot see a mutant.
export default defineConfig({
  test: { include: ["src/verify/{gate,roll-up}.test.ts", "src/results/join/attribution.test.ts"], isolate: false },
});
