import type { BlindSpot, CodeSymbol, Extent, ImportForm, Position } from "../../model/code-index.js";

/**
 * What one file says, by its text alone, in a language whose names are parts joined by dots: Python, Go or Java.
 * Local names are already gone from it. Each `owner` is a place in `owners`.
 */
export interface Outline {
  readonly declarations: Declaration[];
  readonly imports: WrittenImport[];
  /** Only the first of each name that one declaration or member uses in one role. */
  readonly references: Reference[];
  readonly owners: Owner[];
  readonly blindSpots: BlindSpot[];
}

export interface Member extends Extent {
  readonly name: string;
}

export interface Declaration extends Member {
  readonly kind: CodeSymbol["kind"];
  readonly members: Member[];
  /** These and the decorators are dotted names, as written. */
  readonly supertypes: string[];
  readonly decorators: string[];
}

export interface WrittenImport extends Position {
  /** The module or package, as written. */
  readonly from: string;
  /** What it takes from there: a name, or `*`. */
  readonly takes?: string;
  /** The name that it binds, and whether that is only inside a function or class. */
  readonly binds?: string;
  readonly isLocal?: boolean;
  readonly forms: ImportForm[];
  /** The code copes with its absence, so that is no blind spot. */
  readonly optional?: boolean;
  readonly owner?: number;
}

/** `member` is `value.name` where the value's type is written down; the path is then the type's, with the name added. */
export type Role = "type" | "value" | "member";

export interface Reference extends Position {
  readonly path: string;
  readonly role: Role;
  readonly owner?: number;
  /** The places in `imports` of those inside a function or class that bind its first name. */
  readonly boundBy?: readonly number[];
}

/** The top-level declaration, and its member, that some code is part of. */
export interface Owner {
  readonly symbol: string;
  readonly member?: string;
}
