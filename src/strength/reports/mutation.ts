import { splitLines } from "../../host/files.js";
import type { Diagnostic } from "../../model/diagnostic.js";
import type { InputChange } from "../../model/fingerprint.js";
import type { Location } from "../../model/location.js";
import type { Survivor } from "../../model/verification.js";
import type { Project } from "../../project/project.js";
import type { NamedTest } from "../test-names.js";
import type { MutationDocument, WrittenMutant } from "./mutation-format.js";
import { SourcePaths } from "./source-paths.js";

/** A change to the code, and what each test made of it. Its file is from the project root. */
export interface Mutant extends Required<Location> {
  readonly mutator: string;
  readonly replacement: string;
  /** The lines of its file. */
  readonly source: readonly string[];
  readonly killedBy: readonly NamedTest[];
  /** They ran it, and passed. */
  readonly passedBy: readonly NamedTest[];
  /** They reach it, and may not have been run on it. */
  readonly unknownFor: readonly NamedTest[];
  /** For a test in none of the lists. */
  readonly otherwise: Survivor["reason"];
}

export interface MutationRun {
  readonly mutants: readonly Mutant[];
  readonly tests: readonly NamedTest[];
  /** Whether it says which tests run each mutant. Without that, only the mutants that a test killed are seen to be its. */
  readonly showsReach: boolean;
  /** The requirements that it was made for. Absent if it was made for none, and so speaks of all. */
  readonly requirements?: readonly string[];
  /** The files that are not as the report quotes them. */
  readonly changes: readonly InputChange[];
  readonly warnings: readonly Diagnostic[];
}

/** Places a report's mutants and tests in the project. Those that were ignored or do not compile are left out. */
export async function mutationRunOf(project: Project, path: string, document: MutationDocument): Promise<MutationRun> {
  const { files, testFiles, projectRoot, config, throughline } = document;
  const paths = await SourcePaths.of(project, path, throughline ? [project.root] : projectRoot ? [projectRoot] : []);
  // Our own run has no files when the tests reach no code.
  const isEmptyByRight = throughline && Object.keys(files).length === 0;
  // Stryker.NET lists the files that it was told to leave alone too, with a note in place of their source.
  const mutated = Object.entries(files).filter(([, { language }]) => language !== "none");
  const { matched, warnings } = isEmptyByRight ? { matched: [], warnings: [] } : paths.match(mutated);

  const changes: InputChange[] = [];
  const linesOf = (file: string, quoted: string | null | undefined): string[] => {
    const lines = splitLines(project.files.readText(project.path(file), "source file"));
    const [before, after] = [splitLines(quoted ?? ""), lines].map((each) =>
      each
        .join("\n")
        .replace(/^\uFEFF/, "")
        .trimEnd(),
    );
    if (before && before !== after) changes.push({ name: file, before, after });
    return lines;
  };

  const tests = new Map<string, NamedTest>();
  for (const [written, { source, tests: listed }] of Object.entries(testFiles ?? {})) {
    const file = paths.find(written);
    if (file !== undefined && source) linesOf(file, source);
    for (const { id, name } of listed) tests.set(id, { name, file, className: classOf(written) });
  }
  const testWith = (id: string): NamedTest => {
    const test = tests.get(id) ?? { name: id };
    tests.set(id, test);
    return test;
  };

  const mutants = matched.flatMap(([file, entry]) => {
    const source = linesOf(file, entry.source);
    return entry.mutants
      .filter(({ status }) => status !== "Ignored" && status !== "CompileError")
      .map((mutant): Mutant => {
        const { start, end } = mutant.location;
        return {
          file,
          line: start.line,
          column: start.column,
          endLine: end.line,
          endColumn: end.column,
          mutator: mutant.mutatorName,
          replacement: mutant.replacement ?? mutant.mutatorName,
          source,
          ...outcomeOf(mutant, testWith, config?.disableBail === true),
        };
      });
  });
  const showsReach = throughline !== undefined || !matched.some(([, entry]) => entry.mutants.some(hidesItsTests));
  return {
    mutants,
    tests: [...tests.values()],
    showsReach,
    requirements: throughline?.requirements,
    changes,
    warnings,
  };
}

/** Stryker4s makes up a test file's path from its class. A C# file is usually named after its own. */
function classOf(testFile: string): string | undefined {
  const [, scala, csharp] = /^(.*)\.scala$|([^\\/]*)\.cs$/.exec(testFile) ?? [];
  return scala?.replaceAll("/", ".") ?? csharp;
}

function hidesItsTests({ status, coveredBy, static: isStatic }: WrittenMutant): boolean {
  return (status === "Survived" || status === "Killed") && !isStatic && !coveredBy?.length;
}

type Outcome = Pick<Mutant, "killedBy" | "passedBy" | "unknownFor" | "otherwise">;

function outcomeOf(mutant: WrittenMutant, testWith: (id: string) => NamedTest, ranEveryTest: boolean): Outcome {
  const { status, testsCompleted } = mutant;
  const [killers, reaching] = [mutant.killedBy?.map(testWith) ?? [], mutant.coveredBy?.map(testWith) ?? []];
  const listsAllThatReach = reaching.length > 0 && !mutant.static;
  const outcome = (lists: Partial<Outcome>, unlisted: Outcome["otherwise"]): Outcome => ({
    killedBy: [],
    passedBy: [],
    unknownFor: [],
    ...lists,
    otherwise: listsAllThatReach ? "not-reached" : unlisted,
  });
  if (status === "NoCoverage") return outcome({}, "not-reached");
  if (status === "Timeout") return outcome({ killedBy: reaching }, "unknown");
  // A change that keeps a file from loading runs no test, and is reported to have survived.
  if (status === "Survived" && testsCompleted !== 0) return outcome({ passedBy: reaching }, "survived");
  if (status !== "Killed" || killers.length === 0) return outcome({ unknownFor: reaching }, "unknown");
  const ranToTheEnd = ranEveryTest || (listsAllThatReach && (testsCompleted ?? 0) >= reaching.length);
  return ranToTheEnd
    ? outcome({ killedBy: killers, passedBy: reaching }, "survived")
    : outcome({ killedBy: killers, unknownFor: reaching }, "unknown");
}
