import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { defineConfig } from "vitest/config";

const files = globSync(["src/**/*.test.ts", "test/**/*.test.ts"], {
  cwd: import.meta.dirname,
  ignore: ["test/browser/**", "test/extension/packaged/**", "test/package/from-git/**", "test/fixtures/**"],
});

/** A module can be replaced only where no earlier file has loaded it, so such a file gets a process of its own. */
const replacesModules = (file: string): boolean =>
  /\bvi\.(mock|doMock|resetModules)\(/.test(readFileSync(new URL(file, import.meta.url), "utf8"));

export default defineConfig({
  test: {
    projects: [
      // Loading the parsers and the compiler takes longer than most files' tests, so the files share them.
      {
        extends: true,
        test: { name: "shared", include: files.filter((file) => !replacesModules(file)), isolate: false },
      },
      { extends: true, test: { name: "isolated", include: files.filter(replacesModules) } },
    ],
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    // The bundle is tested as Node loads it.
    server: { deps: { external: [/\/dist\/[^/]+\.js$/] } },
    // Most of the time is spent waiting for processes, so no core is held back.
    maxWorkers: "100%",
    reporters: ["default", "json"],
    // `ddd verify` holds the project's own model to this report.
    outputFile: { json: "reports/tests.json" },
    // End-to-end tests start real processes, and a busy CI machine must not fail them.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
