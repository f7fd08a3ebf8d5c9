import type { SourceFile } from "../model/code-index.js";
import type { Diagnostic } from "../model/diagnostic.js";
import type { ViolationCode } from "../model/diagnostics/architecture.js";
import type { Selector } from "../model/intent.js";
import type { Location } from "../model/location.js";
import type { Inspection } from "./inspection.js";
import type { Survey } from "./survey.js";

/** What one rule of the language means. Each file in `rules/` makes one from the rule as it was written. */
export interface RuleCheck {
  /** A clause: "services must not depend on storage". */
  readonly inWords: string;
  /** The side that has to select code of the codebase for the rule to say anything. */
  readonly examines?: Selector;
  /** The side that lets code pass. With a name mistyped there, the rule would accuse the innocent, so it is not run. */
  readonly permits?: readonly Selector[];
  /** Whether a selector that matches no module or symbol still means something to this rule. */
  understands?(survey: Survey, selector: Selector): boolean;
  /** Whether whoever edits the file should know of the rule. By default, whether `examines` selects any of it. */
  governs?(survey: Survey, file: SourceFile): boolean;
  inspect(inspection: Inspection): Finding[];
}

/** The least that a baseline can excuse. Paths are as shown. */
export interface Offence {
  readonly file: string;
  readonly target?: string;
  readonly name?: string;
}

export interface Description {
  readonly message: string;
  readonly location: Location;
  readonly target?: string;
  readonly chain?: readonly Location[];
}

/** Offences that are told as one violation, such as five names in one import. */
export interface Finding {
  readonly code: ViolationCode;
  /** None when the fault is in the concern, which no baseline excuses. */
  readonly offences: readonly Offence[];
  /** Tells of the offences that are new, if any are. */
  describe(isNew: (offence: Offence) => boolean): Description | undefined;
}

export function finding<Detailed extends Offence>(
  code: ViolationCode,
  offences: readonly Detailed[],
  describe: (first: Detailed, all: readonly Detailed[]) => Description,
): Finding {
  return {
    code,
    offences,
    describe(isNew) {
      const fresh = offences.filter(isNew);
      return fresh[0] && describe(fresh[0], fresh);
    },
  };
}

/** A finding of one offence. */
export function offenceAt(location: Location, { code, message }: Diagnostic, name?: string): Finding {
  return finding(code as ViolationCode, [{ file: location.file, name }], () => ({ message, location }));
}

export function faultInConcern(location: Location, { code, message }: Diagnostic): Finding {
  return { code: code as ViolationCode, offences: [], describe: () => ({ message, location }) };
}

/** A selector as a sentence has it: `[services]` is "services". */
export function spoken(selector: Selector): string {
  const [only, second] = selector.kind === "list" ? selector.members : [];
  return only && !second ? spoken(only) : selector.text;
}
