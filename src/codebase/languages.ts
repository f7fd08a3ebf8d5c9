import type { Connector } from "./connector.js";
import { sourceExtensions } from "./typescript/file-kinds.js";

export interface Language {
  /** Names its folder in the cache. */
  readonly name: string;
  /** With their dots. */
  readonly extensions: readonly string[];
  /** Called only when the codebase has such files. */
  load(): Promise<{ readonly connector: Connector<unknown> }>;
}

export const languages: readonly Language[] = [
  { name: "typescript", extensions: sourceExtensions, load: () => import("./typescript/connector.js") },
  { name: "rust", extensions: [".rs"], load: () => import("./rust/connector.js") },
  { name: "python", extensions: [".py", ".pyi"], load: () => import("./python/connector.js") },
  { name: "go", extensions: [".go"], load: () => import("./go/connector.js") },
  { name: "java", extensions: [".java"], load: () => import("./java/connector.js") },
];

export function languageOf(path: string): Language | undefined {
  const extension = path.slice(path.lastIndexOf("."));
  return languages.find(({ extensions }) => extensions.includes(extension));
}
