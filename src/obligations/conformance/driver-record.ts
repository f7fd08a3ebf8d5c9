import * as z from "zod/mini";
import { hashContent, hashText } from "../../host/hashes.js";
import { fingerprintSchema, type RecordKind, RecordStore, writeRecord } from "../../host/records.js";
import { changesBetween, type Fingerprint, fingerprintOf, type InputChange } from "../../model/fingerprint.js";
import type { PatternApplication } from "../../model/intent.js";
import type { DriverVerdict } from "../../model/obligations.js";
import type { Project } from "../../project/project.js";
import { formulaOf } from "../module-writer.js";
import type { Obligation } from "../obligation.js";
import { literal } from "../tla/tokens.js";

const names = z.readonly(z.array(z.string()));
const state = z.record(z.string(), z.string());

const verdict = z.object({
  status: z.enum(["pass", "fail", "error", "skipped"]),
  detail: z.string(),
  run: z.optional(z.readonly(z.array(z.object({ action: z.optional(z.string()), state })))),
  mismatch: z.optional(
    z.object({
      observed: state,
      allowed: z.readonly(z.array(z.object({ action: z.string(), state, differs: names }))),
    }),
  ),
  coverage: z.optional(
    z.object({
      taken: z.number(),
      total: z.optional(z.number()),
      steps: z.number(),
      seed: z.optional(z.number()),
      untaken: names,
      unobserved: names,
    }),
  ),
}) satisfies z.ZodMiniType<DriverVerdict>;

/** Where the code of a run was, from the project root. */
const code = z.object({ folders: names, loaded: names, globs: names });
type Code = z.output<typeof code>;

const schema = z.object({ version: z.number(), obligation: z.string(), verdict, code, inputs: fingerprintSchema });

const kind: RecordKind<z.output<typeof schema>> = {
  what: "driver result",
  version: 1,
  schema,
  folder: ".verification/drivers",
  idField: "obligation",
};

/** They stand for the installed packages. */
const lockFiles = /^(?:package-lock\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?|Cargo\.lock)$/;

/** The last result of one obligation's driver, with the fingerprint of what it rests on. */
export class DriverRecord {
  private readonly store: RecordStore<z.output<typeof schema>>;
  private readonly id: string;

  constructor(
    private readonly project: Project,
    private readonly obligation: Obligation,
    private readonly application: PatternApplication,
    /** Traces are no code, wherever they lie. */
    private readonly traces: readonly string[],
  ) {
    this.store = new RecordStore(project, kind);
    this.id = obligation.spec.root.name;
  }

  async read(): Promise<{ verdict: DriverVerdict; changes: InputChange[] } | undefined> {
    const record = this.store.find(this.id)?.record;
    return (
      record && { verdict: record.verdict, changes: changesBetween(record.inputs, await this.fingerprint(record.code)) }
    );
  }

  /** A file that is edited during the run counts as it was before, since the run may not have seen the edit. */
  async write(
    folders: readonly string[],
    run: () => Promise<{ verdict: DriverVerdict } & Omit<Code, "folders">>,
  ): Promise<DriverVerdict> {
    const { project, id } = this;
    const path = this.store.find(id)?.path ?? this.store.newPaths()(id);
    const before = await this.fingerprint({ folders, loaded: [], globs: [] });
    const { verdict, loaded, globs } = await run();
    const code = { folders, loaded, globs };
    const inputs = fingerprintOf(Object.entries({ ...(await this.fingerprint(code)), ...before }));
    writeRecord(project.files, path, kind, { version: kind.version, obligation: id, verdict, code, inputs });
    return verdict;
  }

  private async fingerprint({ folders, loaded, globs }: Code): Promise<Fingerprint> {
    const { project, obligation, application } = this;
    const { files } = project;
    const traces = new Set(this.traces.map((path) => project.fromRoot(path)));
    const isCode = (path: string): boolean =>
      (folders.some((folder) => folder === "." || path.startsWith(`${folder.normalize()}/`)) || lockFiles.test(path)) &&
      !traces.has(path);
    const listed = Object.entries(await project.inputs.fingerprint()).filter(([path]) => isCode(path));
    const driver = project.path(application.driver?.path ?? "");
    const named = [driver, ...loaded.map((path) => project.path(path)), ...files.glob(globs, project.root)]
      .filter((path) => files.kind(path) === "file")
      .map((path) => [project.fromRoot(path).normalize(), hashContent(files, path, "input").hash] as const);
    const [, ...modules] = obligation.spec.modules.values();
    return fingerprintOf(
      new Map([
        ...modules.map(({ file, text }) => [project.fromRoot(file).normalize(), hashText(text)] as const),
        ...listed,
        ...named,
        ["the name of the driver", project.fromRoot(driver)],
        ...[...application.arguments].map(([name, value]) => [`the parameter ${name}`, literal(value)] as const),
        ...application.bindings.map((binding) => [`${binding.name} in with`, formulaOf(binding).meaning] as const),
      ]),
    );
  }
}
