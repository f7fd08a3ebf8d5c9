import type { SourceFile, Use } from "../../model/code-index.js";
import type { Allowance, Selector } from "../../model/intent.js";
import { quoted } from "../../model/wording.js";
import {
  type CodeElement,
  containerOf,
  elementsUsed,
  fileElement,
  firstDependency,
  originOf,
  type RuleUse,
} from "../selectors/elements.js";
import { asWritten } from "../selectors/imports.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { factsOf, traitsOf } from "../selectors/packages.js";
import { allPartsOf, select, selectFiles } from "../selectors/select.js";
import { elementsOf, type Selection } from "../selectors/selection.js";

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
  readonly asWritten: boolean;
  private readonly members: ReadonlySet<string>;
  /** The kinds of its selectors that pick by how something is used. */
  private readonly asked: ReadonlySet<Selector["kind"]>;

  constructor(
    readonly lookup: CodeLookup,
    private readonly rule: {
      readonly asWritten?: boolean;
      readonly requiresUses?: boolean;
      readonly ignoringTypes?: boolean;
      readonly selectors: readonly Selector[];
    },
    private readonly allowances: readonly Allowance[] = [],
  ) {
    this.members = new Set(rule.selectors.flatMap((selector) => this.select(selector).members));
    const aboutUses = allPartsOf(rule.selectors.filter((selector) => this.select(selector).namesUses));
    this.asked = new Set(aboutUses.map(({ kind }) => kind));
    this.asWritten = Boolean(rule.asWritten) || this.asked.has("imported");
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
    return this.counted(file, this.members.size === 0 ? named : [...named, ...index.memberUsesIn(file, this.members)]);
  }

  /** The same of a file that is left out of the codebase, whose blind spots are not the rule's concern. */
  usesInPassing(file: SourceFile): readonly Use[] {
    return this.counted(file, this.lookup.index.usesIn(file));
  }

  private counted(file: SourceFile, all: readonly Use[]): readonly RuleUse[] {
    const { lookup, rule } = this;
    let uses: readonly RuleUse[] = this.asWritten ? asWritten(lookup.index, file, all) : all;
    if (rule.ignoringTypes) uses = uses.filter(({ typeOnly }) => !typeOnly);
    if (this.asked.size > 0) uses = uses.map((use) => ({ ...use, usedIn: file.path }));
    if (rule.requiresUses || this.allowances.length === 0) return uses;
    return uses.filter((use) => !this.allowances.some((allowance) => excuses(lookup, allowance, { file, use })));
  }

  /** Whether a chain can go on from the use's target. */
  leadsOn({ isBare, target }: RuleUse): boolean {
    return !isBare || (target.kind === "file" && this.lookup.fileAt(target.path) !== undefined);
  }

  /** The path of each file that the uses of this one lead to or pass. */
  filesUsedBy(file: SourceFile): readonly string[] {
    const isListed = this.lookup.fileAt(file.path) !== undefined;
    if (isListed) this.examined.add(file);
    if (isListed && !this.asWritten && !this.rule.ignoringTypes) return this.lookup.index.reachOf(file).files;
    const uses = isListed ? this.usesIn(file) : this.usesInPassing(file);
    return [
      ...new Set(
        uses
          .filter((use) => this.leadsOn(use))
          .flatMap(elementsUsed)
          .flatMap((it) => (it.kind === "file" ? it.path : [])),
      ),
    ];
  }

  /** The files that may use any of a selection, which are all of them unless it holds nothing but files. */
  usersOf(selection: Selection): readonly SourceFile[] {
    if (selection.namesSymbols || selection.namesExternals || selection.namesUses) return this.lookup.index.files;
    const { byPath, unlisted, withBlindSpots } = this.lookup.users(this.asWritten);
    const paths = [
      ...elementsOf(selection).map(({ path }) => path),
      ...unlisted.filter((path) => selection.has(fileElement({ path }))),
    ];
    return [...new Set([...paths.flatMap((path) => byPath.get(path) ?? []), ...withBlindSpots])];
  }

  /** What the rule's selectors saw in how the element is used, to end a message with: ` (dependency "dev")`. */
  usageOf(element: CodeElement): string {
    const facts = this.asked.size > 0 ? factsOf(this.lookup, element) : undefined;
    const seen = {
      dependency: facts && traitsOf(facts),
      license: facts?.installed && [facts.installed.license],
      imported: element.forms,
    };
    const said = (["dependency", "license", "imported"] as const)
      .filter((kind) => this.asked.has(kind))
      .flatMap((kind) => seen[kind]?.map((value) => `${kind} ${quoted(value)}`) ?? []);
    return said.length > 0 ? ` (${said.join(", ")})` : "";
  }

  /** The files in which the code may use something that is sought. It is quick, and rules out most. */
  candidates(code: Code, files: readonly SourceFile[], sought: Code): SourceFile[] {
    const holding = files.filter((file) => isDivided(code, file) || code.has(fileElement(file)));
    if (sought.namesSymbols || this.asWritten || this.asked.size > 0) return holding;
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

export function excuses(lookup: CodeLookup, { from, to }: Allowance, { file, use }: Site): boolean {
  return select(lookup, from).has(originOf(file, use)) && firstDependency(use, select(lookup, to).has) !== undefined;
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
