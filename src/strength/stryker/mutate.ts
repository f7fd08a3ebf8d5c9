import { posix } from "node:path";
import { removeOutput } from "../../host/scratch.js";
import { inputError } from "../../model/diagnostic.js";
import type { RequirementsModel } from "../../model/requirements.js";
import { stampSuffix, type TestResult } from "../../model/results.js";
import { abridged } from "../../model/wording.js";
import type { NamedCode } from "../../project/named-code.js";
import type { Project } from "../../project/project.js";
import { writeStamps } from "../../results/index.js";
import type { MutationDocument } from "../reports/mutation-format.js";
import { hashOfModel, storedRunPath, storedRuns } from "../stored-runs.js";
import { type Subject, spansByFile } from "../subjects.js";
import { joinNamedTests, type NamedTest, testsOf } from "../test-names.js";
import { reusable, withKillsRestored } from "./incremental.js";
import { Stryker } from "./process.js";

export interface MutateOptions {
  /** The requirements to measure, with their descendants. Default: all. */
  readonly ids?: readonly string[];
  /** Try every mutant again, whatever an earlier run found. */
  readonly force?: boolean;
  /** How many test runners Stryker starts. Default: as it is configured. */
  readonly concurrency?: number;
}

interface Question {
  readonly model: RequirementsModel;
  readonly subjects: readonly Subject[];
  /** Test results, which show how the tests are named. */
  readonly results: readonly TestResult[];
}

/** Sees to it that a stored run holds for these requirements. If one does already, nothing is started. */
export async function mutate(
  project: Project,
  { model, subjects, results }: Question,
  { ids, force, concurrency }: MutateOptions,
): Promise<void> {
  const stored = await storedRuns(project, model);
  const measured = new Set(stored.flatMap(({ document }) => document?.throughline?.requirements ?? []));
  if (!force && subjects.every(({ id }) => measured.has(id))) return;

  const requirements = subjects.map(({ id }) => id);
  const named = subjects.flatMap(({ code }) => code).filter(({ file }) => isMutable(file));
  const unnamed = subjects.filter(({ code }) => code.length === 0);
  if (named.length === 0 && unnamed.length === 0) {
    const cause = `${abridged(requirements)} names no JavaScript or TypeScript. For .NET or Scala, pass Stryker's report with --from-mutation`;
    throw inputError("nothing-to-mutate", { cause });
  }
  const stryker = new Stryker(project, concurrency);
  const inputs = await project.inputs.fingerprint();
  const reached = unnamed.length > 0 ? await reachedCode(project, stryker, { model, subjects: unnamed, results }) : [];
  const scope = spansByFile([...named, ...reached]);

  const [path, widest] = [storedRunPath(project, ids), storedRunPath(project)];
  const earlier = force
    ? undefined
    : (stored.find((run) => run.path === path) ?? stored.find((run) => run.path === widest));
  const found =
    scope.size === 0
      ? { files: {} }
      : await stryker.mutate(scope, earlier && (await reusable(project, earlier, scope)));
  if (!found) {
    const cause = `no test imports ${abridged([...scope.keys()], 3)}. A test that runs built code or another process cannot see a mutant`;
    throw inputError("nothing-to-mutate", { cause });
  }
  const document: MutationDocument = {
    ...withKillsRestored(found),
    projectRoot: undefined,
    throughline: { requirements, model: hashOfModel(model) },
  };
  project.files.write(path, JSON.stringify(document), { durable: false });
  await writeStamps(project, [path], inputs);
  // What is stale serves only as a start for the next run, and a forced run is not to be mixed with earlier ones.
  for (const run of stored.filter((run) => run.path !== path && (force || (!run.document && run.path !== widest)))) {
    for (const file of [run.path, run.path + stampSuffix]) removeOutput(project.files, file);
  }
}

function isMutable(file: string): boolean {
  return /\.(?:[cm]?[jt]sx?|vue|svelte)$/.test(file) && !/\.(?:d|test|spec)\.\w+$|(?:^|\/)__tests__\//.test(file);
}

/** The lines of the codebase that some requirements' tests run. */
async function reachedCode(
  project: Project,
  stryker: Stryker,
  { model, subjects, results }: Question,
): Promise<NamedCode[]> {
  const { index } = await project.codebase({ includeTests: false });
  const sources = index.files.map(({ path }) => ({ file: posix.join(project.fromRoot(index.root), path) }));
  const scope = spansByFile(sources.filter(({ file }) => isMutable(file)));
  const { tests = [], mutants = [] } = (scope.size > 0 && (await stryker.plan(scope))) || {};
  const ids = new Map<NamedTest, string>(
    tests.map(({ id, name, path }) => [{ name, file: path && project.fromRoot(path) }, id]),
  );
  const joined = await joinNamedTests(project, model, [...ids.keys()], results);
  const own = new Set(
    [
      ...testsOf(
        subjects.flatMap(({ testCases }) => testCases),
        joined,
      ),
    ].map((test) => ids.get(test)),
  );
  return mutants
    .filter(({ coveredBy }) => coveredBy.some((id) => own.has(id)))
    .map(({ path, lines }) => ({ file: project.fromRoot(path), lines: [lines] }));
}
