import { defineConfig } from "vitest/config";

// Each run of Stryker starts vitest once for every mutant, which is too slow for `npm test`.
export default defineConfig({ test: { include: ["test/strength/stryker/*.test.ts"], testTimeout: 600_000 } });
