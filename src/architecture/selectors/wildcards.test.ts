import fc from "fast-check";
import { expect, test } from "vitest";
import { wildcardMatcher } from "./wildcards.js";

const textOf = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });

test("a wildcard matches what the equivalent regular expression does", () => {
  fc.assert(
    fc.property(textOf("a", "b", "*"), textOf("a", "b"), (pattern, text) => {
      expect(wildcardMatcher(pattern)(text)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`).test(text));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
