import type { SourceFile, Use } from "../../model/code-index.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { compareText } from "../../model/location.js";
import { components, type Link, shortestCycle } from "../checking/cycles.js";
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
    check(context) {
      const code = context.select(subject);
      const files = new Map(context.files(subject).map((file) => [file.path, file]));
      const dependenciesOf = (from: SourceFile): Dependency[] => {
        // A link goes to the file that declares the name. A barrel passed on the way does not join the cycle.
        const links = context.usesBy(code, from).flatMap((use) => {
          const to = use.target.kind === "file" ? files.get(use.target.path) : undefined;
          return to && to !== from ? [{ from, to, use }] : [];
        });
        return uniqueBy(links, ({ to }) => to);
      };
      const links = new Map([...files.values()].map((file) => [file, dependenciesOf(file)]));
      return components(files.values(), (file) => links.get(file)?.map(({ to }) => to) ?? [])
        .filter((group) => group.length > 1)
        .map((group) => {
          const members = new Set(group.toSorted((a, b) => compareText(a.path, b.path)));
          const inside = [...members].flatMap((file) => links.get(file) ?? []).filter(({ to }) => members.has(to));
          return cycleFinding(context.lookup, inside);
        });
    },
  };
}

/** Each link of a cyclic group is an occurrence, so that a baseline lets no group grow. */
function cycleFinding(lookup: CodeLookup, links: readonly Dependency[]): Finding {
  const occurrences = links.map((link) => ({
    ...link,
    file: lookup.shown(link.from.path),
    target: lookup.shown(link.to.path),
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
