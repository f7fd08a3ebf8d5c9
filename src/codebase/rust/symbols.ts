import type { CodeSymbol, Target } from "../../model/code-index.js";
import { appendTo, uniqueBy } from "../../model/collections.js";
import { scopeOf } from "./crates/module-tree.js";
import type { Item, RustFile } from "./crates/scope.js";
import { type Meaning, targetOf } from "./names/meaning.js";
import type { Resolver } from "./names/resolver.js";
import type { Impl, WrittenItem } from "./summary.js";

const kinds: Readonly<Record<WrittenItem["kind"], CodeSymbol["kind"]>> = {
  struct: "class",
  enum: "enum",
  trait: "interface",
  type: "type",
  fn: "function",
  macro: "function",
  const: "variable",
};

/** Declarations with their methods and traits, which an `impl` in any file may add. */
export class Symbols {
  private readonly impls = new Map<Item, { written: Impl; file: RustFile }[]>();

  constructor(
    files: readonly RustFile[],
    private readonly resolver: Resolver,
  ) {
    for (const file of files) {
      for (const written of file.summary.impls) {
        const types = new Set(itemsAmong(resolver.ofPath(scopeOf(file, written), written.type, "item")));
        // An `impl` on an alias is one on the type that it names.
        for (const type of types) for (const named of itemsAmong(this.namedBy(type))) types.add(named);
        for (const type of types) appendTo(this.impls, type, { written, file });
      }
    }
  }

  /** Where a method is written, when that is not the module of its type. Only types can choose among traits. */
  homesOf(method: Meaning): Target[] {
    if (method.kind !== "item" || method.member === undefined) return [];
    return (this.impls.get(method.item) ?? [])
      .filter(
        ({ written }) => written.trait === undefined && written.members.some(({ name }) => name === method.member),
      )
      .map(({ written, file }) => scopeOf(file, written).module)
      .filter((module) => module !== method.item.scope.module)
      .flatMap((module) => targetOf({ kind: "module", module, via: [] }) ?? []);
  }

  in(file: RustFile): CodeSymbol[] {
    return file.items.filter(({ scope }) => !scope.outer).map((item) => this.describe(item));
  }

  private describe(item: Item): CodeSymbol {
    const { name, kind, line, column, endLine } = item.written;
    const impls = this.impls.get(item) ?? [];
    // A position is within the symbol's own file, so a method written in another points at the type.
    const methods = impls.flatMap(({ written, file }) =>
      file === item.file
        ? written.members
        : written.members.map((member) => ({
            ...member,
            line,
            column,
            endLine,
            writtenAt: { ...member, path: file.path },
          })),
    );
    const members = uniqueBy([...item.written.members, ...methods], (member) => member.name);
    return {
      name,
      kind: kinds[kind],
      line,
      column,
      endLine,
      innerModule: item.scope.module.innerModule,
      members,
      supertypes: [
        ...impls.flatMap(({ written, file }) => this.traitsOf(written, file)),
        ...this.namedBy(item).flatMap((type) => targetOf(type) ?? []),
      ],
      decorators: item.written.attributes?.map((path) => path.replaceAll("::", ".")) ?? [],
      continuedIn: [...new Set(impls.filter(({ file }) => file !== item.file).map(({ file }) => file.path))],
    };
  }

  private namedBy({ scope, written: { aliasOf } }: Item): Meaning[] {
    return aliasOf === undefined ? [] : this.resolver.ofPath(scope, aliasOf, "item");
  }

  private traitsOf(written: Impl, file: RustFile): Target[] {
    if (written.trait === undefined) return [];
    const meanings = this.resolver.ofPath(scopeOf(file, written), written.trait, "trait");
    // A derive that `#[macro_use] extern crate` brings in has no import to follow.
    if (meanings.length === 0) return [{ kind: "global", name: written.trait }];
    return meanings.flatMap((meaning) => targetOf(meaning) ?? []);
  }
}

function itemsAmong(meanings: readonly Meaning[]): Item[] {
  return meanings.flatMap((meaning) => (meaning.kind === "item" && meaning.member === undefined ? meaning.item : []));
}
