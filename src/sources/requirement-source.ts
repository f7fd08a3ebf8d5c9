import type { Files } from "../host/files.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { Requirement } from "../model/requirements.js";

/** One format that requirements live in, which a model reads in place with `import <kind> "path or glob"`. */
export interface RequirementSource {
  /** The word after `import`. */
  readonly kind: string;
  /** Globs for the files to read when the import names a folder. */
  readonly filesInFolder: readonly string[];
  /** What counts as a requirement, for the error when there is none. */
  readonly expected: string;
  /** Gets all the files of one import, as absolute paths. Throws an `InputError` for one that it cannot use. */
  read(paths: readonly string[], files: Files): Promise<SourceContent>;
}

export interface SourceContent {
  /**
   * Each with the place that it came from. The language links `parent`, and reports duplicate ids, dangling parents and
   * cycles there, so a source need not.
   */
  readonly requirements: readonly Requirement[];
  /** A diagnostic for each item that looks like a requirement and was not taken as one. */
  readonly passedOver: readonly Diagnostic[];
}
