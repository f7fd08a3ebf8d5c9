import type { SourceFile, Use } from "../../model/code-index.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import { compareText } from "../../model/location.js";
import { barrelsOf } from "../breaches.js";
import { type Finding, finding, type RuleCheck, spoken } from "../rule.js";
import type { Survey } from "../survey.js";
import { components, type Link, shortestCycle } from "../tangles.js";

interface Dependency extends Link<SourceFile> {
  readonly use: Use;
}

export function acyclic({ subject }: RuleOf<"acyclic">): RuleCheck {
  return {
    inWords: `the files of ${spoken(subject)} must not depend on each other in a cycle`,
    examines: subject,
    inspect(inspection) {
      const code = inspection.select(subject);
      const files = new Map(inspection.files(subject).map((file) => [file.path, file]));
      const dependenciesOf = (from: SourceFile): Dependency[] => {
        // A link goes to the file that declares the name. A barrel passed on the way does not join the cycle.
        const links = inspection.usesBy(code, from).flatMap((use) => {
          const to = use.target.kind === "file" ? files.get(use.target.path) : undefined;
          return to && to !== from ? [{ from, to, use }] : [];
        });
        return uniqueBy(links, ({ to }) => to);
      };
      const links = new Map([...files.values()].map((file) => [file, dependenciesOf(file)]));
      return components(files.values(), (file) => links.get(file)?.map(({ to }) => to) ?? [])
        .filter((tangle) => tangle.length > 1)
        .map((tangle) => {
          const members = new Set(tangle.toSorted((a, b) => compareText(a.path, b.path)));
          const inside = [...members].flatMap((file) => links.get(file) ?? []).filter(({ to }) => members.has(to));
          return tangleFinding(inspection.survey, inside);
        });
    },
  };
}

/** Each link of a tangle is an offence, so that a baseline lets no tangle grow. */
function tangleFinding(survey: Survey, links: readonly Dependency[]): Finding {
  const offences = links.map((link) => ({
    ...link,
    file: survey.shown(link.from.path),
    target: survey.shown(link.to.path),
  }));
  return finding("dependency-cycle", offences, (anyNew, allNew) => {
    const tangle = groupBy(offences, ({ from }) => from);
    const [first = anyNew, ...rest] = shortestCycle(
      groupBy(allNew, ({ from }) => from),
      tangle,
    );
    const location = survey.locate(first.from.path, first.use);
    const onward = rest.flatMap(({ from, use }) => [survey.locate(from.path, use), ...barrelsOf(survey, use)]);
    return {
      message: diagnostic("dependency-cycle", { cycle: rest.length + 1, tangle: tangle.size }).message,
      location,
      target: first.target,
      chain: [...barrelsOf(survey, first.use), ...onward, location],
    };
  });
}
