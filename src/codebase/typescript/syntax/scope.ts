import type { Name } from "../summary.js";

/** Values, types and namespaces have separate names: a variable does not shadow a type. */
export const meanings = { value: 1, type: 2, namespace: 4, any: 7 } as const;

/** A name as written, to be looked up once every declaration is known. */
export interface Lookup {
  readonly scope: Scope;
  readonly head: string;
  readonly path: readonly string[];
  readonly meaning: number;
}

export type Subject = Name | Lookup;

/** A name that stands for another, as an import does. */
export interface Alias {
  readonly origin: Subject;
  usedAsValue: boolean;
  usedAsType: boolean;
}

/** `var` belongs to the nearest function, and `infer` to the nearest conditional type. */
type ScopeKind = "block" | "function" | "conditional";

export class Scope {
  /** Set where `export` has an effect: empty for the file, `A.B.` inside a namespace. */
  exportPrefix: string | undefined;
  private locals: Map<string, number> | undefined;
  private aliases: Map<string, Alias> | undefined;

  constructor(
    private readonly parent: Scope | undefined,
    private readonly kind: ScopeKind,
    /** Nothing in it is left at run time. */
    readonly erased: boolean,
  ) {}

  inner(kind: ScopeKind = "block", erased: boolean = false): Scope {
    return new Scope(this, kind, erased || this.erased);
  }

  nearest(kind: ScopeKind): Scope {
    let scope: Scope = this;
    while (scope.kind !== kind && scope.parent) scope = scope.parent;
    return scope;
  }

  declare(name: string, meaning: number): void {
    this.locals ??= new Map();
    this.locals.set(name, (this.locals.get(name) ?? 0) | meaning);
  }

  declareAlias(name: string, origin: Subject): Alias {
    const alias: Alias = { origin, usedAsValue: false, usedAsType: false };
    this.aliases ??= new Map();
    this.aliases.set(name, alias);
    return alias;
  }

  /** For a variable that turns out to hold a module. False if it holds one already. */
  redeclareAsAlias(name: string, origin: Subject): boolean {
    if (this.aliases?.has(name)) return false;
    this.locals?.delete(name);
    this.declareAlias(name, origin);
    return true;
  }

  /** The alias of that name, or the scope that declares it, or nothing for a global. */
  find(name: string, meaning: number): Alias | Scope | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      if ((scope.locals?.get(name) ?? 0) & meaning) return scope;
      const alias = scope.aliases?.get(name);
      if (alias) return alias;
    }
    return undefined;
  }

  get isFile(): boolean {
    return this.parent === undefined;
  }
}

/** What a subject names, or nothing if that is local to a function or block. `onAlias` sees each alias on the way. */
export function nameOf(subject: Subject, onAlias?: (alias: Alias) => void): Name | undefined {
  let current = subject;
  let passed: Set<Alias> | undefined;
  while ("scope" in current) {
    const { scope, head, path, meaning } = current;
    const found = scope.find(head, meaning);
    if (!found) return { root: "global", head, path, alias: undefined };
    if (found instanceof Scope) return found.isFile ? { root: "local", head, path, alias: undefined } : undefined;
    if ("scope" in found.origin) {
      if (passed?.has(found)) return undefined;
      passed = (passed ?? new Set<Alias>()).add(found);
    }
    onAlias?.(found);
    const { origin } = found;
    current = "scope" in origin ? { ...origin, path: origin.path.concat(path) } : extended(origin, path);
  }
  return current;
}

export function extended(name: Name, more: readonly string[]): Name {
  return more.length === 0
    ? name
    : { root: name.root, head: name.head, path: name.path.concat(more), alias: name.alias };
}
