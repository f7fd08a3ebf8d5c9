import type { SourceFile, Use } from "../model/code-index.js";
import type { Selector } from "../model/intent.js";
import type { Selection } from "./selection.js";
import { select, selectFiles } from "./selectors.js";
import type { Survey } from "./survey.js";
import { containerOf, fileThing, originOf, type Thing } from "./things.js";

/** A use, with the file that makes it. */
export interface Site {
  readonly file: SourceFile;
  readonly use: Use;
}

/** Some of the code, which a rule is about. */
export type Code = Pick<Selection, "has" | "namesSymbols">;

/** One rule's look at the code. It remembers the files examined, since only their blind spots matter. */
export class Inspection {
  readonly examined = new Set<SourceFile>();
  private readonly members: ReadonlySet<string>;

  constructor(
    readonly survey: Survey,
    private readonly rule: { readonly ignoringTypes?: boolean; readonly selectors: readonly Selector[] },
  ) {
    this.members = new Set(rule.selectors.flatMap((selector) => this.select(selector).members));
  }

  select(selector: Selector): Selection {
    return select(this.survey, selector);
  }

  files(selector: Selector): SourceFile[] {
    return selectFiles(this.survey, selector);
  }

  /** The item of a list that selects the thing, so that a message need not recite the whole list. */
  itemFor(selector: Selector, thing: Thing): string {
    const item = selector.kind === "list" && selector.members.find((member) => this.select(member).has(thing));
    return item ? this.itemFor(item, thing) : selector.text;
  }

  /** The uses that count for this rule. */
  usesIn(file: SourceFile): readonly Use[] {
    const { index } = this.survey;
    this.examined.add(file);
    const named = index.usesIn(file);
    return this.counted(this.members.size === 0 ? named : [...named, ...index.memberUsesIn(file, this.members)]);
  }

  /** The same of a file that is left out of the codebase, whose blind spots are not the rule's concern. */
  usesInPassing(file: SourceFile): readonly Use[] {
    return this.counted(this.survey.index.usesIn(file));
  }

  private counted(uses: readonly Use[]): readonly Use[] {
    return this.rule.ignoringTypes ? uses.filter(({ typeOnly }) => !typeOnly) : uses;
  }

  /** The files in which the code may use something that is sought. It is quick, and rules out most. */
  suspects(code: Code, files: readonly SourceFile[], sought: Code): SourceFile[] {
    const holding = files.filter((file) => isDivided(code, file) || code.has(fileThing(file)));
    if (sought.namesSymbols) return holding;
    const { survey } = this;
    const isFile = memoised((path) => sought.has(fileThing({ path })) || !!survey.fileAt(path)?.innerModules?.length);
    const isPackage = memoised((name) => sought.has({ kind: "package", name }));
    const isGlobal = memoised((name) => sought.has({ kind: "global", name }));
    return holding.filter((file) => {
      this.examined.add(file);
      const reach = survey.index.reachOf(file);
      return reach.files.some(isFile) || reach.packages.some(isPackage) || reach.globals.some(isGlobal);
    });
  }

  /** The uses that the given code makes in one file. A file with none of that code is not read. */
  usesBy(code: Code, file: SourceFile): readonly Use[] {
    if (!isDivided(code, file)) return code.has(fileThing(file)) ? this.usesIn(file) : [];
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
    has: (thing) => !selections.some((selection) => selection.has(thing)),
    namesSymbols: selections.some(({ namesSymbols }) => namesSymbols),
  };
}
