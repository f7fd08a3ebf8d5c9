import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Jiti, JitiOptions } from "jiti";
import { foldersFrom, type ProjectFolder } from "./project-folder.js";

/** What Node needs to find the packages of a project under Yarn Plug'n'Play. Nothing for any other project. */
export function plugAndPlayFlags({ files, root }: ProjectFolder): string[] | undefined {
  // Yarn started this process, and the next inherits its options.
  if (process.versions.pnp) return [];
  // A Yarn project ends at its lock file, so that a stray .pnp.cjs further up is never loaded.
  const folder = foldersFrom(root).find((each) => files.kind(join(each, "yarn.lock")));
  if (folder === undefined || !files.kind(join(folder, ".pnp.cjs"))) return undefined;
  const loader = join(folder, ".pnp.loader.mjs");
  const forModules = files.kind(loader) ? ["--experimental-loader", pathToFileURL(loader).href] : [];
  return ["--require", join(folder, ".pnp.cjs"), ...forModules];
}

/** As much of Babel's view of a string as is needed here. */
interface StringPath {
  readonly node: { value: string };
  readonly key: string | number;
  readonly parent: { readonly callee?: { readonly type: string } };
}

interface ProgramPath {
  traverse(visitor: { StringLiteral(path: StringPath): void }): void;
}

/**
 * A transform that also writes `./cart.ts` for `./cart.js` where only the first exists. jiti does that itself by a
 * call of `require.resolve` that Plug'n'Play refuses.
 */
export function withTypeScriptSources(jiti: Jiti): JitiOptions["transform"] {
  const { transform } = jiti.options;
  if (!transform) return undefined;
  return (options) => {
    const resolves = (specifier: string): boolean =>
      jiti.esmResolve(specifier, { parentURL: options.filename, try: true }) !== undefined;
    const StringLiteral = ({ node, key, parent }: StringPath): void => {
      const imported = key === "source" || parent.callee?.type === "Import";
      if (!imported || !/\.[cm]?jsx?$/.test(node.value) || resolves(node.value)) return;
      const source = node.value.replace(/j(sx?)$/, "t$1");
      node.value = [source, `${source}x`].find(resolves) ?? node.value;
    };
    // From the top, so that it comes before the plugins that turn imports into calls.
    const plugin = { visitor: { Program: (program: ProgramPath) => program.traverse({ StringLiteral }) } };
    return transform({ ...options, babel: { ...options.babel, plugins: [plugin] } });
  };
}
