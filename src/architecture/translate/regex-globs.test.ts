import fc from "fast-check";
import { expect, test } from "vitest";
import { Glob } from "../../model/glob.js";
import { globsFor, Untranslatable } from "./regex-globs.js";

test.each([
  ["^src/cli/", ["src/cli"]],
  ["^src/(main|utl)", ["src/{main,utl}*"]],
  ["(^|/)tsconfig[.]json$", ["**/tsconfig.json"]],
  ["\\.spec\\.m?js$", ["**/*.spec.{m,}js"]],
  ["^src/[^/]+/.+", ["src/*/**"]],
])("%s is %j", (regex, globs) => {
  expect(globsFor(regex, "wider").globs).toEqual(globs);
});

test.each(["^(?!src)", "a{2}", "\\bsrc", "(a/)+", "(src", "src)"])("%s is refused", (regex) => {
  expect(() => globsFor(regex, "wider")).toThrow(Untranslatable);
});

test("globs select what the expression matches, and err only the way they lean", () => {
  const piece = fc.constantFrom("a", "b", "ab", "/", "a/", "(a|b)", "b?", ".*", "[^/]*", "[ab]+", "(?:a/|b)", "[^b]+");
  const regexes = fc
    .tuple(
      fc.constantFrom("", "^", "(^|/)"),
      fc.array(piece, { minLength: 1, maxLength: 4 }),
      fc.constantFrom("", "[.]ts$"),
    )
    .map(([start, pieces, end]) => start + pieces.join("") + end)
    .filter(
      (regex) =>
        !/^(?:\^|\(\^\|\/\))(?:b\?|\.\*|\[\^\/\]\*|\[\^b\]\+)*\/|\/(?:b\?|\.\*|\[\^\/\]\*|\[\^b\]\+)*\//.test(regex),
    );
  const paths = fc
    .array(fc.constantFrom("a", "b", "ab", "ba"), { minLength: 1, maxLength: 4 })
    .map((names) => `${names.join("/")}.ts`);
  fc.assert(
    fc.property(
      regexes,
      fc.array(paths, { minLength: 8 }),
      fc.constantFrom("wider", "narrower"),
      (regex, some, lean) => {
        const { globs, isExact } = globsFor(regex, lean);
        for (const path of some) {
          const [selected, matched] = [
            globs.some((glob) => Glob.of(glob, () => false).selects(path)),
            new RegExp(regex).test(path),
          ];
          if (isExact || matched === (lean === "wider"))
            expect(selected, `${regex} as ${globs} on ${path}`).toBe(matched);
        }
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
