/** A test as its source shows it, in any language. A report says how a test came out; this says what it checks. */
export interface SourceTest {
  readonly name: string;
  /** Every enclosing group, outermost first. */
  readonly groups: readonly string[];
  /** As the runner's reports give it: `com.shop.OrderTest`. */
  readonly className?: string;
  /** What some reports give in place of `name`: JUnit 5's `@DisplayName`. */
  readonly displayName?: string;
  /** What such a report calls each of its runs, if it has several, as a templated title. */
  readonly rowName?: string;
  /** The name or a group is filled in when the test runs: `adds %i`, `pays by $card`, `opens ${page}`. */
  readonly templated?: boolean;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** Its own and its groups', without a leading `@`. Ids in titles stay in the titles. */
  readonly tags: readonly string[];
  /** It never runs: it or a group is skipped or still to do, or another test in the file is marked `only`. */
  readonly skipped: boolean;
  /** The conditions under which it does not run, as normalised text. */
  readonly skippedIf: readonly string[];
  /** It passes when its body fails. */
  readonly inverted: boolean;
  /** In the order written, with those of the helpers in the same file that it calls. */
  readonly assertions: readonly Assertion[];
  /** Why it cannot fail. Absent whenever that is in doubt. */
  readonly hollow?: Hollowness;
}

export interface Assertion {
  /**
   * `row` is one row of a table that drives the test. `call` is a call made for its effect, to code that is not in
   * the file: it could hold an assertion, or be only a step of the test.
   */
  readonly kind: "assertion" | "row" | "call";
  /** The same whatever the formatting, quotes and comments, and without the message that explains a failure. */
  readonly text: string;
  /** What the variables and constants in the text were given in this file, as text of the same sort. */
  readonly values?: Readonly<Record<string, string>>;
  readonly line: number;
  /** What may keep it from failing the test: `if (ready)`, `its failure is caught`. Absent if nothing does. */
  readonly guards?: readonly string[];
}

export type Hollowness = "empty" | "no-assertion" | "only-literals";

/** As much of a test as tells which rows of a report are its own, and which ids they carry. */
export type TestMethod = Pick<SourceTest, "name" | "displayName" | "rowName" | "tags" | "skipped">;

/** A class that may inherit tests and ids from another file, or hand them down to one. */
export interface TestClass {
  readonly className: string;
  /** By the names that they may have in full, as far as the imports tell. */
  readonly bases: readonly string[];
  /** What every test that it runs carries. */
  readonly tags: readonly string[];
  /** Those of the tags that a subclass has too. */
  readonly handedDown: readonly string[];
  /** Each with its own tags alone. */
  readonly methods: readonly TestMethod[];
}

/** What a connector makes of one file. */
export interface TestsInSource {
  readonly tests: readonly SourceTest[];
  /** The other functions that tests in other files could call, each read as if it were a test. */
  readonly helpers?: readonly SourceTest[];
  readonly classes?: readonly TestClass[];
  /** The file did not parse, so tests may be missing or cut short. */
  readonly syntaxError?: { readonly line: number; readonly column: number; readonly detail: string };
}

export interface TestFile extends TestsInSource {
  /** Relative to the project root, with `/`. */
  readonly path: string;
}

export interface PlacedTest extends SourceTest {
  /** Relative to the project root, with `/`. */
  readonly file: string;
}

const placeholder = /%[sdifjoOpc#$]|\$\{(?:[^{}]|\{[^{}]*\})*\}|\$[\w.]+/;

/** The text of a templated title that stands before, between and after its placeholders. */
export function fixedParts(title: string): string[] {
  return title.split(placeholder);
}

/** Whether a templated title can come out as this one. */
export function fitsTemplate(template: string, title: string): boolean {
  const [first = "", ...rest] = fixedParts(template);
  const last = rest.pop();
  if (last === undefined) return title === first;
  let from = first.length;
  for (const part of rest) {
    const at = title.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return title.startsWith(first) && title.slice(from).endsWith(last);
}
