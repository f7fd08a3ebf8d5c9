import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod/mini";
import { type Files, relativePath } from "../host/files.js";
import { hashText } from "../host/hashes.js";
import { type RecordFormat, readRecord, writeRecord } from "../host/records.js";
import { removeOutput } from "../host/scratch.js";
import { diagnostic, inputError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import { compareText } from "../model/location.js";
import type { CompiledObligation, EngineOptions } from "../model/obligations.js";
import { counted } from "../model/wording.js";
import { openProject, type Project, type ProjectOptions } from "../project/project.js";
import { type Compiled, compileConcerns, uncompiled } from "./compile.js";
import { decideCompiled } from "./decide.js";
import type { ObligationsReport } from "./gate.js";
import { handConfigurationText, type Obligation } from "./obligation.js";
import { readSource, readSpec } from "./tla/spec.js";
import { SpecProblem } from "./tla/syntax.js";

const manifestName = "obligations.json";
const defaultFolder = ".loom/obligations";

const name = z.string().check(z.regex(/^\w+$/));
/** A file of the folder, or of a folder directly in it. Nothing outside is ever read or removed on a manifest's word. */
const ownFile = z.string().check(z.regex(/^(\w+\/)?\w+\.(tla|cfg)$/));

const plan = z.object({
  init: name,
  next: name,
  constants: z.readonly(
    z.array(z.object({ name, by: z.enum(["=", "<-"]), value: z.string().check(z.regex(/^(\w+|\{\w+(, \w+)*\})$/)) })),
  ),
  checks: z.readonly(
    z.array(
      z.object({
        property: z.string(),
        kind: z.enum(["invariant", "step", "reachable"]),
        operator: name,
        always: z.optional(name),
      }),
    ),
  ),
  length: z.number(),
});

const entry = z.object({
  concern: z.string(),
  pattern: z.string(),
  target: z.string(),
  refines: z.string(),
  location: z.object({ file: z.string(), line: z.number(), column: z.number() }),
  compiled: z.union([
    z.object({
      module: ownFile,
      hash: z.string(),
      plan,
      sources: z.array(z.object({ file: z.string(), hash: z.string() })),
    }),
    z.object({ problem: z.string() }),
  ]),
});

const schema = z.object({
  version: z.number(),
  /** The project root, from the folder. The paths of sources start there. */
  root: z.string(),
  written: z.array(ownFile),
  obligations: z.array(entry),
});

type ManifestEntry = z.output<typeof entry>;

const manifestFormat: RecordFormat<z.output<typeof schema>> = { what: "list of obligations", version: 1, schema };

export interface CompileObligationsOptions extends ProjectOptions {
  /** A folder of `.intent` files, or one file. Default: the configured one, else `intent`. */
  readonly path?: string;
  /** The folder to write. Default: `.loom/obligations`. */
  readonly output?: string;
}

export interface CompileReport extends Gated {
  readonly output: string;
  readonly obligations: readonly CompiledObligation[];
}

/** Writes a TLA+ module and its `.cfg` for every `apply … refines`. */
export async function compileObligations(options: CompileObligationsOptions = {}): Promise<CompileReport> {
  const project = await openProject(options, options.path);
  const { files } = project;
  const { intent, warnings } = await project.concerns(options.path);
  const folder = files.absolute(options.output ?? project.path(defaultFolder));
  const obligations = writeFolder(project, folder, await compileConcerns(project, intent.concerns)).map(
    ({ compiled, location, ...names }): CompiledObligation => ({
      ...names,
      location: { ...location, file: files.shown(project.path(location.file)) },
      ...("module" in compiled ? { module: files.shown(join(folder, compiled.module)) } : compiled),
    }),
  );
  const unrefined = intent.concerns
    .flatMap(({ applications }) => applications.filter(({ refines }) => !refines))
    .map(({ pattern, target, location }) =>
      diagnostic("nothing-to-compile", { pattern: pattern.name, target }, location),
    );
  const failed = obligations.filter(({ problem }) => problem !== undefined).length;
  return {
    ok: failed === 0,
    gateFailures:
      failed === 0 ? [] : [`${counted(failed, "obligation")} could not be compiled. Correct the spec or its \`with\`.`],
    optOuts: [],
    warnings: [...warnings, ...unrefined],
    output: files.shown(folder),
    obligations,
  };
}

export interface VerifyObligationsOptions extends ProjectOptions, EngineOptions {
  /** The folder that `compileObligations` wrote. Default: `.loom/obligations`. */
  readonly obligations?: string;
}

/** Decides the obligations in a compiled folder. */
export async function verifyObligations(given: VerifyObligationsOptions = {}): Promise<ObligationsReport> {
  const project = await openProject(given, given.obligations);
  const options = project.withGateDefaults(given);
  const folder = project.files.absolute(options.obligations ?? project.path(defaultFolder));
  const report = await decideCompiled(project, readFolder(project.files, folder), options);
  if (report.obligations.length > 0) return report;
  const empty = `${project.files.shown(folder)} holds no obligations`;
  if (options.allowSkipped) return { ...report, optOuts: [`${empty}, which --allow-skipped allows.`] };
  return { ...report, ok: false, gateFailures: [`${empty}. Give an apply a spec to refine, or pass --allow-skipped.`] };
}

/** The text of each file by its path in the folder, and the spec that it is a copy of. */
type Contents = Map<string, { readonly text: string; readonly source?: string }>;

/**
 * Writes each module and its `.cfg` beside copies of the modules that it extends, so that the folder stands alone.
 * What an earlier run wrote is replaced or removed; any other file is left as it is.
 */
function writeFolder(project: Project, folder: string, all: readonly Compiled[]): ManifestEntry[] {
  const { files } = project;
  const contents: Contents = new Map();
  const topModules = new Map<string, string>();
  const obligations = all.map(({ refinement, obligation, problem, code }): ManifestEntry => {
    const { file, line, column } = refinement.location;
    const departures = code?.departures.join(" ") ?? "";
    const compiled =
      obligation && !departures ? place(project, obligation, contents, topModules) : { problem: problem ?? departures };
    return { ...refinement, location: { file: project.fromRoot(file), line, column }, compiled };
  });
  const manifestPath = join(folder, manifestName);
  const earlier = new Set(readRecord(files, manifestPath, manifestFormat)?.written);
  for (const [path, { source }] of contents) {
    const target = join(folder, path);
    if (source !== undefined && files.real(source) === files.real(target)) {
      // The spec itself lives in the folder. It is the user's, now and in any later run.
      contents.delete(path);
      earlier.delete(path);
    } else if (files.kind(target) && !earlier.has(path))
      throw inputError("output-in-the-way", {}, { file: files.shown(target) });
  }

  const root = relativePath(folder, project.root);
  const written = [...contents.keys()].sort(compareText);
  for (const [path, { text }] of contents) files.write(join(folder, path), text);
  for (const path of earlier) if (!contents.has(path)) removeOutput(files, join(folder, path));
  writeRecord(files, manifestPath, manifestFormat, { version: manifestFormat.version, root, written, obligations });
  return obligations;
}

/** An obligation gets a folder of its own when one of its modules has the name of a different one. */
function place(
  project: Project,
  { spec, plan }: Obligation,
  contents: Contents,
  topModules: Map<string, string>,
): ManifestEntry["compiled"] {
  const [, ...copies] = spec.modules.values();
  // Some file systems ignore case.
  const clashes = [...spec.modules.values()].some(
    ({ name, text }) => (topModules.get(name.toLowerCase()) ?? text) !== text,
  );
  if (!clashes) for (const { name, text } of spec.modules.values()) topModules.set(name.toLowerCase(), text);
  const prefix = clashes ? `${spec.root.name}/` : "";
  const module = `${prefix}${spec.root.name}.tla`;
  contents.set(module, { text: spec.root.text });
  contents.set(`${prefix}${spec.root.name}.cfg`, { text: handConfigurationText(plan) });
  for (const { name, text, file } of copies) contents.set(`${prefix}${name}.tla`, { text, source: file });
  return {
    module,
    hash: hashText(spec.root.text),
    plan,
    sources: copies.map(({ file, text }) => ({ file: project.fromRoot(file), hash: hashText(text) })),
  };
}

/** What `writeFolder` wrote. A copy that no longer equals its spec proves nothing of that spec, and is refused. */
function readFolder(files: Files, folder: string): Compiled[] {
  const manifest = readRecord(files, join(folder, manifestName), manifestFormat);
  if (!manifest) throw inputError("not-compiled", {}, { file: files.shown(folder) });
  const shown = (pathFromRoot: string): string => files.shown(resolve(folder, manifest.root, pathFromRoot));

  return manifest.obligations.map(({ compiled, location, ...names }) => {
    const refinement = { ...names, location: { ...location, file: shown(location.file) } };
    if ("problem" in compiled) return { refinement, problem: compiled.problem };
    try {
      const { module, plan, sources } = compiled;
      const path = join(folder, module);
      // A folder that was moved away from its project has no sources to compare with.
      if (files.kind(refinement.location.file)) {
        for (const { file, hash } of sources) requireUnchanged(files, shown(file), hash);
      }
      for (const { file, hash } of sources) requireUnchanged(files, join(dirname(path), basename(file)), hash);
      requireUnchanged(files, path, compiled.hash);
      requireUnchanged(files, path.replace(/tla$/, "cfg"), hashText(handConfigurationText(plan)));
      return { refinement, obligation: { spec: readSpec(files, path), plan } };
    } catch (error) {
      return uncompiled(refinement, error);
    }
  });
}

function requireUnchanged(files: Files, path: string, hash: string): void {
  if (hashText(readSource(files, path)) === hash) return;
  const cause = "it has changed since the obligation was compiled. Run `intent compile` again";
  throw new SpecProblem("invalid", cause, { file: files.shown(path) });
}
