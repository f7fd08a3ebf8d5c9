import type { Connector } from "./connector.js";
import { sourceExtensions } from "./typescript/file-kinds.js";

export interface Language {
  /** Names its folder in the cache. */
  readonly name: string;
  /** With their dots. */
  readonly extensions: readonly string[];
  /** The names of the files that say where its imports lead, which `--watch` must notice too. */
  readonly manifests: RegExp;
  /** Called only when the codebase has such files. */
  load(): Promise<{ readonly connector: Connector<unknown> }>;
}

export const languages: readonly Language[] = [
  {
    name: "typescript",
    extensions: sourceExtensions,
    manifests: /^(?:(?:[jt]sconfig.*|package|project|turbo)\.jsonc?|pnpm-workspace\.yaml)$/,
    load: () => import("./typescript/connector.js"),
  },
  { name: "rust", extensions: [".rs"], manifests: /^Cargo\.toml$/, load: () => import("./rust/connector.js") },
  {
    name: "python",
    extensions: [".py", ".pyi"],
    manifests: /^(?:pyproject\.toml|setup\.cfg|requirements.*\.txt)$/,
    load: () => import("./python/connector.js"),
  },
  { name: "go", extensions: [".go"], manifests: /^go\.(?:mod|work)$/, load: () => import("./go/connector.js") },
  {
    name: "java",
    extensions: [".java"],
    manifests: /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/,
    load: () => import("./java/connector.js"),
  },
];

export function languageOf(path: string): Language | undefined {
  const extension = extensionOf(path);
  return languages.find(({ extensions }) => extensions.includes(extension));
}

/**
 * The languages that programs are built of, and that have no connector. Styles, queries, templates, and scripts for
 * a shell or a build are not here: no rule about dependencies could mean them.
 */
const unreadLanguages: Readonly<Record<string, string>> = {
  Astro: "astro",
  C: "c",
  "C#": "cs",
  "C++": "cc cpp cxx",
  Clojure: "clj cljs cljc",
  CoffeeScript: "coffee",
  Crystal: "cr",
  Cython: "pyx",
  Dart: "dart",
  Elixir: "ex",
  Elm: "elm",
  Erlang: "erl",
  "F#": "fs",
  Fortran: "f90",
  Gleam: "gleam",
  Groovy: "groovy",
  Haskell: "hs",
  Julia: "jl",
  Kotlin: "kt",
  Nim: "nim",
  "Objective-C": "m mm",
  OCaml: "ml",
  Perl: "pm",
  PHP: "php",
  Ruby: "rb",
  Scala: "scala",
  Solidity: "sol",
  Swift: "swift",
  "Visual Basic": "vb",
  Zig: "zig",
};

const unreadByExtension: ReadonlyMap<string, string> = new Map(
  Object.entries(unreadLanguages).flatMap(([name, extensions]) => extensions.split(" ").map((it) => [`.${it}`, name])),
);

export function unreadLanguageOf(path: string): string | undefined {
  return unreadByExtension.get(extensionOf(path));
}

/** In any language, read or not. */
export function isSourceCode(path: string): boolean {
  return (languageOf(path) ?? unreadLanguageOf(path)) !== undefined;
}

function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf("."));
}
