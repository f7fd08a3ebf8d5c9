import { groupBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import { implicitId, type RequirementsModel } from "../../model/requirements.js";
import type { TestResult } from "../../model/results.js";
import { nearestName } from "../../model/suggestion.js";
import { goSubtest } from "../formats/format.js";
import { comparable } from "./expected-tests.js";

const letter = String.raw`\p{L}\p{M}\p{N}_`;
const plainId = new RegExp(`^[${letter}]+(?:-[${letter}]+)*`, "u");
const notLetter = new RegExp(`[^${letter}\\s]`, "gu");
const closingSigns = new RegExp(`(?<=[${letter}])[^${letter}]+$`, "u");
const bracketed = /\[([^[\]]+)\]/g;

/** The ids that tests may carry: those of a model's test cases and requirements. */
export class Tags {
  private readonly testCases: ReadonlySet<string>;
  private readonly ids: ReadonlySet<string>;
  /** What the model's ids have besides letters and digits. */
  private readonly signs: ReadonlySet<string>;
  private readonly tagged: RegExp;
  private readonly mayBeId: RegExp;

  constructor({ testCases, requirements }: RequirementsModel) {
    this.testCases = new Set(testCases.map(({ id }) => id));
    this.ids = new Set([...this.testCases, ...requirements.map(({ id }) => id)]);
    this.signs = new Set([...this.ids].flatMap((id) => id.match(notLetter) ?? []));
    // A tag runs on over these, so that `@SYS.4.1` is never taken for `SYS.4`.
    const signs = [..."-./~", ...this.signs].map((sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`).join("");
    this.tagged = new RegExp(`(?<![${letter}])@([${letter}${signs}]+)`, "gu");
    this.mayBeId = new RegExp(`^[${letter}${signs}]+$`, "u");
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  /** The test case that a result backs by carrying this id. */
  testCaseOf(id: string): string | undefined {
    if (!this.has(id)) return undefined;
    return this.testCases.has(id) ? id : implicitId(id);
  }

  /** Every would-be id that a result carries: as `@TC-1` or `[TC-1]` in a title, as a tag, or as a property. */
  carriedBy({ name, suite, ancestors = [], tags = [], testCases = [] }: TestResult): Set<string> {
    const ids = new Set([...tags, ...testCases].map(comparable));
    for (const title of [name, suite ?? "", ...ancestors].filter((each) => /[@[]/.test(each)).map(comparable)) {
      const fromGo = goSubtest.test(title);
      for (const [, tag = ""] of (fromGo ? title.replaceAll("_@", " @") : title).matchAll(this.tagged))
        ids.add(fromGo ? this.idInSubtest(tag) : this.idIn(tag));
      // Runners number a parameterised test's rows as `[1]`.
      for (const [, id = ""] of title.matchAll(bracketed))
        if (/[\p{L}_]/u.test(id) && (this.has(id) || this.mayBeId.test(id))) ids.add(id);
    }
    return ids;
  }

  /** A tag without the punctuation after it. */
  private idIn(tag: string): string {
    const bare = tag.replace(closingSigns, "");
    for (let end = Math.min(tag.length, bare.length + limits.nesting); end >= bare.length; end--)
      if (this.has(tag.slice(0, end))) return tag.slice(0, end);
    // `@TC-1/visa` is a row of TC-1, unless it could be a longer id that is misspelt or gone.
    const head = plainId.exec(tag)?.[0] ?? "";
    const rest = tag.slice(head.length);
    const couldGoOn = /^[.~]\d/.test(rest) || (this.signs.has(rest.charAt(0)) && !rest.startsWith("-"));
    return this.testCases.has(head) && !couldGoOn ? head : bare;
  }

  /** `TC-1` of `TC-1_caps_at_ten`. An id may have underscores of its own, so the longest that is known wins. */
  private idInSubtest(tag: string): string {
    const words = tag.split("_", limits.nesting);
    const starts = words.map((_, last) => this.idIn(words.slice(0, last + 1).join("_")));
    return starts.findLast((id) => this.has(id)) ?? starts.find((start) => /\d/.test(start)) ?? tag;
  }

  /** Warns of each carried id that names nothing, if it looks like one of the model's and so was meant to. */
  warnings(strays: ReadonlyMap<string, TestResult>): Diagnostic[] {
    if (strays.size === 0) return [];
    const shapes = new Set([...this.ids].map(shapeOf));
    // spec-kit's `FR-001` is `001-albums/FR-001` to the model.
    const byEnd = groupBy(this.ids, (id) => id.slice(id.lastIndexOf("/") + 1));
    const inFull = (tag: string): readonly string[] => (/\d/.test(tag) && byEnd.get(tag)) || [];
    const suggest = (tag: string): string | undefined => inFull(tag)[0] ?? nearestName(tag, this.ids);
    return [...strays]
      .filter(([tag, result]) => shapes.has(shapeOf(tag)) || inFull(tag).length > 0 || result.testCases?.includes(tag))
      .slice(0, mostWarnings)
      .map(([tag, { name, location }]) =>
        diagnostic("unknown-test-case-tag", { tag, test: name, suggestion: suggest(tag) }, location),
      );
  }
}

const mostWarnings = 20;

/** `TC-010` and `tc-7` have one shape. So do `T1` and `T22`, `SYS.4` and `SYS.4.1`, and `auth/a` and `auth/b`. */
function shapeOf(id: string): string {
  return id
    .toLowerCase()
    .replace(/([-./~]).*/, "$1")
    .replace(/\d+/g, "0");
}
