import { sandbox } from "../../../test/support/sandbox.js";
import { open } from "../index.fixture.js";

export const manifest = (name, rest = "") => `[package]\nname = "${name}"\nedition = "2021"\n${rest}`;

/** `a.rs#inner:Order.pay`, `package pg::Client` or `global Vec`. */
export function spell(target) {
  if (target.kind !== "file") return `${target.kind} ${target.name}`;
  const { path, innerModule, symbol, member } = target;
  return `${path}${innerModule ? `#${innerModule.join(".")}` : ""}${symbol ? `:${symbol}` : ""}${member ? `.${member}` : ""}`;
}

/** Indexes these files, and answers in short strings. */
export async function crate(files, { codebase = "src", includeTests = false } = {}) {
  const { index } = await open(sandbox(files), { folder: codebase, includeTests });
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
