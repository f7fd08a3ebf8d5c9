import type { BlindSpot, Extent, Position } from "../../model/code-index.js";

/** What one file says, by its text alone. Paths are joined by `::`, and each `scope` is a place in `scopes`. */
export interface Summary {
  /** The first is the file itself. */
  readonly scopes: WrittenScope[];
  readonly modules: WrittenModule[];
  readonly items: WrittenItem[];
  readonly impls: Impl[];
  readonly imports: WrittenImport[];
  readonly references: Reference[];
  readonly owners: Owner[];
  readonly syntaxError?: BlindSpot;
  /** The file begins with `#![cfg(test)]`. */
  test?: boolean;
}

/** A module's body, or a block that declares something. */
export interface WrittenScope {
  readonly parent?: number;
  /** A macro here may declare items that cannot be seen. */
  expandsMacros?: boolean;
}

/** One for tests is listed even when test code is left out, since the files that it declares are test code too. */
export interface WrittenModule extends Position {
  readonly scope: number;
  readonly name: string;
  readonly public: boolean;
  test?: boolean;
  /** The scope of its body, if it is written inline. */
  readonly body?: number;
  /** Each `#[path]` that it may have; `null` stands for the usual place. */
  readonly paths: readonly (string | null)[];
  /** `#[macro_use]`: its macros stay visible after it. */
  readonly sharesMacros: boolean;
}

export interface Member extends Extent {
  readonly name: string;
}

export interface WrittenItem extends Member {
  readonly scope: number;
  readonly kind: "struct" | "enum" | "trait" | "type" | "fn" | "const" | "macro";
  /** For a macro, `#[macro_export]`. */
  readonly public: boolean;
  readonly members: Member[];
  /** The type that a type alias names. */
  readonly aliasOf?: string;
  /** The paths of its attributes, and of what it derives. */
  readonly attributes?: readonly string[];
}

/** An `impl` block, a `#[derive]` or a supertrait. */
export interface Impl {
  readonly scope: number;
  readonly type: string;
  readonly trait?: string;
  readonly members: Member[];
}

export interface WrittenImport extends Position {
  readonly scope: number;
  readonly path: string;
  /** The name that it binds, `_`, or `*` for a glob. */
  readonly name: string;
  readonly public: boolean;
  /** `extern crate`, whose path is the name of a crate whatever else is in scope. */
  readonly externCrate?: boolean;
  /** The macros that `#[macro_use]` takes from that crate. An empty list takes them all. */
  readonly macros?: readonly string[];
  /** It stands in a macro that may never expand to it as written. */
  readonly quoted?: boolean;
  readonly owner?: number;
}

/**
 * How a path is used. `member` is `value.name` where the value's type is written down; the path is then the type's,
 * with the name added.
 */
export type Role = "type" | "value" | "macro" | "attribute" | "derive" | "member";

export interface Reference extends Position {
  readonly scope: number;
  readonly path: string;
  readonly role: Role;
  /** It stands in a macro's own syntax, where a name need not be one that is in scope. */
  readonly opaque?: boolean;
  readonly owner?: number;
}

/** The top-level declaration, and its member, that some code is part of. */
export interface Owner {
  readonly scope: number;
  readonly name: string;
  readonly member?: string;
  /** The type of an `impl` block as written, since it may be declared elsewhere. */
  readonly type?: string;
}
