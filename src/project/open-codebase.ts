import { type Codebase, readCodebase } from "../codebase/codebase.js";
import type { Project } from "../host/project.js";

export type { Codebase };

export interface CodebaseOptions {
  /** The folder of source code. Default: the configured one, else `src`. */
  readonly codebase?: string;
  /** Default: false. */
  readonly includeTests?: boolean;
  /** Whether to read and write the cache in `.loom/`. Default: true. */
  readonly cache?: boolean;
}

/** Lists the source files. Each is parsed only when the index is asked something that needs it. */
export function openCodebase(project: Project, options: CodebaseOptions = {}): Promise<Codebase> {
  const { codebase, includeTests = false, cache = true } = options;
  return readCodebase(project, { folder: project.codebasePath(codebase), includeTests, cache });
}
