import type { Files } from "../host/files.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { Location, Place } from "../model/location.js";
import type { Requirement } from "../model/requirements.js";

/** One format that requirements live in, which a model reads in place with `import <kind> "path or glob"`. */
export interface RequirementSource {
  /** The word after `import`. */
  readonly kind: string;
  /** Globs for the files to read when the import names a folder. */
  readonly filesInFolder: readonly string[];
  /** What counts as a requirement, for the error when there is none. */
  readonly expected: string;
  /** Whether the import may say which column holds which field. */
  readonly takesMapping?: boolean;
  /** Throws an `InputError` for a file that it cannot use. */
  read(request: SourceRequest): Promise<SourceContent>;
}

export const mappedFields = ["id", "title", "description", "type", "parent"] as const;
export type MappedField = (typeof mappedFields)[number];
/** The name of the column that holds a field. An empty name says that none does. */
export type Mapping = Readonly<Partial<Record<MappedField, string>>>;

/** One import. */
export interface SourceRequest {
  /** All of its files, as absolute paths. */
  readonly paths: readonly string[];
  /** The only way to read: it may show unsaved text, or an earlier commit. */
  readonly files: Files;
  /** Where the importing file is. */
  readonly folder: string;
  readonly mapping: Mapping;
}

export interface SourceContent {
  /** The language links their parents, and reports duplicate ids, dangling links and cycles, so a source need not. */
  readonly requirements: readonly SourceItem[];
  readonly passedOver: readonly PassedOver[];
  readonly diagnostics?: readonly Diagnostic[];
}

export interface SourceItem extends Omit<Requirement, "parent"> {
  /** For each parent, where in the item's file the link is, if that is not where the item starts. */
  readonly linkPlaces?: readonly (Location | undefined)[];
}

/** Something that was not taken as a requirement. */
export interface PassedOver {
  readonly name: string;
  /** A clause, such as "it is inactive". Those with one cause are counted together. */
  readonly cause: string;
  readonly location: Place;
  /** It was probably meant to be one, so it gets a warning of its own. */
  readonly isSuspicious?: boolean;
}
