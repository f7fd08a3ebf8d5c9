import type { SourceFile } from "../model/code-index.js";
import { diagnostic } from "../model/diagnostic.js";
import type { Selector } from "../model/intent.js";
import { hintsFor } from "./hints.js";
import { type Finding, faultInConcern } from "./rule.js";
import { partsOf, select, selectFiles } from "./selectors.js";
import type { Survey } from "./survey.js";

/** Each suggestion reads every name in the codebase, so only this many selectors get one. */
const mostSuggestions = 50;

export interface Emptiness extends Finding {
  readonly selector: Selector;
}

/** Finds the selectors that match nothing. Each is one finding, however many rules reach it through a scope. */
export class EmptySelectors {
  private readonly known = new Map<Selector, readonly Emptiness[]>();
  private suggestions = 0;

  constructor(private readonly survey: Survey) {}

  /** `likely` are the files to look in first, which spares parsing the rest. */
  in(selector: Selector, likely?: readonly SourceFile[]): readonly Emptiness[] {
    const findings = this.known.get(selector) ?? [...new Set(this.search(selector, likely))];
    this.known.set(selector, findings);
    return findings;
  }

  /** For the side of a rule that must be code, which a package, or a symbol imported from one, is not. */
  withoutCode(selector: Selector): Finding[] {
    if (isOptional(selector) || select(this.survey, selector).matches().length > 0) return [];
    return [this.finding(selector, "code that is declared")];
  }

  private search(selector: Selector, likely?: readonly SourceFile[]): readonly Emptiness[] {
    switch (selector.kind) {
      case "optional":
      case "package":
      case "global":
        return [];
      case "scope":
        return this.in(selector.selector, likely);
      case "list":
        return selector.members.flatMap((member) => this.in(member, likely));
      case "except":
        return this.orWhole(selector, [...this.in(selector.base, likely), ...this.in(selector.excluded, likely)]);
      case "within": {
        const inModules = this.in(selector.base, selectFiles(this.survey, selector.modules));
        return this.orWhole(selector, [...inModules, ...this.in(selector.modules)]);
      }
      default:
        if (likely && select(this.survey, selector).matches(likely).length > 0) return [];
        return this.isEmpty(selector) ? [this.finding(selector, soughtBy[selector.kind])] : [];
    }
  }

  private orWhole(selector: Selector, inParts: readonly Emptiness[]): readonly Emptiness[] {
    if (inParts.length > 0 || isOptional(selector) || !this.isEmpty(selector)) return inParts;
    return [this.finding(selector, "code")];
  }

  private isEmpty(selector: Selector): boolean {
    const selection = select(this.survey, selector);
    if (selection.namesOutsiders || selection.matches().length > 0) return false;
    return !(selection.namesSymbols && this.survey.outsiders().some(({ thing }) => selection.has(thing)));
  }

  private finding(selector: Selector, sought: string): Emptiness {
    const hints = this.suggestions++ < mostSuggestions ? hintsFor(this.survey, selector) : {};
    const facts = { selector: selector.text, sought, root: this.survey.index.root, ...hints };
    return { ...faultInConcern(selector.location, diagnostic("empty-selector", facts)), selector };
  }
}

const soughtBy = { name: "module or symbol", wildcard: "symbol", glob: "source file" } as const;

/** Whether the selector as a whole is allowed to match nothing. */
export function isOptional(selector: Selector): boolean {
  const reached = new Set([selector]);
  for (const next of reached) {
    if (next.kind === "optional") return true;
    for (const part of next.kind === "except" ? [next.base] : partsOf(next)) reached.add(part);
  }
  return false;
}
