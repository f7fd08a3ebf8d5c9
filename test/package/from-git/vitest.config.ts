import { defineConfig } from "vitest/config";

// npm fetches every development dependency to build a git URL, which is too slow for each `npm test`.
export default defineConfig({
  test: { include: ["test/package/from-git/*.test.ts"], testTimeout: 900_000 },
});
