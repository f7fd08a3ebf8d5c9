import { groupBy, uniqueBy } from "../../model/collections.js";
import { diagnostic } from "../../model/diagnostic.js";
import type { RuleOf } from "../../model/intent.js";
import type { Location } from "../../model/location.js";
import { barrelsOf, breachFindings, findBreaches, type Prohibition, routeOf, shownContainer } from "../breaches.js";
import { type Chain, chainsFrom } from "../chains.js";
import { type Finding, finding, type RuleCheck, spoken } from "../rule.js";
import type { Survey } from "../survey.js";
import { originOf } from "../things.js";

export function mustNotDepend({ subject, target, transitively }: RuleOf<"must-not-depend">): RuleCheck {
  const wording = (user: string, used: string): string =>
    `${user} must not depend on ${used}${transitively ? ", even indirectly" : ""}`;
  return {
    inWords: wording(spoken(subject), spoken(target)),
    examines: subject,
    inspect(inspection) {
      const { survey } = inspection;
      const code = inspection.select(subject);
      const files = inspection.files(subject);
      const forbidden = inspection.select(target);
      const rule: Prohibition["rule"] = (used, user) =>
        wording(inspection.itemFor(subject, user), inspection.itemFor(target, used));
      const breaches = findBreaches(inspection, { code, files, forbidden, rule });
      const direct = breachFindings(survey, "forbidden-dependency", breaches);
      if (!transitively) return direct;

      const starts = files.flatMap((file) => inspection.usesBy(code, file).map((use) => ({ file, use })));
      const indirect = chainsFrom(inspection, starts, code, forbidden.has).filter(({ length }) => length > 1);
      const byFile = groupBy(indirect, ({ file }) => file);
      return [...direct, ...[...byFile.values()].map((chains) => chainFinding(survey, chains, rule))];
    },
  };
}

/** A file's shortest chain is shown. Each other way out of it is an offence too, so that a baseline excuses no new one. */
function chainFinding(survey: Survey, chains: readonly Chain[], ruleFor: Prohibition["rule"]): Finding {
  const offences = uniqueBy(chains, ({ next }) => next?.file).map((chain) => ({
    file: survey.shown(chain.file.path),
    target: chain.next && survey.shown(chain.next.file.path),
    name: "transitively",
    chain,
  }));
  return finding("forbidden-dependency", offences, ({ chain, target }) => {
    const rule = ruleFor(chain.forbidden, originOf(chain.file, chain.use));
    const act = `This leads to ${shownContainer(survey, chain.forbidden)} in ${chain.length} steps`;
    return {
      message: diagnostic("forbidden-dependency", { act, rule }).message,
      location: survey.locate(chain.file.path, chain.use),
      target,
      chain: placesAlong(survey, chain),
    };
  });
}

function placesAlong(survey: Survey, start: Chain): Location[] {
  const places: Location[][] = [];
  let link = start;
  for (; link.next; link = link.next) {
    const { path } = link.next.file;
    const stop = link.use.via.findIndex((barrel) => barrel.path === path);
    places.push(barrelsOf(survey, link.use).slice(0, stop < 0 ? undefined : stop), [
      survey.locate(path, link.next.use),
    ]);
  }
  return [...places.flat(), ...routeOf(survey, link.use)];
}
