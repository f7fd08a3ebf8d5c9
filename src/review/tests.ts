import { languageOf } from "../codebase/languages.js";
import { findSourceTests, testFilesAmong } from "../codebase/source-tests.js";
import { mayHoldTests } from "../model/code-text.js";
import { appendTo, groupBy } from "../model/collections.js";
import { diagnostic } from "../model/diagnostic.js";
import { implicitId } from "../model/requirements.js";
import { fitsTemplate, type PlacedTest, type TestFile } from "../model/source-tests.js";
import { quoted } from "../model/wording.js";
import { backingTests } from "../results/index.js";
import { placement } from "../results/join/places.js";
import {
  callsHelper,
  changedHelpers,
  changedSnapshots,
  newStandIns,
  testFileOfSnapshot,
  weakenedHelpers,
} from "./around-tests.js";
import { type BackingTest, compareAssertions, type Spare } from "./assertions.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { followChecks } from "./checks.js";
import type { Citations } from "./evidence.js";
import { differs, type Findings } from "./findings.js";
import { findHollowTests } from "./hollow-evidence.js";
import type { Citation } from "./lineage.js";
import { isNamedAsTest } from "./renames.js";
import { newlyLeftOut } from "./runner-settings.js";

/** Compares the tests that back a requirement: by name, by an id that they carry, or by a scenario that they prove. */
export async function compareTests(branch: Branch, findings: Findings, citations: Citations): Promise<void> {
  const { before, after, lineage } = branch;
  if (before.model.requirements.length + after.model.requirements.length === 0) return;
  // When an entry or an id changes, so may the part that an untouched test plays.
  const isRejoined =
    [...citations.lost].some(({ entry }) => entry.kind === "test" || entry.kind === "tagged") ||
    before.model.requirements.some(({ id }) => (lineage.successorOf(id)?.id ?? id) !== id);
  const helpers = await changedHelpers(branch, after);
  const weakened = weakenedHelpers(branch, await changedHelpers(branch, before), helpers);
  const leftOut = newlyLeftOut(branch);
  const edited = new Set(branch.changed.map(testFileOfSnapshot));
  // Whether a test that cannot fail stands alone is known only from all the others.
  const editedFiles = await testFilesOf(branch, after, [...edited]);
  const hasHollow = editedFiles.some(({ tests }) => tests.some(({ hollow, skipped }) => hollow && !skipped));
  const readsAll = isRejoined || hasHollow || weakened.length > 0 || leftOut !== undefined;
  const paths = [...new Set([...(readsAll ? branch.changes.listed : []), ...edited])];
  const filesBefore = await testFilesOf(branch, before, paths);
  const filesAfter = readsAll ? await testFilesOf(branch, after, paths) : editedFiles;
  const [was, is] = [backing(before, lineage.before, filesBefore), backing(after, lineage.after, filesAfter)];

  const pairs = followChecks(branch, findings, citations, { noun: "test", before: was, after: is });
  const former = new Map(pairs.map(([old, now]) => [now, old]));
  const spare = spareAssertions(is, former);
  findHollowTests(branch, findings, citations, is, former);
  const asserting = helpers.filter(({ test }) => test.assertions.length > 0);
  for (const [old, now] of pairs) {
    const about = { subject: old.name, location: now.location, requirements: old.requirements };
    const [had, has] = [old.test, now.test];
    const conditions = has.skippedIf.filter((text) => !had.skippedIf.some((it) => branch.renames.isSameCode(it, text)));
    if (had.skipped && has.skipped) continue;
    if (!had.skipped && (has.skipped || conditions.length > 0)) {
      const skips = has.skipped ? ["skipped"] : conditions.map((text) => `skipped if ${text}`);
      findings.weaken("test-skipped", { ...about, before: ["runs"], after: skips });
    }
    if (isNamedAsTest(had.file) && !isNamedAsTest(has.file)) {
      findings.weaken("test-skipped", {
        ...about,
        before: [had.file],
        after: [`${has.file}, which a runner may pass over`],
      });
    }
    const setting = had.file === has.file ? leftOut?.(has.file) : undefined;
    if (setting) findings.weaken("test-skipped", { ...about, before: ["runs"], after: [setting] });
    if (has.inverted && !had.inverted) {
      findings.weaken("test-inverted", {
        ...about,
        before: ["passes when its assertions hold"],
        after: ["passes when they fail"],
      });
    }
    if (had.file === has.file && !edited.has(after.project.path(has.file))) continue;
    const borrowed = asserting.filter((it) => callsHelper(after, now, it)).flatMap(({ test }) => test.assertions);
    const lines = compareAssertions(branch, old, now, spare, borrowed);
    if (lines) findings.weaken("test-changed", { ...about, ...lines });
    for (const around of [newStandIns(branch, old, now), changedSnapshots(branch, old, now)].filter(differs)) {
      findings.weaken("test-changed", { ...about, ...around });
    }
  }
  for (const { helper, lines } of weakened) {
    const requirements = is.flatMap((test) => (callsHelper(after, test, helper) ? test.requirements : []));
    if (requirements.length > 0)
      findings.weaken("test-changed", { subject: helper.name, location: helper.location, requirements, ...lines });
  }
  warnOfUnread(branch, findings, filesBefore, filesAfter, new Set(was.map(({ test }) => test.file)));
}

async function testFilesOf({ changes }: Branch, { project }: Side, among: readonly string[]): Promise<TestFile[]> {
  const present = (paths: readonly string[]): string[] =>
    paths
      .map((path) => [path, project.fromRoot(path)] as const)
      .flatMap(([path, file]) => (!file.startsWith("../") && project.files.kind(path) === "file" ? file : []));
  const configurations = changes.listed.filter((path) => path.endsWith("verification.config.json"));
  const paths = await testFilesAmong(present([...configurations, ...among.filter(languageOf)]));
  return findSourceTests(project, { paths });
}

function backing({ project, model }: Side, citations: readonly Citation[], files: readonly TestFile[]): BackingTest[] {
  const verified = new Map([
    ...model.requirements.map(({ id }) => [implicitId(id), [id]] as const),
    ...model.testCases.map(({ id, requirements }) => [id, requirements] as const),
  ]);
  const byTestCase = groupBy(citations, ({ testCase }) => testCase);
  const byNode = groupBy(citations, ({ entry }) =>
    "node" in entry && entry.node ? `spec:${entry.node.replace(/^spec:/, "")}` : undefined,
  );
  const found = new Map<
    string,
    { test: PlacedTest; requirements: readonly string[]; citations: readonly Citation[] }[]
  >();
  const note = (test: PlacedTest, requirements: readonly string[], citations: readonly Citation[]): void =>
    appendTo(found, `${test.file}:${test.line}:${test.column}`, { test, requirements, citations });

  for (const [id, tests] of backingTests(model, files)) {
    const own = byTestCase.get(id) ?? [];
    for (const test of tests) {
      const naming = own.filter(({ entry }) => entry.kind === "test" && isTitled(test, entry.name));
      const isInPlace = ({ entry }: Citation): boolean =>
        entry.kind !== "test" ||
        entry.file === undefined ||
        placement(entry.file, { files: [test.file], package: ".", report: "" }) !== "outside";
      if (naming.length > 0 && !naming.some(isInPlace)) continue;
      note(
        test,
        verified.get(id) ?? [],
        naming.length > 0 ? naming : own.filter(({ entry }) => entry.kind === "tagged"),
      );
    }
  }
  for (const test of files.flatMap(({ path, tests }) => tests.map((each) => ({ ...each, file: path })))) {
    const underNode = test.groups.flatMap((group) => byNode.get(group) ?? []);
    const titles = [test.name, ...test.groups];
    // An id in a title stands for a scenario's tag, which only the feature could tell.
    const proves = underNode.filter(
      ({ entry }) =>
        entry.kind !== "scenario" || titles.some((title) => isAlike(title, entry.name) || title.includes("@id:")),
    );
    if (proves.length > 0)
      note(
        test,
        proves.map(({ requirement }) => requirement),
        proves,
      );
  }
  const byPath = new Map(files.map(({ path, tests }) => [path, tests]));
  return [...found.values()].flatMap((parts) =>
    parts.slice(0, 1).map(({ test }) => ({
      test,
      siblings: byPath.get(test.file) ?? [],
      name: [...test.groups, test.name].map(quoted).join(" > "),
      location: { file: project.files.shown(project.path(test.file)), line: test.line, column: test.column },
      lines: test.assertions.map(({ text }) => text),
      requirements: [...new Set(parts.flatMap(({ requirements }) => requirements))],
      citations: parts.flatMap(({ citations }) => citations),
    })),
  );
}

function isTitled({ name, templated }: PlacedTest, title: string): boolean {
  return isAlike(name, title) || Boolean(templated && fitsTemplate(name, title));
}

/** Runners and bindings differ on case and punctuation. */
function isAlike(a: string, b: string): boolean {
  const letters = (text: string): string =>
    text
      .normalize()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "");
  return letters(a) === letters(b);
}

/** The assertions that are new to their test. One that left another test of the same requirement may be among them. */
function spareAssertions(tests: readonly BackingTest[], former: ReadonlyMap<BackingTest, BackingTest>): Spare[] {
  return tests
    .filter(({ test }) => !test.skipped && !test.inverted && test.skippedIf.length === 0)
    .flatMap((owner) => {
      const had = new Set(former.get(owner)?.lines);
      const fresh = owner.test.assertions.filter(({ text, guards }) => !had.has(text) && !guards);
      return fresh.map((assertion) => ({ owner, assertion }));
    });
}

/** A test that cannot be read must not look like one that is unchanged. */
function warnOfUnread(
  branch: Branch,
  findings: Findings,
  before: readonly TestFile[],
  after: readonly TestFile[],
  backing: ReadonlySet<string>,
): void {
  const { project, model } = branch.before;
  const warn = (file: string, cause: string): void =>
    void findings.warnings.push(
      diagnostic("unread-tests", { cause }, { file: project.files.shown(project.path(file)) }),
    );
  for (const { path, syntaxError } of after) {
    if (syntaxError && backing.has(path)) warn(path, `it has a syntax error in line ${syntaxError.line}`);
  }
  const read = new Set(before.map(({ path }) => path));
  const names = branch.lineage.before.flatMap(({ entry }) => (entry.kind === "test" ? entry.name : []));
  const ids = new Set([...model.requirements, ...model.testCases].map(({ id }) => id));
  for (const path of branch.changed) {
    const file = project.fromRoot(path);
    if (read.has(file) || !mayHoldTests(file) || languageOf(file) || !/\.[a-z]{1,5}$/.test(file)) continue;
    const text = textIn(project, path, "test file");
    const carried = Array.from(text.matchAll(/[@["']([\p{L}\p{N}_.-]+)/gu), ([, id = ""]) => id);
    if (carried.some((id) => ids.has(id)) || names.some((name) => text.includes(name)))
      warn(file, "no connector reads the tests of its language");
  }
}
