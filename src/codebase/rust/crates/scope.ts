import { appendTo } from "../../../model/collections.js";
import type { Summary, WrittenImport, WrittenItem, WrittenModule } from "../summary.js";
import type { Manifest } from "./manifests.js";

export interface RustFile {
  /** Relative to the codebase root, which it may lie outside. */
  readonly path: string;
  /** The name by which rules select it. */
  readonly module: readonly string[];
  readonly test: boolean;
  readonly summary: Summary;
  /** In the order of `summary.scopes`. */
  readonly scopes: Scope[];
  readonly items: Item[];
  readonly imports: Import[];
  /** Each `mod name;` whose file does not exist. */
  readonly missingModules: WrittenModule[];
}

export interface Item {
  readonly kind: "item";
  readonly written: WrittenItem;
  readonly scope: Scope;
  readonly file: RustFile;
}

export interface Import {
  readonly kind: "import";
  readonly written: WrittenImport;
  readonly scope: Scope;
  readonly file: RustFile;
}

interface Submodule {
  readonly kind: "module";
  readonly written: { readonly public: boolean };
  readonly module: Module;
}

/** What a name in a scope was declared as. Under `#[cfg]` one name may have several. */
export type Entry = Item | Import | Submodule;

/** A module, or a block that declares something. */
export abstract class Scope {
  abstract readonly module: Module;
  /** The block or module around a block. A module sees nothing of what is around it. */
  abstract readonly outer: Scope | undefined;
  readonly names = new Map<string, Entry[]>();
  readonly globs: Import[] = [];
  /** The `macro_rules!` visible here and in every module below. */
  readonly macros = new Map<string, Item[]>();
  /** Each `#[macro_use] extern crate`, whose macros are visible in the whole crate. */
  readonly macroCrates: Import[] = [];

  addImport(entry: Import): void {
    if (entry.written.macros) this.module.root.macroCrates.push(entry);
    if (entry.written.name === "*") this.globs.push(entry);
    else appendTo(this.names, entry.written.name, entry);
  }

  addItem(item: Item): void {
    if (item.written.kind === "macro") this.addMacro(item);
    else appendTo(this.names, item.written.name, item);
  }

  private addMacro(macro: Item): void {
    const { name, public: exported } = macro.written;
    appendTo(this.macros, name, macro);
    if (exported) appendTo(this.module.root.names, name, macro);
    if (this.outer) return;
    for (let module = this.module; module.sharesMacros && module.parent; module = module.parent) {
      appendTo(module.parent.macros, name, macro);
    }
  }
}

export class Block extends Scope {
  readonly module: Module;

  constructor(readonly outer: Scope) {
    super();
    this.module = outer.module;
  }
}

export class Module extends Scope {
  readonly module: Module = this;
  readonly outer: undefined = undefined;
  /** The root of its crate. */
  readonly root: Module;
  /** A folder that only groups undeclared files has none, and neither has a module whose file is missing. */
  file?: RustFile;
  /** The name by which rules select it, if it is written inside its file. */
  innerModule?: readonly string[];
  /** It may hold items that cannot be seen. */
  incomplete: boolean = false;

  constructor(
    readonly parent: Module | undefined,
    readonly manifest: Manifest | undefined,
    readonly sharesMacros: boolean = false,
  ) {
    super();
    this.root = parent?.root ?? this;
  }

  isWithin(ancestor: Module): boolean {
    let module: Module | undefined = this;
    while (module && module !== ancestor) module = module.parent;
    return module !== undefined;
  }
}

export function addModule(scope: Scope, name: string, module: Module, exported: boolean): void {
  appendTo(scope.names, name, { kind: "module", written: { public: exported }, module });
}
