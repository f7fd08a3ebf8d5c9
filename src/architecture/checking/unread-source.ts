import { posix } from "node:path";
import type { BlindSpotReport } from "../../model/architecture.js";
import type { UnreadFile } from "../../model/code-index.js";
import { groupBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { Selector } from "../../model/intent.js";
import { fileElement } from "../selectors/elements.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { select, selectFiles } from "../selectors/select.js";
import type { RuleCheck } from "./rule.js";

/** Gathers the source in languages without a connector that lies in the rules' folders. */
export class UnreadSource {
  private readonly concernsByFile = new Map<UnreadFile, Set<string>>();

  constructor(private readonly lookup: CodeLookup) {}

  /** Notes the unread files that a concern's rule is about, and tells whether there are any. */
  examine(concern: string, { examines, guards, governs }: RuleCheck): boolean {
    const { lookup } = this;
    const found = (lookup.index.unread?.() ?? []).filter(
      ({ path }) =>
        governs?.(lookup, lookup.reachedAt(path)) ||
        (examines && this.mayHold(examines, path, true)) ||
        (guards && this.mayHold(guards, path, false)),
    );
    for (const file of found) this.concernsByFile.set(file, (this.concernsByFile.get(file) ?? new Set()).add(concern));
    return found.length > 0;
  }

  /** One for each language and set of concerns, at its first file. */
  reports(): BlindSpotReport[] {
    const found = (this.lookup.index.unread?.() ?? []).flatMap((file) => {
      const concerns = this.concernsByFile.get(file);
      return concerns ? [{ ...file, concerns: [...concerns] }] : [];
    });
    return [...groupBy(found, ({ language, concerns }) => `${language} ${concerns}`).values()].flatMap((group) => {
      const files = group.map(({ path }) => this.lookup.shown(path));
      return group.slice(0, 1).map(({ path, language, concerns }) => ({
        ...diagnostic("unread-source", { language, files }),
        location: this.lookup.locate(path),
        concerns,
        files,
      }));
    });
  }

  /** The symbols of an unread file are unknown, so a wildcard is taken to mean the folders in which it matches some. */
  private mayHold(selector: Selector, path: string, bySymbol: boolean): boolean {
    const holds = (part: Selector): boolean => this.mayHold(part, path, bySymbol);
    const has = (part: Selector): boolean => select(this.lookup, part).has(fileElement({ path }));
    if (!select(this.lookup, selector).namesSymbols) return has(selector);
    switch (selector.kind) {
      case "scope":
        return holds(selector.selector);
      case "optional":
        return holds(selector.base);
      case "list":
        return selector.members.some(holds);
      case "except":
        return holds(selector.base) && !has(selector.excluded);
      case "within":
        return holds(selector.modules);
      case "wildcard": {
        const beside = (file: { readonly path: string }): boolean => posix.dirname(file.path) === posix.dirname(path);
        return bySymbol && selectFiles(this.lookup, selector).some(beside);
      }
      default:
        return false;
    }
  }
}
