import type { CacheEntry } from "../host/cache.js";
import type { Disk } from "../host/disk.js";
import type { Files } from "../host/files.js";
import type { CodeIndex } from "../model/code-index.js";
import type { TestsInSource } from "../model/source-tests.js";

/**
 * One programming language, in two steps: each file is summarised by itself, and the summaries are linked.
 * Finding files, caching summaries, parsing on all cores and remembering answers are done for it.
 */
export interface Connector<Summary> {
  /** Whether the path alone marks a file as a test. Such files are left out unless tests are asked for. */
  isTest?(path: string): boolean;
  /** Whether the file is not the project's own source, such as a vendored library or the output of a build. */
  isForeign?(path: string, tree: SourceTree): boolean;
  /** Loads the parser. It is called in each thread that parses. */
  summariser(): Summarise<Summary> | Promise<Summarise<Summary>>;
  /** Resolves the names in the summaries. It may ask for them all at once, or for each when a rule needs it. */
  link(sources: Sources<Summary>): LanguageIndex | Promise<LanguageIndex>;
  /** Without it, nothing is known of what the language's tests check. */
  readonly tests?: TestReader;
}

/** Finds tests in source, one file at a time. */
export interface TestReader {
  /** By the path from the project root alone. When in doubt, yes. */
  mayHoldTests(path: string): boolean;
  /**
   * Loads the parser when it is first called. The answer is JSON, cached by the path from the project root and the
   * text. That may be the text of an earlier commit, so the answer may rest on nothing else.
   */
  read(source: Pick<SourceText, "path" | "text">): TestsInSource | Promise<TestsInSource>;
}

/** What one file declares and names, as JSON. It is cached by the file's content, so it may rest on nothing else. */
export type Summarise<Summary> = (source: SourceText) => Summary;

export interface SourceText {
  /** Relative to the codebase root, with `/`. */
  readonly path: string;
  /** Its lines end in `\n`, however it was saved. */
  readonly text: string;
  readonly includeTests: boolean;
}

/** The files of a codebase, of every kind, that are neither ignored nor excluded. */
export interface SourceTree {
  /** Absolute, with `/` and without symbolic links. */
  readonly root: string;
  /** Relative to the root, sorted. A file that links also lead to is listed once. */
  readonly paths: readonly string[];
  /** The links that lead out of the root: from the real path of each target to the path that it is listed under. */
  readonly mounts: ReadonlyMap<string, string>;
}

export interface Sources<Summary> {
  readonly tree: SourceTree;
  /** The tree's files in this language, sorted. */
  readonly paths: readonly string[];
  readonly includeTests: boolean;
  /** Of any file, by its path from the codebase root, which it may leave. */
  readonly summaries: {
    of(path: string): Summary;
    bytes(path: string): Buffer;
    digestOf(path: string): string;
  };
  readonly files: Files;
  readonly disk: Disk;
  /** An entry of the language's own, for what else is costly to work out. Nothing if the cache is turned off. */
  cacheEntry<Value>(name: string, key: unknown): CacheEntry<Value> | undefined;
}

/**
 * The language's share of the index. `files` holds those that rules should see.
 * By default `reachOf` is worked out from `usesIn`, and no member is seen through a value.
 * Without `importsIn` or `dependenciesOf`, a rule that needs one says that it cannot examine the language's files.
 * Without `constantIn`, an argument that is to be read from one of them is an error that says so.
 */
export interface LanguageIndex
  extends Pick<CodeIndex, "files" | "usesIn" | "symbolsIn" | "blindSpotsIn">,
    Partial<Pick<CodeIndex, "reachOf" | "memberUsesIn" | "importsIn" | "dependenciesOf" | "constantIn">> {
  /** Writes its own cache entries, when the questions are over. */
  save?(): void;
}
