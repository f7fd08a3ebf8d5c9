const MiB = 1024 * 1024;

/** Past one of these the answer is a quick refusal. Below them, cost grows in step with the input. */
export const limits = {
  fileBytes: 16 * MiB,
  /** A CSV, ReqIF or JSON file of requirements, and all that a `.reqifz` unpacks to. */
  sourceBytes: 128 * MiB,
  reportBytes: 128 * MiB,
  reportResults: 1_000_000,
  nesting: 100,
  commandSeconds: 600,
  mutationSeconds: 6 * 60 * 60,
  commandOutputBytes: MiB,
} as const;
