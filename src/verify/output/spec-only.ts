import type { Verification } from "../../model/verification.js";
import { oneLine } from "../../output/text.js";

/** A sentence for each passing obligation of these test cases that ties no code to its spec. */
export function specOnlyNotes({ testCases }: Verification, ids: readonly string[] = Object.keys(testCases)): string[] {
  return ids.flatMap((id) =>
    (testCases[id]?.backing ?? [])
      .flatMap(({ status, obligations = [] }) => (status === "pass" ? obligations : []))
      .filter(({ checked }) => checked === "spec")
      .map(({ pattern, target }) =>
        oneLine(`${id}: only the spec was checked for ${pattern} on ${target}, not the code.`),
      ),
  );
}
