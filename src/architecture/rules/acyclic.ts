import type { SourceFile, Use } from "../../model/code-index.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf, Selector } from "../../model/intent.js";
import { compareText } from "../../model/location.js";
import type { RuleContext } from "../checking/context.js";
import { type Link, shortestCycle, tangles } from "../checking/cycles.js";
import { barrelsOf } from "../checking/forbidden-uses.js";
import { type Finding, finding, type RuleCheck, spoken } from "../checking/rule.js";
import type { CodeLookup } from "../selectors/lookup.js";

interface Dependency extends Link<SourceFile> {
  readonly use: Use;
}

export function acyclic({ subject }: RuleOf<"acyclic">): RuleCheck {
  return {
    inWords: `the files of ${spoken(subject)} must not depend on each other in a cycle`,
    examines: subject,
    canFail: (context) => context.files(subject).length > 1,
    check: (context) =>
      tangles(dependenciesAmong(context, subject)).map((links) => cycleFinding(context.lookup, links)),
  };
}

/** One link for each pair of files, in the order of their paths. */
export function dependenciesAmong(context: RuleContext, selector: Selector): Dependency[] {
  const code = context.select(selector);
  const sorted = context.files(selector).sort((a, b) => compareText(a.path, b.path));
  const files = new Map(sorted.map((file) => [file.path, file]));
  return sorted.flatMap((from) => {
    // A link goes to the file that declares the name. A barrel passed on the way does not join the cycle.
    const links = context.usesBy(code, from).flatMap((use) => {
      const to = use.target.kind === "file" ? files.get(use.target.path) : undefined;
      return to && to !== from ? [{ from, to, use }] : [];
    });
    return uniqueBy(links, ({ to }) => to);
  });
}

/** Each link of a cyclic group is an occurrence, so that a baseline lets no group grow. */
function cycleFinding(lookup: CodeLookup, links: readonly Dependency[]): Finding {
  const occurrences = links.map((link) => ({
    ...link,
    file: lookup.shown(link.from.path),
    target: lookup.shown(link.to.path),
    site: { file: link.from, use: link.use },
  }));
  return finding("dependency-cycle", occurrences, (anyNew, allNew) => {
    const group = groupBy(occurrences, ({ from }) => from);
    const [first = anyNew, ...rest] = shortestCycle(
      groupBy(allNew, ({ from }) => from),
      group,
    );
    const location = lookup.locate(first.from.path, first.use);
    const onward = rest.flatMap(({ from, use }) => [lookup.locate(from.path, use), ...barrelsOf(lookup, use)]);
    return {
      message: diagnostic("dependency-cycle", { cycle: rest.length + 1, group: group.size }).message,
      location,
      target: first.target,
      chain: [...barrelsOf(lookup, first.use), ...onward, location],
    };
  });
}
