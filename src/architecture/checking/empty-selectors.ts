import type { SourceFile } from "../../model/code-index.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { SelectorHints } from "../../model/diagnostics/architecture.js";
import type { Selector } from "../../model/intent.js";
import { nearestNames } from "../../model/suggestion.js";
import { quoted } from "../../model/wording.js";
import { composed, fileElement } from "../selectors/elements.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { allPartsOf, partsOf, select, selectFiles } from "../selectors/select.js";
import { RuleContext } from "./context.js";
import { type ConcernRule, type Finding, faultInConcern } from "./rule.js";

/** Each suggestion reads every name in the codebase, so only this many selectors get one. */
const mostSuggestions = 50;

export interface EmptySelector extends Finding {
  readonly selector: Selector;
}

/** Finds the selectors that match nothing. Each is one finding, however many rules reach it through a scope. */
export class EmptySelectors {
  private readonly known = new Map<Selector, readonly EmptySelector[]>();
  private suggestions = 0;

  constructor(private readonly lookup: CodeLookup) {}

  /**
   * What is wrong with the selectors of a rule. In a `for each`, one is at fault only if it is empty for every member.
   * With a fault on the side that permits, the rule would accuse all the code that it was meant to allow.
   */
  faultsOf(
    rule: ConcernRule,
    instances: readonly ConcernRule[],
  ): { faults: readonly Finding[]; wouldAccuseAll: boolean } {
    const emptyIn = (one: ConcernRule, selectors: readonly Selector[] = []): EmptySelector[] =>
      selectors.flatMap((it) => this.in(it)).filter(({ selector }) => !this.isUnderstood(one, selector));
    const [outermost, ...inner] = rule.loops ?? [];
    const inLoop = outermost ? emptyIn(rule, [outermost]) : [];
    if (outermost && (inLoop.length > 0 || instances.length === 0)) {
      const noMembers = [outermost, ...inner].some(isOptional) ? [] : [this.finding(inner.at(-1) ?? outermost, "code")];
      return { faults: inLoop.length > 0 ? inLoop : noMembers, wouldAccuseAll: false };
    }
    const misnamed = inEvery(instances, (one) => emptyIn(one, one.selectors));
    return {
      faults:
        misnamed.length > 0
          ? misnamed
          : inEvery(instances, ({ examines }) => (examines ? this.withoutCode(examines) : [])),
      wouldAccuseAll: inEvery(instances, (one) => emptyIn(one, one.permits)).length > 0,
    };
  }

  /** A rule that sees imports as written sees those of assets too, so a glob may be meant for them. */
  private isUnderstood(rule: ConcernRule, selector: Selector): boolean {
    const { lookup } = this;
    if (rule.understands?.(lookup, selector)) return true;
    if (selector === rule.examines || !new RuleContext(lookup, rule).asWritten) return false;
    return lookup.users(true).unlisted.some((path) => select(lookup, selector).has(fileElement({ path })));
  }

  /** `likely` are the files to look in first, which spares parsing the rest. */
  private in(selector: Selector, likely?: readonly SourceFile[]): readonly EmptySelector[] {
    const findings = this.known.get(selector) ?? [...new Set(this.search(selector, likely))];
    this.known.set(selector, findings);
    return findings;
  }

  /** For the side of a rule that must be code, which a package, or a symbol imported from one, is not. */
  private withoutCode(selector: Selector): EmptySelector[] {
    if (isOptional(selector) || select(this.lookup, selector).matches().length > 0) return [];
    return [this.finding(selector, "code that is declared")];
  }

  /** A glob that leaves the codebase selects files that are not listed, so it does not count as empty. */
  isOptionalAndEmpty(selector: Selector): boolean {
    const leaves = allPartsOf([selector]).some((part) => part.kind === "glob" && part.pattern.startsWith("../"));
    return isOptional(selector) && !leaves && this.isEmpty(selector);
  }

  private search(selector: Selector, likely?: readonly SourceFile[]): readonly EmptySelector[] {
    switch (selector.kind) {
      case "optional":
      case "package":
      case "global":
      case "dependency":
      case "license":
      case "imported":
      case "variable":
        return [];
      case "scope":
        return this.in(selector.selector, likely);
      case "list":
        return selector.members.flatMap((member) => this.in(member, likely));
      case "except":
        return this.orWhole(selector, [...this.in(selector.base, likely), ...this.in(selector.excluded, likely)]);
      case "within": {
        const inModules = this.in(selector.base, selectFiles(this.lookup, selector.modules));
        return this.orWhole(selector, [...inModules, ...this.in(selector.modules)]);
      }
      default:
        if (likely && select(this.lookup, selector).matches(likely).length > 0) return [];
        return this.isEmpty(selector) ? [this.finding(selector, soughtBy[selector.kind])] : [];
    }
  }

  private orWhole(selector: Selector, inParts: readonly EmptySelector[]): readonly EmptySelector[] {
    if (inParts.length > 0 || isOptional(selector) || !this.isEmpty(selector)) return inParts;
    return [this.finding(selector, "code")];
  }

  private isEmpty(selector: Selector): boolean {
    const selection = select(this.lookup, selector);
    if (selection.namesExternals || selection.matches().length > 0) return false;
    return !(selection.namesSymbols && this.lookup.externals().some(({ element }) => selection.has(element)));
  }

  private finding(selector: Selector, sought: string): EmptySelector {
    const hints = this.suggestions++ < mostSuggestions ? hintsFor(this.lookup, selector) : {};
    const facts = { selector: selector.text, sought, root: this.lookup.index.root, ...hints };
    return { ...faultInConcern(selector.location, diagnostic("empty-selector", facts)), selector };
  }
}

const soughtBy = {
  name: "module or symbol",
  wildcard: "symbol",
  glob: "source file",
  workspace: "workspace package",
  tagged: "workspace package",
  decorated: "top-level symbol",
} as const;

/** The faults that every copy of a rule has at the same place. Mostly the first copy settles that there are none. */
function inEvery(
  [first, ...others]: readonly ConcernRule[],
  faultsOf: (rule: ConcernRule) => readonly EmptySelector[],
): readonly EmptySelector[] {
  let common = first ? faultsOf(first) : [];
  for (const other of others) {
    if (common.length === 0) break;
    const places = new Set(faultsOf(other).map(({ selector }) => selector.location));
    common = common.filter(({ selector }) => places.has(selector.location));
  }
  return common;
}

/** Whether the selector as a whole is allowed to match nothing. */
export function isOptional(selector: Selector): boolean {
  const reached = new Set([selector]);
  for (const next of reached) {
    if (next.kind === "optional") return true;
    for (const part of next.kind === "except" ? [next.base] : partsOf(next)) reached.add(part);
  }
  return false;
}

/** The declared names of the same shape as `name`: symbols, or members written `Symbol.member`. */
export function symbolNamesLike(lookup: CodeLookup, name: string): string[] {
  const symbols = lookup.symbols();
  if (!name.includes(".")) return [...symbols.keys()];
  return [...symbols.values()].flat().flatMap(({ symbol }) => symbol.members.map((it) => `${symbol.name}.${it.name}`));
}

/** What an empty selector may have been meant to say. */
function hintsFor(lookup: CodeLookup, selector: Selector): SelectorHints {
  const modules = lookup.modules.keys();
  if (selector.kind === "name") {
    const name = composed(selector.name);
    return {
      nearest: qualifiedSymbol(lookup, name) ?? nearestNames(name, [...modules, ...symbolNamesLike(lookup, name)]),
      external: externalNamed(lookup, name),
      deeper: modules.filter((module) => module.endsWith(`.${name}`)),
    };
  }
  if (selector.kind === "wildcard") return { nearest: nearestWildcards(selector.pattern, lookup) };
  if (selector.kind === "workspace")
    return {
      nearest: nearestNames(
        selector.pattern,
        lookup.workspace.map(({ name }) => name),
      ),
    };
  if (selector.kind === "tagged")
    return {
      nearest: nearestNames(
        selector.pattern,
        lookup.workspace.flatMap(({ tags }) => tags),
      ),
    };
  if (selector.kind === "decorated") {
    const decorators = [...lookup.symbols().values()].flat().flatMap(({ symbol }) => symbol.decorators ?? []);
    return { nearest: nearestNames(selector.pattern, decorators) };
  }
  if (selector.kind !== "glob") return {};
  return { nearest: nearestGlobs(selector.pattern, lookup), external: externalNamed(lookup, selector.pattern) };
}

/** `StripeClient` for `payments.StripeClient`: a symbol is named without its module. */
function qualifiedSymbol(lookup: CodeLookup, name: string): string[] | undefined {
  const dot = name.lastIndexOf(".");
  const symbol = name.slice(dot + 1);
  return lookup.modules.get(name.slice(0, dot)) && lookup.symbols().has(symbol) ? [symbol] : undefined;
}

/** `package "pg"` for `pg`, and `global "fetch"` for `fetch`, if the code uses them. */
function externalNamed(lookup: CodeLookup, name: string): string | undefined {
  const dotted = (text: string): string => `${text.replace(/^node:/, "").replaceAll("/", ".")}.`;
  const found = lookup.externals().find(({ element }) => dotted(element.name).startsWith(dotted(name)));
  return found && `${found.element.kind} ${quoted(name)}`;
}

/** `*Client` for `*Cleint`: the pattern with its text replaced by a run of words from a real name. */
function nearestWildcards(pattern: string, lookup: CodeLookup): string[] {
  const [before, after] = [pattern.startsWith("*") ? "*" : "", pattern.endsWith("*") ? "*" : ""];
  const runs = [...lookup.symbols().keys()].flatMap((name) => {
    const words = name.split(/(?=\p{Lu})/u);
    if (before && after) return words;
    return words.map((_, index) => (before ? words.slice(index) : words.slice(0, index + 1)).join(""));
  });
  return nearestNames(pattern.replaceAll("*", ""), runs).map((run) => `${before}${run}${after}`);
}

/** The glob with its leading folders corrected, or without the codebase's own folder in front. */
function nearestGlobs(glob: string, lookup: CodeLookup): string[] {
  const root = `${lookup.index.root.split("/").at(-1)}/`;
  if (glob.startsWith(root)) return [glob.slice(root.length)];
  const [, fixed = "", rest = ""] = /^([^*?{]*)(\/.*|$)/.exec(glob) ?? [];
  const depth = fixed.split("/").length;
  const paths = lookup.index.files.map(({ path }) => path.split("/", depth).join("/"));
  return nearestNames(fixed, paths).map((path) => path + rest);
}
