import type { SourceFile, Use } from "../../model/code-index.js";
import type { Diagnostic } from "../../model/diagnostic.js";
import type { ViolationCode } from "../../model/diagnostics/architecture.js";
import type { Selector } from "../../model/intent.js";
import type { Location } from "../../model/location.js";
import { type CodeElement, containerOf, fileElement, originOf } from "../selectors/elements.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { select, selectFiles } from "../selectors/select.js";
import type { Selection } from "../selectors/selection.js";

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
  /** Whether a selector that matches no module or symbol still means something to this rule. */
  understands?(lookup: CodeLookup, selector: Selector): boolean;
  /** Whether whoever edits the file should know of the rule. By default, whether `examines` selects any of it. */
  governs?(lookup: CodeLookup, file: SourceFile): boolean;
  /** Whether there is enough code to break it, for a rule that needs more than a match on each side. */
  canFail?(context: RuleContext): boolean;
  check(context: RuleContext): Finding[];
}

/** The least that a baseline can excuse. Paths are as shown. */
export interface Occurrence {
  readonly file: string;
  readonly target?: string;
  readonly name?: string;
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

/** A use, with the file that makes it. */
export interface Site {
  readonly file: SourceFile;
  readonly use: Use;
}

/** Some of the code, which a rule is about. */
export type Code = Pick<Selection, "has" | "namesSymbols">;

/** One rule's look at the code. It remembers the files examined, since only their blind spots matter. */
export class RuleContext {
  readonly examined = new Set<SourceFile>();
  private readonly members: ReadonlySet<string>;

  constructor(
    readonly lookup: CodeLookup,
    private readonly rule: { readonly ignoringTypes?: boolean; readonly selectors: readonly Selector[] },
  ) {
    this.members = new Set(rule.selectors.flatMap((selector) => this.select(selector).members));
  }

  select(selector: Selector): Selection {
    return select(this.lookup, selector);
  }

  files(selector: Selector): SourceFile[] {
    return selectFiles(this.lookup, selector);
  }

  /** The item of a list that selects the element, so that a message need not recite the whole list. */
  itemFor(selector: Selector, element: CodeElement): string {
    const item = selector.kind === "list" && selector.members.find((member) => this.select(member).has(element));
    return item ? this.itemFor(item, element) : selector.text;
  }

  /** The uses that count for this rule. */
  usesIn(file: SourceFile): readonly Use[] {
    const { index } = this.lookup;
    this.examined.add(file);
    const named = index.usesIn(file);
    return this.counted(this.members.size === 0 ? named : [...named, ...index.memberUsesIn(file, this.members)]);
  }

  /** The same of a file that is left out of the codebase, whose blind spots are not the rule's concern. */
  usesInPassing(file: SourceFile): readonly Use[] {
    return this.counted(this.lookup.index.usesIn(file));
  }

  private counted(uses: readonly Use[]): readonly Use[] {
    return this.rule.ignoringTypes ? uses.filter(({ typeOnly }) => !typeOnly) : uses;
  }

  /** The files in which the code may use something that is sought. It is quick, and rules out most. */
  candidates(code: Code, files: readonly SourceFile[], sought: Code): SourceFile[] {
    const holding = files.filter((file) => isDivided(code, file) || code.has(fileElement(file)));
    if (sought.namesSymbols) return holding;
    const { lookup } = this;
    const isFile = memoised((path) => sought.has(fileElement({ path })) || !!lookup.fileAt(path)?.innerModules?.length);
    const isPackage = memoised((name) => sought.has({ kind: "package", name }));
    const isGlobal = memoised((name) => sought.has({ kind: "global", name }));
    return holding.filter((file) => {
      this.examined.add(file);
      const reach = lookup.index.reachOf(file);
      return reach.files.some(isFile) || reach.packages.some(isPackage) || reach.globals.some(isGlobal);
    });
  }

  /** The uses that the given code makes in one file. A file with none of that code is not read. */
  usesBy(code: Code, file: SourceFile): readonly Use[] {
    if (!isDivided(code, file)) return code.has(fileElement(file)) ? this.usesIn(file) : [];
    const own: Use[] = [];
    const usedByOthers = new Set<string>();
    for (const use of this.usesIn(file)) {
      if (code.has(originOf(file, use))) own.push(use);
      else if (use.owner) usedByOthers.add(sourceOf(use));
    }
    // An import at the top of a file may be there for the rest of the file. Then the references tell who is at fault.
    return own.filter((use) => use.kind !== "import" || use.owner || !usedByOthers.has(sourceOf(use)));
  }
}

function memoised(test: (name: string) => boolean): (name: string) => boolean {
  const answers = new Map<string, boolean>();
  return (name) => {
    const known = answers.get(name);
    if (known !== undefined) return known;
    const answer = test(name);
    answers.set(name, answer);
    return answer;
  };
}

/** What a use draws on. An import serves only the module that it stands in. */
function sourceOf({ innerModule, target }: Use): string {
  return `${innerModule?.join(".")}\0${containerOf(target)}`;
}

/** Whether the code might be one part of the file and not another. */
function isDivided(code: Code, file: SourceFile): boolean {
  return code.namesSymbols || Boolean(file.innerModules?.length);
}

/** All the code that none of the selections has. */
export function outside(...selections: readonly Code[]): Code {
  return {
    has: (element) => !selections.some((selection) => selection.has(element)),
    namesSymbols: selections.some(({ namesSymbols }) => namesSymbols),
  };
}
