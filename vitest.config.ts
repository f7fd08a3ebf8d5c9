import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const files = globSync(["src/**/*.test.ts", "test/**/*.test.ts"], {
  cwd: import.meta.dirname,
  ignore: [
    "test/browser/**",
    "test/extension/packaged/**",
    "test/package/from-git/**",
    "test/strength/stryker/**",
    "test/fixtures/**",
  ],
});

const replacesModules = (file: string): boolean =>
  /\bvi\.(mock|doMock|resetModules)\(/.test(readFileSync(new URL(file, import.meta.url), "utf8"));

/**
 * Loading the parsers and the compiler takes longer than most files' tests, so files share a process.
 * A module can be replaced only before it is loaded, so a file that does that is isolated.
 */
const project = (name: string, isolate: boolean): TestProjectInlineConfiguration => ({
  test: {
    name,
    isolate,
    include: files.filter((file) => replacesModules(file) === isolate),
    restoreMocks: true,
    unstubEnvs: true,
    unstubGlobals: true,
    experimental: { fsModuleCache: true },
    // The bundle is tested as Node loads it.
    server: { deps: { external: [/\/dist\/[^/]+\.js$/] } },
    // End-to-end tests start real processes, and a busy CI machine must not fail them.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});

export default defineConfig({
  test: {
    projects: [project("shared", false), project("isolated", true)],
    // Much of the time is spent waiting for processes, so no core is held back.
    maxWorkers: "100%",
    reporters: ["default", "json"],
    // `ddd verify` holds the project's own model to this report.
    outputFile: { json: "reports/tests.json" },
  },
});
