import { type Ecosystem, titlesBy } from "./ecosystem.js";

export const go: Ecosystem = {
  manifest: /^go\.mod$/,
  testFile: /^(?!(?:.*\/)?(?:vendor\/|testdata\/|[_.])).*_test\.go$/,
  innerPackages: "skipped",
  tests: ({ testFiles }) => ({
    runner: "go test",
    report: { adapter: "go", reportPath: ".loom/go.json", command: "go test -json ./... > .loom/go.json" },
    command: "go test ./...",
    testFiles: testFiles.filter((path) => !/_(?:windows|darwin|linux|\w*bsd|a[mr][dm]64|js|wasm)_test\.go$/.test(path)),
  }),
  titles: titlesBy(
    /^func (Test[^a-z(]\w*)\(\w+ \*testing\.T\)/gm,
    /^\/\/ ?(?:go:|\+)build|\.Skip(?:f|Now)?\(|^\/\*(?!\s*Copyright)/m,
  ),
};
