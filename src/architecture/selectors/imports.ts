import { posix } from "node:path";
import type { CodeIndex, Import, SourceFile, Use } from "../../model/code-index.js";
import { appendTo, groupBy } from "../../model/collections.js";
import { containerOf, fileElement, type RuleUse } from "./elements.js";

/**
 * The uses of a file `as written`: each leads to the file that its import names, and no further, and has that import's
 * forms. Imports of assets and of missing files are among them, and what the file uses without importing it is not.
 */
export function asWritten(index: CodeIndex, file: SourceFile, uses: readonly Use[]): RuleUse[] {
  const imports = index.importsIn(file)?.toSorted((a, b) => a.line - b.line || a.column - b.column);
  const byTarget = groupBy(imports?.filter(({ forms }) => !forms.includes("jsdoc")) ?? [], ({ target }) =>
    containerOf(target),
  );
  const byName = new Map<string, Import>();
  const unused = new Set(imports);
  const shortened = uses.flatMap((whole): RuleUse[] => {
    const use = upToFirstFile(whole);
    const { target } = use;
    if (!imports || target.kind === "global" || (target.kind === "file" && target.path === file.path)) return [use];
    const name = `${containerOf(target)}\0${target.symbol}`;
    const fitting = byTarget.get(containerOf(target)) ?? [];
    const isByName = use.kind === "reference" && !fitting.some(({ line }) => line === use.line);
    const written = isByName ? (byName.get(name) ?? fitting[0]) : importAt(use, fitting);
    if (!written) return [];
    if (!isByName) {
      byName.set(name, byName.get(name) ?? written);
      unused.delete(written);
    }
    return [{ ...use, forms: formsOf(file, written) }];
  });
  const bare = [...unused].map(
    (written): RuleUse => ({
      ...written,
      kind: "import",
      via: [],
      typeOnly: written.forms.includes("type"),
      onLoad: true,
      isBare: true,
      forms: formsOf(file, written),
    }),
  );
  return [...shortened, ...bare];
}

function upToFirstFile(use: Use): Use {
  const [barrel] = use.via;
  if (!barrel) return use;
  const symbol = use.target.kind === "global" ? undefined : use.target.symbol;
  return { ...use, via: [], target: { ...fileElement(barrel), symbol } };
}

/** Of several imports of one target, the one that a name belongs to. */
function importAt({ line, column }: Use, imports: readonly Import[]): Import | undefined {
  return (
    imports.find((it) => it.line === line && it.column >= column) ??
    imports.findLast((it) => it.line === line) ??
    imports.find((it) => it.line > line) ??
    imports.at(-1)
  );
}

function formsOf({ path }: SourceFile, { target, forms }: Import): readonly string[] {
  if (target.kind !== "file") return forms;
  const way = posix.relative(posix.dirname(`/${path}`), posix.dirname(`/${target.path}`));
  return /^\.\.(?:\/\.\.)*$/.test(way) && !target.path.startsWith("../") ? [...forms, "ancestor"] : forms;
}

/** The files that use each file, found once, so that a rule in a `for each` need not ask every file each time. */
export class Users {
  readonly byPath = new Map<string, SourceFile[]>();
  /** The paths that are used and are no file of the codebase. */
  readonly unlisted: readonly string[];
  /** These may use anything. */
  readonly withBlindSpots: readonly SourceFile[];

  constructor(index: CodeIndex, written: boolean) {
    const listed = new Set(index.files.map(({ path }) => path));
    for (const file of index.files) {
      const imports = written ? index.importsIn(file) : undefined;
      const paths = imports?.flatMap(({ target }) => (target.kind === "file" ? target.path : []));
      for (const path of new Set(paths ?? index.reachOf(file).files)) appendTo(this.byPath, path, file);
    }
    this.unlisted = [...this.byPath.keys()].filter((path) => !listed.has(path));
    this.withBlindSpots = index.files.filter((file) => index.blindSpotsIn(file).length > 0);
  }
}
