export interface Touched {
  readonly id: string;
  readonly reasons: readonly string[];
  /** The shortest way to changed code: what the model names, then each thing that it uses, as `file#Symbol.member`. */
  readonly chain?: readonly string[];
}

/** What a set of changes bears on. Paths are relative to the project root. */
export interface Impact {
  readonly files: readonly string[];
  /** The declarations that changed, as `file#Symbol.member`, in the files that named code rests on. */
  readonly symbols: readonly string[];
  readonly requirements: readonly Touched[];
  readonly testCases: readonly Touched[];
  readonly concerns: readonly Touched[];
  /** By the id of their requirement. */
  readonly proofs: readonly Touched[];
}
