import type { Target } from "../../model/code-index.js";
import { groupBy } from "../../model/collections.js";
import { inFile } from "../outline/link.js";
import type { GoFile, Packages } from "./packages.js";

/** From the name of each method to its signature, in which every named type is spelled by where it is declared. */
interface MethodSet {
  readonly methods: Map<string, string>;
  /** Nothing embedded in it is unknown. */
  isComplete: boolean;
}

interface Interface {
  readonly target: Target;
  readonly methods: ReadonlyMap<string, string>;
}

const bytes = "( [ ] uint8 ) ( int , error )";
const [read, write, close] = [{ Read: bytes }, { Write: bytes }, { Close: "(  ) ( error )" }];

/** Libraries are not read, so these stand for the interfaces of the standard one that are most often asked for. */
const standardInterfaces: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  any: {},
  error: { Error: "(  ) ( string )" },
  "fmt.Stringer": { String: "(  ) ( string )" },
  "io.Reader": read,
  "io.Writer": write,
  "io.Closer": close,
  "io.ReadCloser": { ...read, ...close },
  "io.WriteCloser": { ...write, ...close },
  "io.ReadWriter": { ...read, ...write },
  "io.ReadWriteCloser": { ...read, ...write, ...close },
  "net/http.Handler": { ServeHTTP: "( net/http.ResponseWriter , * net/http.Request ) (  )" },
  "sort.Interface": { Len: "(  ) ( int )", Less: "( int , int ) ( bool )", Swap: "( int , int ) (  )" },
};

const synonyms: ReadonlyMap<string, string> = new Map([
  ["byte", "uint8"],
  ["rune", "int32"],
]);

/** Which interfaces a type implements. The methods of `T` and of `*T` both count. */
export class MethodSets {
  private readonly sets = new Map<string, MethodSet>();
  /** By the name of their first method, so that a type is compared with few of them. */
  private interfaces?: ReadonlyMap<string | undefined, readonly Interface[]>;

  constructor(private readonly packages: Packages) {}

  implementedBy(file: GoFile, name: string): Target[] {
    const { methods } = this.of(file, name);
    this.interfaces ??= groupBy(this.allInterfaces(), (each) => [...each.methods.keys()][0]);
    const bySet = [undefined, ...methods.keys()]
      .flatMap((first) => this.interfaces?.get(first) ?? [])
      .filter((wanted) => [...wanted.methods].every(([method, signature]) => fits(methods.get(method), signature)))
      .map(({ target }) => target);
    // The compiler holds the code to an assertion, which is all there is to go by if the methods are a library's.
    const asserted = this.packages
      .of(file)
      .files.flatMap((each) =>
        each.outline.assertions
          .filter(([type]) => type === name)
          .flatMap(([, implemented]) => this.packages.ofName(each, implemented).map(({ target }) => target)),
      );
    return [...bySet, ...asserted].filter((it) => it.kind !== "file" || it.path !== file.path || it.symbol !== name);
  }

  private allInterfaces(): Interface[] {
    const own = this.packages
      .all()
      .flatMap(({ files }) => files)
      .flatMap((file) =>
        file.outline.declarations
          .filter(({ kind }) => kind === "interface")
          .map(({ name }) => ({ target: inFile(file.path, [name]), ...this.of(file, name) })),
      );
    const standard = Object.keys(standardInterfaces)
      .filter((key) => key !== "any")
      .map((key): Interface => {
        const [name = "", symbol] = key.split(".");
        return { target: symbol ? { kind: "package", name, symbol } : { kind: "global", name }, ...standardSet(key) };
      });
    return [...own.filter(({ isComplete }) => isComplete), ...standard];
  }

  private of(file: GoFile, name: string): MethodSet {
    const key = `${file.path}\0${name}`;
    const known = this.sets.get(key);
    if (known) return known;
    const set: MethodSet = { methods: new Map(), isComplete: true };
    this.sets.set(key, set);
    const declaration = file.outline.declarations.find((each) => each.name === name);
    for (const embedded of declaration?.supertypes ?? []) {
      const target = this.packages.ofName(file, embedded)[0]?.target;
      const { methods, isComplete } =
        target?.kind === "file"
          ? this.of(this.packages.fileAt(target.path), target.symbol ?? "")
          : standardSet(target ? keyOf(target) : "");
      for (const [method, signature] of methods) set.methods.set(method, signature);
      set.isComplete &&= isComplete;
    }
    for (const { file: home, method } of this.packages.of(file).methods.get(name) ?? []) {
      // Only its own package can have a method that is not exported.
      const qualified = /^\p{Lu}/u.test(method.name) ? method.name : `${home.folder}.${method.name}`;
      set.methods.set(qualified, this.spelled(home, method.signature.replace(/^func /, "")));
    }
    return set;
  }

  private spelled(file: GoFile, type: string, depth: number = 0): string {
    return type.replace(/[\p{L}_][\p{L}\p{N}_.]*/gu, (name) => {
      const target = this.packages.ofName(file, name)[0]?.target;
      if (target?.kind !== "file") return target ? (synonyms.get(name) ?? keyOf(target)) : name;
      const home = this.packages.fileAt(target.path);
      const alias = depth < 10 && home.outline.aliases.find(([each]) => each === target.symbol);
      return alias ? this.spelled(home, alias[1], depth + 1) : `${home.folder}.${target.symbol}`;
    });
  }
}

function keyOf(target: Exclude<Target, { kind: "file" }>): string {
  return target.kind === "package" ? `${target.name}.${target.symbol}` : target.name;
}

function standardSet(key: string): MethodSet {
  const isComplete = Object.hasOwn(standardInterfaces, key);
  return { methods: new Map(Object.entries(standardInterfaces[key] ?? {})), isComplete };
}

/** A type parameter, on either side, stands for any one type. */
function fits(actual: string | undefined, wanted: string): boolean {
  if (actual === undefined || actual === wanted) return actual === wanted;
  const covers = (general: string, other: string): boolean =>
    general.includes("?") &&
    new RegExp(`^${general.replace(/[.*+^${}()|[\]\\]/g, "\\$&").replaceAll("?", "[^,]+")}$`).test(other);
  return covers(wanted, actual) || covers(actual, wanted);
}
