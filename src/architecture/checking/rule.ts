import type { RuleSummary } from "../../model/architecture.js";
import type { SourceFile } from "../../model/code-index.js";
import type { Diagnostic } from "../../model/diagnostic.js";
import type { ViolationCode } from "../../model/diagnostics/architecture.js";
import type { Constraint, Selector } from "../../model/intent.js";
import type { Location } from "../../model/location.js";
import type { CodeLookup } from "../selectors/lookup.js";
import type { RuleContext, Site } from "./context.js";

/** What one rule of the language means. Each file in `rules/` makes one from the rule as it was written. */
export interface RuleCheck {
  /** A clause: "services must not depend on storage". */
  readonly inWords: string;
  /** The side that has to select code of the codebase for the rule to say anything. */
  readonly examines?: Selector;
  /** The side that the rule keeps code away from. While it is empty, the rule shows nothing. */
  readonly guards?: Selector;
  /** The side that lets code pass. With a name mistyped there, the rule would accuse the innocent, so it is not run. */
  readonly permits?: readonly Selector[];
  /** Whether it sees imports `as written`, even if it does not say so. */
  readonly asWritten?: boolean;
  /** It asks for uses rather than forbidding them, so an `allow` takes none away. */
  readonly requiresUses?: boolean;
  /** The modules that a graph must draw apart for its violations to show, beyond those that it names. */
  draws?(lookup: CodeLookup): string[];
  /** Whether a selector that matches no module or symbol still means something to this rule. */
  understands?(lookup: CodeLookup, selector: Selector): boolean;
  /** Whether whoever edits the file should know of the rule. By default, whether `examines` selects any of it. */
  governs?(lookup: CodeLookup, file: SourceFile): boolean;
  /** Whether there is enough code to break it, for a rule that needs more than a match on each side. */
  canFail?(context: RuleContext): boolean;
  check(context: RuleContext): Finding[];
}

/** A rule in its place in a concern. */
export interface ConcernRule extends RuleCheck {
  readonly constraint: string;
  readonly summary: RuleSummary;
  readonly selectors: readonly Selector[];
  readonly ignoringTypes?: boolean;
  readonly isScope?: boolean;
  /** What its constraint says beside its rules. Layers and boundaries have none. */
  readonly terms?: Constraint;
  /** What each `for each` around it goes over, outermost first. */
  readonly loops?: readonly Selector[];
  /** For a rule in a `for each`, its copies. They are what is checked. */
  instances?(lookup: CodeLookup): ConcernRule[];
}

/** The least that a baseline can excuse. Paths are as shown. */
export interface Occurrence {
  readonly file: string;
  readonly target?: string;
  readonly name?: string;
  /** The use at fault, if one is. */
  readonly site?: Site;
}

export interface Description {
  readonly message: string;
  readonly suggestion?: string;
  readonly location: Location;
  readonly target?: string;
  readonly chain?: readonly Location[];
}

/** Occurrences that are told as one violation, such as five names in one import. */
export interface Finding {
  readonly code: ViolationCode;
  /** None when the fault is in the concern, which no baseline excuses. */
  readonly occurrences: readonly Occurrence[];
  /** Tells of the occurrences that are new, if any are. */
  describe(isNew: (occurrence: Occurrence) => boolean): Description | undefined;
}

export function finding<Detailed extends Occurrence>(
  code: ViolationCode,
  occurrences: readonly Detailed[],
  describe: (first: Detailed, all: readonly Detailed[]) => Description,
): Finding {
  return {
    code,
    occurrences,
    describe(isNew) {
      const fresh = occurrences.filter(isNew);
      return fresh[0] && describe(fresh[0], fresh);
    },
  };
}

/** A finding of one occurrence. */
export function findingAt(location: Location, { code, message }: Diagnostic, name?: string): Finding {
  return finding(code as ViolationCode, [{ file: location.file, name }], () => ({ message, location }));
}

export function faultInConcern(location: Location, { code, message, suggestion }: Diagnostic): Finding {
  return { code: code as ViolationCode, occurrences: [], describe: () => ({ message, location, suggestion }) };
}

/** A selector as a sentence has it: `[services]` is "services". */
export function spoken(selector: Selector): string {
  const [only, second] = selector.kind === "list" ? selector.members : [];
  return only && !second ? spoken(only) : selector.text;
}
