import { findProgram } from "../../host/files.js";
import { type Ecosystem, titlesBy } from "./ecosystem.js";

const nextestSettings = ".config/nextest.toml";

export const cargo: Ecosystem = {
  manifest: /^Cargo\.toml$/,
  // Any file may hold tests.
  testFile: /(?:^|\/)(?:src\/.*|tests\/[^/]*)\.rs$/,
  innerPackages: "run",
  tests({ files, has }) {
    const plain = { command: "cargo test --workspace", writes: ["/target/"] };
    if (!has(nextestSettings) && !findProgram(files, "cargo-nextest")) {
      return { ...plain, runner: "cargo test", advice: "cargo test writes none; cargo-nextest does" };
    }
    return {
      ...plain,
      runner: "cargo-nextest",
      report: {
        adapter: "junit",
        reportPath: "target/nextest/throughline/junit.xml",
        command: "cargo nextest run --workspace --no-fail-fast --profile throughline",
      },
      settings: { file: nextestSettings, lines: ["[profile.throughline.junit]", 'path = "junit.xml"'] },
    };
  },
  titles(source, path) {
    const [, file] = /(?:^|\/)(?:src\/(?!bin\/)(.*)|tests\/[^/]*)\.rs$/.exec(path) ?? [];
    const outer = file?.replace(/^(?:lib|main)$|\/mod$/, "").split("/") ?? [];
    // The usual shape: at most one inline module, with the tests directly in it.
    const [inner, another] = [...source.matchAll(/^\s*(?:pub )?mod (\w+) \{/gm)];
    if (another || path.includes("src/bin/")) return [];
    const modules = [...outer, inner?.[1]].filter(Boolean);
    return (inner ? testsInModule : testsInFile)(source, path).map((name) => [...modules, name].join("::"));
  },
};

const mayNotRun = /#\[ignore|#!?\[cfg\((?!test\))/;
const testsInFile = titlesBy(/^#\[test\]\s+fn (\w+)\(/gm, mayNotRun);
const testsInModule = titlesBy(/^(?: {4}|\t)#\[test\]\s+fn (\w+)\(/gm, mayNotRun);
