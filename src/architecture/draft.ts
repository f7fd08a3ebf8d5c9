import { join, posix } from "node:path";
import type { DraftLayer } from "../model/architecture.js";
import type { CodeIndex, SourceFile } from "../model/code-index.js";
import { groupBy } from "../model/collections.js";
import { type Diagnostic, InputError, inputError, isError } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import { abridged, counted } from "../model/wording.js";
import { linesOf } from "../output/text.js";
import { type CodebaseOptions, openProject, type Project, type ProjectOptions } from "../project/project.js";
import { asWarning, spotsIn } from "./checking/blind-spots.js";
import { components } from "./checking/cycles.js";
import { CodeLookup } from "./selectors/lookup.js";

export interface DraftConcernOptions extends ProjectOptions, CodebaseOptions {
  /** The folder to write `layers.intent` in, or the `.intent` file to write. Default: the project's intent folder. */
  readonly path?: string;
}

export interface DraftReport {
  readonly file: string;
  readonly concern: string;
  readonly layers: readonly DraftLayer[];
  /** What the draft could not see, and `intent check` will refuse without `--allow-unresolved`. */
  readonly warnings: readonly Diagnostic[];
}

/** Writes a first concern that states the order of dependencies which the code has today. It overwrites nothing. */
export async function draftConcern(options: DraftConcernOptions = {}): Promise<DraftReport> {
  const { canFail: _, ...report } = await writeDraft(options);
  return report;
}

/** Gives each source file the folder or file that it is drafted as a part of. Paths start at the project root. */
type Partition = (paths: readonly string[]) => ReadonlyMap<string, string>;

/** Without a partition, the layers are made of the top modules. `canFail` is whether any code could break the draft. */
export async function writeDraft(
  options: DraftConcernOptions,
  partition?: Partition,
): Promise<DraftReport & { readonly canFail: boolean }> {
  const project = await openProject(options, options.path);
  const { files } = project;
  const path = newIntentFile(project, options.path, "layers.intent");

  project.progress("Reading the code");
  const codebase = await project.codebase(options);
  const { index } = codebase;
  const start = project.fromRoot(project.codebasePath(options.codebase));
  const layers = observedLayers(index, partition ? byPart(index, start, partition) : byTopModule(index));
  const concern = await unusedName(project, join(path, ".."), "Layers");
  const blindSpots = spotsIn(new CodeLookup(codebase.index), codebase.index.files);
  const warnings = files.withSourceLines(blindSpots.filter(isError).map(asWarning));
  codebase.save();
  files.write(path, renderDraft(concern, layers));
  return { file: files.shown(path), concern, layers, warnings, canFail: layers.length > 1 || areUnrelated(layers) };
}

/** The `.intent` file that was named, or the one of this name in the folder. It must not exist. */
export function newIntentFile(project: Project, fileOrFolder: string | undefined, name: string): string {
  const { files } = project;
  const given = project.intentPath(fileOrFolder);
  const path = given.endsWith(".intent") && files.kind(given) !== "folder" ? given : join(given, name);
  if (files.kind(path)) throw inputError("draft-exists", {}, { file: files.shown(path) });
  return path;
}

export async function unusedName(project: Project, folder: string, stem: string): Promise<string> {
  const taken = new Set<string>();
  try {
    for (const { name } of (await project.concerns(folder)).intent.concerns) taken.add(name);
  } catch (error) {
    // There are no concerns yet, or none that can be read; the next check will say which.
    if (!(error instanceof InputError)) throw error;
  }
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}${number}`;
  return name;
}

function byTopModule({ files }: CodeIndex): (file: SourceFile) => string {
  const depth = sharedDepth(files);
  return (file) => selectorFor(file, depth);
}

function byPart({ files }: CodeIndex, start: string, partition: Partition): (file: SourceFile) => string {
  const parts = partition(files.map(({ path }) => posix.join(start, path)));
  return ({ path }) => {
    const part = posix.relative(start, parts.get(posix.join(start, path)) ?? start);
    // A codebase that lies inside one part has its structure inside it.
    return globOf(part === "" || part.startsWith("..") ? path.split("/", 1).join() : part);
  };
}

/** One layer forbids nothing, but its modules can be kept apart if none uses another. */
function areUnrelated([layer, another]: readonly DraftLayer[]): boolean {
  return !another && layer !== undefined && layer.modules.length > 1 && layer.tangles.length === 0;
}

/** The layers that the code has today, top first: each module lies just above the highest one that it depends on. */
function observedLayers(index: CodeIndex, selectorOf: (file: SourceFile) => string): DraftLayer[] {
  const filesByModule = groupBy(index.files, selectorOf);
  const moduleOf = new Map(index.files.map((file) => [file.path, selectorOf(file)]));
  const dependencies = new Map(
    [...filesByModule].map(([module, files]) => {
      const reached = files.flatMap((file) => index.reachOf(file).files).flatMap((path) => moduleOf.get(path) ?? []);
      return [module, new Set(reached)];
    }),
  );

  const heights = new Map<string, number>();
  const groups = components(dependencies.keys(), (module) => dependencies.get(module) ?? []).map((group) => {
    const below = group.flatMap((module) => [...(dependencies.get(module) ?? [])]);
    const height = below.reduce((highest, module) => Math.max(highest, heights.get(module) ?? -1), -1) + 1;
    for (const module of group) heights.set(module, height);
    return { height, modules: group.sort(compareText) };
  });
  return [...groupBy(groups, ({ height }) => height)]
    .sort(([a], [b]) => b - a)
    .map(([, level]) => ({
      modules: level.flatMap(({ modules }) => modules).sort(compareText),
      tangles: level.map(({ modules }) => modules).filter((modules) => modules.length > 1),
    }));
}

/** How many levels of modules all the files share. A codebase with one top folder has its structure inside it. */
function sharedDepth(files: readonly SourceFile[]): number {
  let depth = 0;
  const isShared = ({ module }: SourceFile): boolean => module[depth] === files[0]?.module[depth];
  while (files.every(isShared) && files.some(({ module }) => module.length > depth + 1)) depth++;
  return depth;
}

/** The file's top module by name, or as a glob where the language could not spell that name. */
function selectorFor({ module, path }: SourceFile, depth: number): string {
  const names = module.slice(0, depth + 1);
  if (names.length > depth && names.every((name) => /^[\p{L}_][\p{L}\p{M}\p{N}_]*(-[\p{L}\p{M}\p{N}_]+)*$/u.test(name)))
    return names.join(".");
  return globOf(names.length > depth ? path.split("/", depth + 1).join("/") : path);
}

function globOf(path: string): string {
  return JSON.stringify(path.replace(/[*{\\]/g, "?"));
}

/** The text of a concern with these layers. */
function renderDraft(concern: string, layers: readonly DraftLayer[]): string {
  const modules = new Set(layers.flatMap((layer) => layer.modules));
  // A layer's name would hide a module of the same name.
  const nameOf = (name: string): string => (modules.has(name) ? nameOf(`${name}_`) : name);
  const layerLines = layers.flatMap((layer, index) => [
    ...layer.tangles.map(
      (tangle) => `// A tangle: ${abridged(tangle, 12)} depend on each other, so they share a layer.`,
    ),
    `layer ${nameOf(`level_${layers.length - index}`)} { [${layer.modules.join(", ")}] }`,
  ]);
  const apart = areUnrelated(layers) ? [`constraint apart { [${[...modules].join(", ")}] must_be independent }`] : [];
  return linesOf([
    "// Drafted from the code as it is: no layer depends on one above it.",
    "// Name the layers for what they are, merge those that belong together, and say why.",
    `concern ${concern} {`,
    ...[...layerLines, "layers exhaustive", ...apart].map((line) => `    ${line}`),
    "",
    '    decided because { "The code had this order when the concern was drafted." }',
    "}",
  ]);
}

export function renderDraftSummary(file: string, layers: readonly DraftLayer[]): string {
  const modules = layers.flatMap((layer) => layer.modules).length;
  return linesOf([
    `Wrote ${file}: ${counted(modules, "module")} in ${counted(layers.length, "layer")}.`,
    ...layers.flatMap(({ tangles }) => tangles).map((tangle) => `A tangle shares one layer: ${abridged(tangle, 12)}.`),
    "Next: name the layers and give your reasons there, then run `intent check`.",
  ]);
}
