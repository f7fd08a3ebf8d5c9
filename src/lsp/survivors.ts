import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { type Files, fileState, splitLines, writtenAt } from "../host/files.js";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, diagnosticsOf } from "../model/diagnostic.js";
import { parseJson } from "../model/json.js";
import { limits } from "../model/limits.js";
import type { Project } from "../project/project.js";
import { survivorsOf } from "../strength/index.js";

const survivor = z.object({
  location: z.object({
    file: z.string(),
    line: z.number(),
    column: z.number(),
    endLine: z.number(),
    endColumn: z.number(),
  }),
  mutator: z.string(),
  original: z.string(),
  replacement: z.string(),
  reason: z.enum(["survived", "not-reached", "unknown"]),
});
const requirement = z.object({
  testCaseIds: z.array(z.string()),
  strength: z.optional(z.object({ survivors: z.array(survivor) })),
});
const measured = z.object({ version: z.literal(1), requirements: z.record(z.string(), requirement) });

type ByFile = ReadonlyMap<string, ReturnType<typeof survivorsOf>>;

/** The mutants that survived, by whichever of `ddd strength` and `ddd verify` ran last. */
export class LatestSurvivors {
  private last?: { readonly state: string; readonly byFile: ByFile };

  /** `watch` is given the files that those commands write. */
  constructor(private readonly watch: (path: string) => void) {}

  /** Those of a source file whose code is still at its place, as the file is saved. */
  in(project: Project, path: string): Diagnostic[] {
    const { files, configuration } = project;
    const folder = join(configuration.model === undefined ? project.root : dirname(project.modelPath()), ".loom");
    const candidates = ["strength.json", "verification.json"].map((name) => join(folder, name));
    for (const each of candidates) this.watch(each);
    const [latest] = candidates.filter((each) => files.kind(each)).sort((a, b) => writtenAt(b) - writtenAt(a));
    try {
      const found = (latest && this.read(files, latest).get(project.fromRoot(path))) || [];
      const lines = found.length > 0 ? splitLines(files.readText(path, "source file")) : [];
      return found
        .filter(({ survivor: { location, original } }) =>
          lines[location.line - 1]?.startsWith(original.replace(/\n.*|…$/s, ""), location.column - 1),
        )
        .map((each) => diagnostic("surviving-mutant", each, { ...each.survivor.location, file: files.shown(path) }));
    } catch (error) {
      // What is damaged or gone has no survivors to show.
      diagnosticsOf(error);
      return [];
    }
  }

  private read(files: Files, path: string): ByFile {
    const state = `${path} ${fileState(path)}`;
    if (this.last?.state === state) return this.last.byFile;
    const document = parseJson(files.readText(path, "verification", limits.reportBytes), "verification", path);
    const survivors = survivorsOf(Object.entries(z.safeParse(measured, document).data?.requirements ?? {}));
    this.last = { state, byFile: groupBy(survivors, ({ survivor }) => survivor.location.file) };
    return this.last.byFile;
  }
}
