import { sandbox } from "../../../test/support/sandbox.js";
import { Disk } from "../../host/disk.js";
import { findProject } from "../../host/project-folder.js";
import { discover } from "../discovery.js";
import { SourceCache } from "../source-cache.js";
import { rustConnector } from "./connector.js";

export const manifest = (name, rest = "") => `[package]\nname = "${name}"\nedition = "2021"\n${rest}`;

export async function indexOfFolder(root, codebase, includeTests = false) {
  const project = await findProject({ cwd: root });
  const { files } = project;
  const disk = new Disk(files);
  const tree = await discover(project, disk, files.absolute(codebase));
  const paths = tree.paths.filter((path) => path.endsWith(".rs"));
  return rustConnector.open({ tree, paths, includeTests, cache: new SourceCache(files, tree.root), files, disk });
}

/** `a.rs#inner:Order.pay`, `package pg::Client` or `global Vec`. */
export function spell(target) {
  if (target.kind !== "file") return `${target.kind} ${target.name}`;
  const { path, innerModule, symbol, member } = target;
  return `${path}${innerModule ? `#${innerModule.join(".")}` : ""}${symbol ? `:${symbol}` : ""}${member ? `.${member}` : ""}`;
}

/** Indexes these files, and answers in short strings. */
export async function crate(files, { codebase = "src", includeTests = false } = {}) {
  const index = await indexOfFolder(sandbox(files).root, codebase, includeTests);
  const file = (path) => {
    const found = index.files.find((candidate) => candidate.path === path);
    if (!found) throw new Error(`${path} is not in the index`);
    return found;
  };
  const uses = (path) => index.usesIn(file(path));
  const targets = (path, wanted) =>
    uses(path)
      .filter(wanted)
      .map(({ target }) => spell(target));
  return {
    index,
    file,
    uses,
    imports: (path) => targets(path, ({ kind }) => kind !== "reference"),
    /** Without the prelude. */
    references: (path) => targets(path, ({ kind, target }) => kind === "reference" && target.kind !== "global"),
    symbol: (path, name) => index.symbolsIn(file(path)).find((symbol) => symbol.name === name),
    modules: Object.fromEntries(index.files.map(({ path, module }) => [path, module.join(".")])),
    blindSpots: index.files.flatMap((each) =>
      index
        .blindSpotsIn(each)
        .map(({ kind, line, column, detail }) => `${each.path}:${line}:${column} ${kind} ${detail}`),
    ),
  };
}
