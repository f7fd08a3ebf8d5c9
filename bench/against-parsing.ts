import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { type Cost, cli, type Job, scratchProject, sideBySide, target } from "./measure.js";

const fewestLines = 50_000;

/** Both rules resolve every name of every file, and the wildcard also gathers every symbol. */
const intent = `concern Everything {
    constraint all_code {
        "**" must_not depend_on package "never-used"
        "**" must_not reference optional *NeverDeclared
    }
}`;

/** The same grammar and runtime, and nothing done with the trees. */
function parseOnly(grammar: string, extension: string): string {
  return `
const { readdirSync, readFileSync } = require("node:fs");
const { Language, Parser } = require(${JSON.stringify(resolve("node_modules/web-tree-sitter/web-tree-sitter.cjs"))});
Parser.init().then(async () => {
  const parser = new Parser().setLanguage(await Language.load(${JSON.stringify(resolve(`dist/tree-sitter-${grammar}.wasm`))}));
  for (const path of readdirSync("src", { recursive: true })) {
    if (path.endsWith("${extension}")) parser.parse(readFileSync("src/" + path, "utf8")).delete();
  }
});`;
}

export interface Corpus {
  /** As people call it. */
  readonly language: string;
  readonly extension: string;
  /** From each place in the project, whose codebase is `src`, to the file or folder that is copied there. */
  readonly parts: Readonly<Record<string, string>>;
  /** What a check would pass over, and so the parser must not be given. */
  readonly leftOut?: RegExp;
  /** The most that a cached check may take of a cold one. */
  readonly cachedShare?: number;
}

/** Holds a cold check of the corpus to twice the time of only parsing it. Returns the project, and what was measured. */
export function againstParsing(corpus: Corpus): { cwd: string; cold: Cost; cached: Cost } {
  const { language, extension, parts, leftOut, cachedShare } = corpus;
  const cwd = scratchProject({
    "intent/everything.intent": intent,
    "parse-only.cjs": parseOnly(language.toLowerCase(), extension),
  });
  for (const [to, from] of Object.entries(parts)) {
    const isCode = (path: string): boolean =>
      statSync(path, { throwIfNoEntry: false })?.isDirectory() ||
      path.endsWith(extension) ||
      basename(path) === "go.mod";
    const filter = (path: string): boolean => path === from || (!leftOut?.test(relative(from, path)) && isCode(path));
    cpSync(from, join(cwd, to), { recursive: true, dereference: true, filter });
  }
  const lines = readdirSync(join(cwd, "src"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(extension))
    .reduce((sum, path) => sum + readFileSync(join(cwd, "src", path), "utf8").split("\n").length, 0);
  if (lines < fewestLines)
    throw new Error(`The corpus has ${lines} lines, and the target is for ${fewestLines} or more.`);

  const check: Job = { command: cli("intent", "check"), cwd };
  const [parsing, cold, cached] = sideBySide([
    { command: [process.execPath, "parse-only.cjs"], cwd },
    { ...check, prepare: () => rmSync(join(cwd, ".loom"), { recursive: true, force: true }) },
    check,
  ]);
  target(
    `cold check of ${language}, to parsing alone`,
    cold.seconds / parsing.seconds,
    2,
    `${lines} lines: ${cold.seconds.toFixed(2)} s and ${cold.mebibytes.toFixed(0)} MiB against ${parsing.seconds.toFixed(2)} s; ${cached.seconds.toFixed(2)} s from the cache`,
  );
  if (cachedShare !== undefined)
    target(
      `cached check of ${language}, to a cold one`,
      cached.seconds / cold.seconds,
      cachedShare,
      `${cached.seconds.toFixed(2)} s`,
    );
  return { cwd, cold, cached };
}
