import { posix } from "node:path";
import { groupBy } from "../model/collections.js";
import { holds, type Package, partBeside, type Repository } from "./packages.js";

const prose = "*.{ddd,intent,md}";
const isProse = /\.(?:ddd|intent|md)$/;
const isCode = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const isSettings = /(?:^|\/)(?:[jt]sconfig[^/]*\.json|package\.json|[^/]*\.config\.[^/]+|\.[^/]*rc[^/]*)$/;
/** An alias lets a package reach another by a name that no manifest has. */
const alias = /\b(?:paths|alias|moduleNameMapper)["']?\s*:/;

/**
 * What the tests of each workspace package rest on: the package, those that it uses at any remove, and all that is
 * in no package. A list that left something out would keep a stale report fresh, so in doubt there is none.
 */
export function workspaceInputs({ paths, packages, read }: Repository): Map<Package, string[]> {
  const members = packages.filter(({ member }) => member);
  if (members.length < 2) return new Map();
  const byName = new Map(members.map((each) => [each.member?.name, each]));
  const folders = members.map(({ folder }) => folder);
  const byFolder = new Map(members.map((each) => [each.folder, each]));
  const ownerOf = (path: string): Package | undefined =>
    byFolder.get(path) ?? (path === "." ? undefined : ownerOf(posix.dirname(path)));
  const filesOf = groupBy(paths, ownerOf);
  const shared = filesOf.get(undefined) ?? [];
  if (shared.some((path) => path === "nx.json" || (isSettings.test(path) && alias.test(read(path))))) return new Map();

  /** A path that leaves a package for a folder around others may go on into any of them. */
  const ledInto = (from: string, path: string): Package[] => {
    const owner = ownerOf(path);
    if (owner) return [owner];
    return ownerOf(from) ? members.filter(({ folder }) => holds(path.replace(/\/(?:\*|\$\{).*/, ""), folder)) : [];
  };

  /** Any string that names a package or leads into one counts, whether or not it is imported or declared. */
  const mentionedIn = (path: string): Package[] => {
    if (!isCode.test(path) && !isSettings.test(path)) return [];
    // The root's manifest and tsconfig list every package, and use none.
    const relative = isCode.test(path) ? /^\.\/|^\.\.(?:\/|$)/ : /^\.\.\//;
    const text = path === "package.json" ? read(path).replace(/"workspaces"[^\]]*/, "") : read(path);
    return [...text.matchAll(/["'`]([^"'`\s]+)(?=["'`])/g)].flatMap(([, written = ""]) => {
      const target = written.replace(/^(?:<rootDir>\/|file:|link:)/, "");
      if (relative.test(target)) return ledInto(path, posix.join(posix.dirname(path), target).replace(/\/$/, ""));
      return byName.get(/^(?:workspace:)?((?:@[^/]+\/)?[^/@]+)/.exec(target)?.[1]) ?? [];
    });
  };
  const uses = new Map([...filesOf].map(([owner, files]) => [owner, new Set(files.flatMap(mentionedIn))]));

  const beside = shared.filter((path) => !isProse.test(path)).map((path) => partBeside(folders, path));
  const common = [...new Set(beside.map((part) => (/^[^/]*\./.test(part) && !part.includes("/") ? "*.*" : part)))];
  const inputs = new Map<Package, string[]>();
  for (const each of members.filter(({ tests }) => tests?.report && !tests.endToEnd)) {
    const reached = new Set([each, ...(uses.get(undefined) ?? [])]);
    for (const used of reached) for (const next of uses.get(used) ?? []) reached.add(next);
    const own = [...reached].map(({ folder }) => folder);
    if (folders.every((folder) => own.some((outer) => holds(outer, folder)))) continue;
    inputs.set(each, [...own, ...common.sort(), `!**/${prose}`]);
  }
  return inputs;
}
