import { sandbox } from "../../test/support/sandbox.js";
import { findProject } from "../host/project-folder.js";
import { readCodebase } from "./codebase.js";

export async function open(project, { folder = "src", includeTests = false, cache = false } = {}) {
  const opened = await findProject({ cwd: project.root });
  return readCodebase(opened, { folder: project.path(folder), includeTests, cache });
}

/** The index of a project. Paths are under `src/`, unless they start with `/`, which is the project's root. */
export async function indexOf(files, options) {
  const placed = Object.entries(files).map(([path, text]) => [
    path.startsWith("/") ? path.slice(1) : `src/${path}`,
    text,
  ]);
  return inspect((await open(sandbox(Object.fromEntries(placed)), options)).index);
}

/** `a.ts#Order.pay`, `package pg#Client`, `global fetch`. */
export function spell(target) {
  if (target.kind === "global") return `global ${target.name}`;
  const symbol = [target.symbol, target.member].filter(Boolean).join(".");
  return `${target.kind === "file" ? target.path : `package ${target.name}`}${symbol && `#${symbol}`}`;
}

export function inspect(index) {
  const file = (path) => index.files.find((each) => each.path === path);
  const uses = (path) => index.usesIn(file(path));
  const spelled = (found) =>
    [...new Set(found.map(({ target, via }) => [...via.map((hop) => hop.path), spell(target)].join(" > ")))].sort();
  const outward = (path) => uses(path).filter(({ target }) => target.kind !== "global" && target.path !== path);
  return {
    index,
    paths: index.files.map(({ path }) => path),
    uses,
    /** Each way out of the file, as `barrel.ts > a.ts#A`. */
    dependencies: (path) => spelled(outward(path)),
    references: (path) => spelled(outward(path).filter(({ kind }) => kind === "reference")),
    atRunTime: (path) => spelled(outward(path).filter(({ typeOnly }) => !typeOnly)),
    globals: (path) => [...index.reachOf(file(path)).globals].sort(),
    symbols: (path) => index.symbolsIn(file(path)),
    blindSpots: (path) => index.blindSpotsIn(file(path)),
    memberUses: (path, ...members) => index.memberUsesIn(file(path), new Set(members)),
  };
}
