import { splitLines } from "../host/files.js";
import { isName, tokensOf, untilClosed, withoutComments } from "../model/code-text.js";
import type { Assertion, PlacedTest, SourceTest } from "../model/source-tests.js";
import { type Branch, type Side, textIn } from "./branch.js";
import type { Check } from "./checks.js";
import type { ChangedLines } from "./findings.js";
import { localRenames, mayBeVariable } from "./renamed-names.js";

export interface BackingTest extends Check {
  readonly test: PlacedTest;
  /** All the tests of its file. */
  readonly siblings: readonly SourceTest[];
}

/** An assertion that is new to its test. */
export interface Spare {
  readonly owner: BackingTest;
  readonly assertion: Assertion;
}

/**
 * What a test checked and checks no longer, with what it has instead. Nothing if it lost nothing.
 * `borrowed` are the assertions of its helpers in other files.
 */
export function compareAssertions(
  branch: Branch,
  was: BackingTest,
  is: BackingTest,
  spare: readonly Spare[] = [],
  borrowed: readonly Assertion[] = [],
): ChangedLines | undefined {
  const { renames, lineage } = branch;
  const unmatched = [...is.test.assertions];
  const take = (fits: (other: Assertion) => boolean): boolean => {
    const at = unmatched.findIndex(fits);
    return at >= 0 && unmatched.splice(at, 1).length > 0;
  };
  const isEqual = (old: Assertion, now: Assertion): boolean =>
    old.text === now.text && meaningOf(old) === meaningOf(now) && isNoMoreGuarded(old, now, Object.is);
  let lost = was.test.assertions.filter((each) => !take((other) => isEqual(each, other)));
  if (lost.length > 0) {
    const fileOf = (side: Side, { test }: BackingTest): string[] => tokensOf(linesOf(side, test).join("\n"));
    const inTest = localRenames(codeOf(branch.before, was.test), codeOf(branch.after, is.test));
    const inFile = localRenames(fileOf(branch.before, was), fileOf(branch.after, is));
    const isRenamed = (old: string, now: string): boolean => inTest(old, now) || inFile(old, now);
    const isSame = (old: string, now: string): boolean => renames.isSameCode(old, now, isRenamed);
    const backsTheSame = ({ requirements }: BackingTest): boolean =>
      was.requirements.every((id) => !lineage.successorOf(id) || requirements.some((it) => lineage.countsFor(it, id)));
    const isRewritten = (old: Assertion, now: Assertion): boolean =>
      isNoMoreGuarded(old, now, isSame) &&
      [now, ...loosenings(now)].some(
        (it) => isSame(meaningOf(old), meaningOf(it)) || isSame(meaningOf(old, it), meaningOf(it, old)),
      );
    const hasMoved = (old: Assertion): boolean =>
      borrowed.some((now) => isEqual(old, now)) ||
      spare.some(({ owner, assertion }) => owner !== is && isEqual(old, assertion) && backsTheSame(owner));
    lost = lost.filter((each) => !take((other) => isRewritten(each, other)) && !hasMoved(each));
  }
  // A call may be only a step of the test. Then it is free to change, but not to go.
  const count = ({ assertions }: PlacedTest, kind: Assertion["kind"]): number =>
    assertions.filter((each) => each.kind === kind).length;
  const countsCalls = count(was.test, "assertion") === 0 || count(is.test, "call") < count(was.test, "call");
  lost = lost.filter((each) => each.kind !== "call" || (countsCalls && !isStillCalled(branch, was, is, each)));

  const isHollowed = is.test.hollow !== undefined && was.test.hollow === undefined;
  if (lost.length === 0 && !isHollowed) return undefined;
  const gained = unmatched.filter(({ kind }) => kind !== "call" || lost.some((each) => each.kind === "call"));
  return {
    before: lost.map(lineOf),
    after: [...gained.map(lineOf), ...(isHollowed ? ["(it cannot fail)"] : [])],
  };
}

const looser = [
  [/\.(?:toBe|toStrictEqual)\(/, ".toEqual("],
  [/\.(?:toEqual|toStrictEqual)\(/, ".toMatchObject("],
  [/\bstrictEqual\(/, "equal("],
  [/\bdeepStrictEqual\(/, "deepEqual("],
] as const;

/** What holds whenever the assertion does, since only its comparison is less strict. */
function loosenings(assertion: Assertion): Assertion[] {
  const { text } = assertion;
  return looser.flatMap(([strict, loose]) =>
    strict.test(text) && !text.includes(".not.") ? { ...assertion, text: text.replace(strict, loose) } : [],
  );
}

function isNoMoreGuarded(was: Assertion, is: Assertion, isSame: (was: string, is: string) => boolean): boolean {
  return (is.guards ?? []).every((guard) => was.guards?.some((old) => isSame(old, guard)));
}

/** Those of an assertion's variables that hold what it expects: plain data, or whatever is named so. */
function expectedValues({ values = {} }: Assertion): [name: string, value: string][] {
  const isData = (value: string): boolean => /[\w"]/.test(value) && !tokensOf(value).some(isName);
  return Object.entries(values).filter(([name, value]) => /^(?:want|expected)/i.test(name) || isData(value));
}

/** With the expected values written out, and any variable that `other` does without. */
function meaningOf(assertion: Assertion, other?: Assertion): string {
  const unknownTo = (text: string, { values = {} }: Assertion): [string, string][] =>
    Object.entries(values).filter(
      ([name]) => !tokensOf(text).some((token, at, all) => token === name && mayBeVariable(all, at)),
    );
  const own = other ? unknownTo([other.text, ...unknownTo(assertion.text, other).flat()].join(" "), assertion) : [];
  const values = new Map([...expectedValues(assertion), ...own]);
  if (values.size === 0) return assertion.text;
  const written = tokensOf(assertion.text).map((token, at, all) => {
    const value = mayBeVariable(all, at) ? values.get(token) : undefined;
    const isBracketed = value?.startsWith("(") && untilClosed(value.slice(1)).length === value.length - 2;
    const standsAlone = /^[([,:][)\]},]$/.test(`${all[at - 1]}${all[at + 1]}`);
    return (isBracketed && standsAlone ? value?.slice(1, -1) : value) ?? token;
  });
  return written.join(" ");
}

function lineOf(assertion: Assertion): string {
  const notes = [...expectedValues(assertion).map((entry) => entry.join(" = ")), ...(assertion.guards ?? [])];
  return notes.length > 0 ? `${assertion.text} // ${notes.join(", ")}` : assertion.text;
}

const linesBySide = new WeakMap<Side, Map<string, string[]>>();

/** Of the test's whole file, without comments. */
export function linesOf(side: Side, { file }: Pick<PlacedTest, "file">): string[] {
  const { project } = side;
  const known = linesBySide.get(side) ?? new Map<string, string[]>();
  const lines = known.get(file) ?? splitLines(withoutComments(textIn(project, project.path(file), "test file"), file));
  linesBySide.set(side, known.set(file, lines));
  return lines;
}

export function codeOf(side: Side, test: PlacedTest): string[] {
  return tokensOf(
    linesOf(side, test)
      .slice(test.line - 1, test.endLine)
      .join("\n"),
  );
}

/** The test's own code and what lies outside every test of its file: hooks, helpers and fixtures. */
export function codeWithSetUp(side: Side, { test, siblings }: BackingTest): string[] {
  const lines = [...linesOf(side, test)];
  for (const { line, endLine } of siblings) lines.fill("", line - 1, endLine);
  return [...tokensOf(lines.join("\n")), ...codeOf(side, test)];
}

/** Whether the test makes the call as often in another form, or a hook or helper that is new to it does. */
function isStillCalled({ before, after }: Branch, was: BackingTest, is: BackingTest, { text }: Assertion): boolean {
  const callee = /([\p{L}\p{N}_$]+)\(/u.exec(text)?.[1];
  const count = (side: Side, test: BackingTest): number =>
    codeWithSetUp(side, test).filter((token, at, all) => token === callee && all[at + 1] === "(").length;
  return was.test.assertions.some(({ kind }) => kind === "assertion") && count(after, is) >= count(before, was);
}
