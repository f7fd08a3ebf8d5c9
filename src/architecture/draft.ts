import type { DraftLayer } from "../model/architecture.js";
import type { CodeIndex, SourceFile } from "../model/code-index.js";
import { groupBy } from "../model/collections.js";
import { compareText } from "../model/location.js";
import { components } from "./tangles.js";

/** The layers that the code has today, top first: each module lies just above the highest one that it depends on. */
export function observedLayers(index: CodeIndex): DraftLayer[] {
  const depth = sharedDepth(index.files);
  const filesByModule = groupBy(index.files, (file) => selectorFor(file, depth));
  const moduleOf = new Map(index.files.map((file) => [file.path, selectorFor(file, depth)]));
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
  const prefix = names.length > depth ? path.split("/", depth + 1).join("/") : path;
  return JSON.stringify(prefix.replace(/[*{\\]/g, "?"));
}
