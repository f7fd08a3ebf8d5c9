import { posix } from "node:path";
import { languageOf } from "../codebase/languages.js";
import { groupBy } from "../model/collections.js";
import { node } from "./ecosystems/node.js";
import { holds, type Package, partBeside, type Repository } from "./packages.js";

const wholeCodebases: readonly string[] = ["src", "source"];
/** Each of these may hold all of a project's code, or stand beside the others, as in Next.js or a monorepo. */
const parts: readonly string[] = ["lib", "libs", "app", "apps", "packages", "components", "pages", "server", "client"];

/** The smallest folder that holds all of a JavaScript package's source code, going by the usual names. */
export function likeliestCodebase(isFolder: (name: string) => boolean): string {
  const [first = ".", ...others] = parts.filter(isFolder);
  return wholeCodebases.find(isFolder) ?? (others.length === 0 ? first : ".");
}

const isTest = /(?:^|\/)(?:tests?|__tests__)\/|[._](?:test|spec)\.\w+$|(?:^|\/)(?:test_[^/]*|conftest)\.py$/;

/** The folder of a repository's source code, or several. */
export function codebaseOf({ paths, packages }: Repository): string | string[] {
  const source = paths.filter((path) => languageOf(path) && !isTest.test(path));
  const hasSource = (folder: string): boolean => source.some((path) => holds(folder, path));
  const hasInner = (outer: Package): boolean => packages.some((each) => isInside(each, outer));
  const sourceFolderOf = (each: Package): string[] => {
    const { folder, ecosystem, member } = each;
    // The folder above, so that a package which is added to the workspace is read too.
    if (member) return folder.split("/", 1);
    const within = (name: string): string => posix.join(folder, name);
    if (ecosystem !== node) {
      // Such a manifest, as a `requirements.txt` for the docs, is only a tool's.
      if (!each.tests && packages.some((other) => other.folder === folder && other.tests)) return [];
      const usual = [each.sourceFolder ?? "src", "src"].map(within).find(hasSource);
      return [hasInner(each) ? folder : (usual ?? folder)];
    }
    const own = within(likeliestCodebase((name) => hasSource(within(name))));
    const onlyGathers = own === "." && !each.tests?.report && packages.length > 1;
    return onlyGathers ? [] : [own];
  };
  const found = [...new Set(packages.flatMap(sourceFolderOf))].filter(hasSource);
  const [first, ...others] = found.filter((it) => !found.some((outer) => outer !== it && holds(outer, it))).sort();
  if (first === undefined) return likeliestCodebase(hasSource);
  return others.length === 0 ? first : [first, ...others];
}

function isInside(inner: Package, outer: Package): boolean {
  return inner !== outer && inner.ecosystem === outer.ecosystem && holds(outer.folder, inner.folder);
}

/**
 * For a repository of several packages, the part that each of its source files is in, between which rules are drafted:
 * a workspace's packages, and the top folders of the code of any other package.
 */
export function partsOf({ packages }: Repository): ((paths: readonly string[]) => Map<string, string>) | undefined {
  const apart = packages.filter(
    (each) => each.member || !packages.some((outer) => isInside(each, outer)) || each.tests,
  );
  const folders = apart.map(({ folder }) => folder).filter((folder) => folder !== ".");
  if (folders.length === 0) return undefined;
  const members = new Set(apart.flatMap(({ folder, member }) => (member ? folder : [])));
  return (paths) => {
    const grouped = groupBy(paths, (path) => folders.find((folder) => holds(folder, path)));
    return new Map(
      [...grouped].flatMap(([folder, files]) => {
        if (folder === undefined) return files.map((path) => [path, partBeside(folders, path)] as const);
        // Among several packages, one with no folders in it is a single part.
        const isFlat = folders.length > 1 && files.every((path) => posix.dirname(path) === folder);
        const isWhole = isFlat || (members.has(folder) && members.size > 1);
        const depth = isWhole ? folder.split("/").length : sharedDepth(files) + 1;
        return files.map((path) => [path, path.split("/", depth).join("/")] as const);
      }),
    );
  };
}

/** How many folders all the paths begin with. */
function sharedDepth(paths: readonly string[]): number {
  const [first = [], ...others] = paths.map((path) => path.split("/").slice(0, -1));
  const differs = first.findIndex((name, at) => others.some((names) => names[at] !== name));
  return differs < 0 ? first.length : differs;
}
