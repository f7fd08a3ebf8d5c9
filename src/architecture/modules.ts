import type { SourceFile } from "../model/code-index.js";
import { appendTo, groupBy } from "../model/collections.js";
import { type CodeThing, composed, fileThing } from "./things.js";

type Table = ReadonlyMap<string, readonly CodeThing[]>;

/** The modules by dotted name. Each top-level one is tabled when first asked for, since most rules name few. */
export class Modules {
  private readonly filesByTop: ReadonlyMap<string, readonly SourceFile[]>;
  private readonly withInnerModules: readonly SourceFile[];
  private readonly tables = new Map<string, Table>();

  constructor(private readonly files: readonly SourceFile[]) {
    this.filesByTop = groupBy(files, ({ module }) => topOf(module[0] ?? ""));
    this.withInnerModules = files.filter(({ innerModules }) => innerModules?.length);
  }

  /** The module's files, or the part of a file that it is. */
  get(name: string): readonly CodeThing[] | undefined {
    const top = topOf(name);
    const table = this.tables.get(top) ?? this.tableFor(top);
    this.tables.set(top, table);
    return table.get(name);
  }

  keys(): string[] {
    return [...tableOf(this.files).keys()];
  }

  private tableFor(top: string): Table {
    const holdsIt = ({ innerModules }: SourceFile): boolean =>
      innerModules?.some((module) => topOf(module[0] ?? "") === top) ?? false;
    return tableOf([...new Set([...(this.filesByTop.get(top) ?? []), ...this.withInnerModules.filter(holdsIt)])]);
  }
}

/** A file's name may have dots of its own: `app.config.ts` is found as `app.config`. */
function topOf(name: string): string {
  return composed(name.split(".", 1).join());
}

function tableOf(files: readonly SourceFile[]): Table {
  const table = new Map<string, CodeThing[]>();
  for (const file of files) {
    const thing = fileThing(file);
    for (const name of enclosingModules(file.module)) appendTo(table, name, thing);
    for (const innerModule of file.innerModules ?? []) {
      appendTo(table, composed(innerModule.join(".")), { ...thing, innerModule });
    }
  }
  return table;
}

/** `a`, `a.b` and `a.b.c` for the module `a.b.c`. */
export function enclosingModules(module: readonly string[]): string[] {
  const names: string[] = [];
  for (const part of module) names.push(names.length === 0 ? composed(part) : `${names.at(-1)}.${composed(part)}`);
  return names;
}
