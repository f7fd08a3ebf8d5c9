import { posix } from "node:path";
import { appendTo } from "../../model/collections.js";
import type { Sources } from "../connector.js";
import { type Destination, type FileNames, inFile, inPackage } from "../outline/link.js";
import type { Declaration, WrittenImport } from "../outline/outline.js";
import { Builds } from "./builds.js";
import type { JavaOutline } from "./syntax.js";

interface Type {
  readonly path: string;
  readonly declaration: Declaration;
}

/** The types of `java.lang` that code is likely to name. */
const javaLang: ReadonlySet<string> = new Set(
  `Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader Cloneable Comparable Deprecated
  Double Enum Error Exception Float FunctionalInterface Integer Iterable Long Math Module Number Object Override
  Package Process ProcessBuilder ProcessHandle Readable Record Runnable Runtime SafeVarargs ScopedValue Short
  StackTraceElement StackWalker StrictMath String StringBuffer StringBuilder SuppressWarnings System Thread
  ThreadGroup ThreadLocal Throwable Void ArithmeticException ArrayIndexOutOfBoundsException ClassCastException
  ClassNotFoundException CloneNotSupportedException IllegalAccessException IllegalArgumentException
  IllegalStateException IndexOutOfBoundsException InstantiationException InterruptedException NoSuchFieldException
  NoSuchMethodException NullPointerException NumberFormatException ReflectiveOperationException RuntimeException
  SecurityException UnsupportedOperationException AssertionError InternalError LinkageError NoClassDefFoundError
  OutOfMemoryError StackOverflowError`.split(/\s+/),
);

/** Every type of the codebase by its full name, whichever folder holds it, and what the names in a file mean. */
export class Names {
  private readonly types = new Map<string, Type[]>();
  private readonly packages = new Map<string, string[]>();
  private readonly builds: Builds;

  constructor(private readonly sources: Sources<JavaOutline>) {
    this.builds = new Builds(sources);
    for (const path of sources.paths) {
      const { package: name, declarations } = sources.summaries.of(path);
      if (declarations.length > 0) appendTo(this.packages, name, path);
      for (const declaration of declarations)
        appendTo(this.types, `${name}.${declaration.name}`, { path, declaration });
    }
  }

  in(path: string): FileNames {
    const outline = this.sources.summaries.of(path);
    const wildcards = outline.imports.filter(({ binds }) => binds === "*");
    const ofImport = ({ from, binds }: WrittenImport): Destination[] => {
      const files = binds === "*" ? this.packages.get(from) : undefined;
      return files?.map((each) => ({ target: inFile(each) })) ?? this.qualified(path, from.split("."), binds === "*");
    };
    const ofName = ({ path: name }: { path: string }): Destination[] => {
      const parts = name.split(".");
      const [first = "", ...rest] = parts;
      if (outline.declarations.some((each) => each.name === first)) return [{ target: inFile(path, parts) }];
      const single = outline.imports.filter(({ binds }) => binds === first);
      if (single.length > 0)
        return single.flatMap((through) =>
          passing(through, this.qualified(path, [...through.from.split("."), ...rest])),
        );
      const beside = this.declared(path, outline.package, parts);
      if (beside.length > 0) return beside;
      const onDemand = wildcards.flatMap((through) => passing(through, this.onDemand(path, through.from, parts)));
      if (onDemand.length > 0) return onDemand;
      if (javaLang.has(first)) return [{ target: { kind: "global", name } }];
      if (!isTypeName(first)) return this.looksQualified(parts) ? this.qualified(path, parts) : [];
      const [through, second] = wildcards.filter(
        ({ from }) => !this.packages.has(from) && !from.split(".").some(isTypeName),
      );
      // A constant or a nested type may be inherited, but one in capitals is too likely to be.
      return through && !second && /\p{Ll}/u.test(first) ? [{ target: inPackage(through.from, parts), through }] : [];
    };
    return {
      outline,
      ofImport,
      ofName,
      isWholesale: ({ from, binds }) => binds === "*" && this.packages.has(from),
    };
  }

  /** What `import from.*` offers under this name: a type of that package, or a member of that type. */
  private onDemand(user: string, from: string, parts: readonly string[]): Destination[] {
    if (this.packages.has(from)) return this.declared(user, from, parts);
    return this.visible(user, this.types.get(from))
      .filter(({ declaration }) => declaration.members.some(({ name }) => name === parts[0]))
      .map(({ path, declaration }) => ({ target: inFile(path, [declaration.name, ...parts]) }));
  }

  private declared(user: string, inside: string, parts: readonly string[]): Destination[] {
    return this.visible(user, this.types.get(`${inside}.${parts[0]}`)).map(({ path }) => ({
      target: inFile(path, parts),
    }));
  }

  /** A name that starts with its package. */
  private qualified(user: string, parts: readonly string[], mayBePackage: boolean = false): Destination[] {
    for (let end = 1; end < parts.length; end++) {
      const found = this.declared(user, parts.slice(0, end).join("."), parts.slice(end));
      if (found.length > 0) return found;
    }
    const capital = parts.findIndex(isTypeName);
    const end = capital > 0 ? capital : parts.length - (mayBePackage ? 0 : 1);
    const [name, rest] = [parts.slice(0, end).join("."), parts.slice(end)];
    // A type that one's own package lacks is generated by the build, and belongs to that package all the same.
    const neighbour = this.packages.get(name)?.[0];
    return [
      {
        target: neighbour
          ? inFile(posix.join(posix.dirname(neighbour), `${rest[0]}.java`), rest)
          : inPackage(name, rest),
      },
    ];
  }

  /** `a.b.Type` is taken for a package's type. `config.Default` and `a.b.LIMIT` may start at an inherited field. */
  private looksQualified(parts: readonly string[]): boolean {
    const capital = parts.findIndex(isTypeName);
    if (capital < 1) return false;
    if (this.packages.has(parts.slice(0, capital).join("."))) return true;
    return (
      /^(?:javax?|jakarta|com|org|net|io|lombok)$/.test(parts[0] ?? "") ||
      (capital > 1 && /\p{Ll}/u.test(parts[capital] ?? ""))
    );
  }

  private visible(user: string, types: readonly Type[] = []): readonly Type[] {
    return types.length > 1 ? this.builds.nearest(user, types) : types;
  }
}

function passing(through: WrittenImport, destinations: readonly Destination[]): Destination[] {
  return destinations.map((destination) => ({ ...destination, through }));
}

function isTypeName(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}
