import { groupBy } from "../model/collections.js";
import type { Concern } from "../model/intent.js";
import type { Location } from "../model/location.js";
import type { Branch } from "./branch.js";
import type { Citations } from "./evidence.js";
import { type ChangedLines, difference, type Findings, fieldLines } from "./findings.js";
import { byConcern } from "./lineage.js";
import { meaningOf, type SelectorComparison, selectorsIn } from "./selectors.js";
import { type Fields, keeps, partsOf } from "./strictness.js";

/** One thing that a concern demands of the code, with all the settings that bear on it. */
interface Demand {
  readonly concern: string;
  /** A constraint's or a scope's name, `layers` or `revisit`. */
  readonly group: string;
  /** As written, then its settings and each scope that it names. */
  readonly lines: readonly string[];
  readonly fields: Fields;
  readonly location: Location;
}

export function demandsOf(concern: Concern): Demand[] {
  const { name, scopes, boundaries, layers, layersExhaustive, constraints, revisitWhen, location, ...more } = concern;
  const { applications, decidedBecause, rejectedAlternatives, ...unknown } = more;
  const demand = (group: string, text: readonly string[], fields: Fields, at: Location): Demand => {
    const named = selectorsIn(fields).flatMap((each) =>
      each.kind === "scope" ? `${each.name} is ${each.selector.text}` : [],
    );
    const set = Object.entries(fields).filter(([key, value]) => isSet(key, value));
    return { concern: name, group, lines: [...text, ...new Set(named)], fields: Object.fromEntries(set), location: at };
  };
  const layerLines = layers.map((layer) => `layer ${layer.name} { ${layer.selector.text} }`);
  const order = layers.map(({ selector }) => selector);
  return [
    ...boundaries.map(({ name, accessors, location, ...rest }) => {
      const text = `only ${accessors.text} accesses ${rest.target.text}${rest.within ? ` within ${rest.within.text}` : ""}`;
      return demand(name, [text], { kind: "only-accesses", subject: accessors, ...rest }, location);
    }),
    ...layers.slice(0, 1).map((top) => demand("layers", layerLines, { kind: "layers", order }, top.location)),
    ...(layersExhaustive ? [demand("layers", ["layers exhaustive"], { kind: "exhaustive" }, layersExhaustive)] : []),
    ...constraints.flatMap(({ name, rules, because, allowances, location: _, ...settings }) => {
      const lines = [
        ...fieldLines(settings),
        ...allowances.map(({ text, until }) => (until ? `${text} until ${until}` : text)),
      ];
      const terms = { ...settings, allowances: allowances.map(({ because, ...allowance }) => allowance) };
      return rules.map(({ text, location, ...rule }) =>
        demand(name, [text, ...lines], { ...terms, ...rule }, location),
      );
    }),
    ...revisitWhen.flatMap(({ condition, location }) => {
      const text =
        condition && `revisit if count(${condition.selector.text}) ${condition.comparison} ${condition.count}`;
      return text ? demand("revisit", [text], { kind: "revisit", ...condition }, location) : [];
    }),
    ...fieldLines(unknown).map((line) => demand(name, [line], { kind: line }, location)),
  ];
}

/** So that a boundary is the same as the rule that says so in a constraint. */
function isSet(key: string, value: unknown): boolean {
  if (value === false) return key === "includeTests";
  return value !== undefined && value !== "error" && !(Array.isArray(value) && value.length === 0);
}

/** Finds each rule of the base that no rule of the branch is at least as strict as, in whichever concern. */
export function compareRules(
  branch: Branch,
  findings: Findings,
  citations: Citations,
  former: readonly Concern[],
  code: SelectorComparison,
): void {
  const { lineage, before, after } = branch;
  const [written, now] = [before.concerns.flatMap(demandsOf), after.concerns.flatMap(demandsOf)];
  const [byMeaning, byKind] = [
    groupBy(now, ({ fields }) => meaningOf(fields)),
    groupBy(now, ({ fields }) => fields.kind),
  ];
  const [cited, citedNow] = [byConcern(lineage.before), byConcern(lineage.after)];
  const fresh = new Set(now);
  const relaxed: { was: Demand; requirements: string[] }[] = [];

  for (const [at, was] of former.flatMap(demandsOf).entries()) {
    const isKept = (where: (is: Demand) => boolean): boolean => {
      const equal = byMeaning.get(meaningOf(was.fields))?.find(where);
      const candidates = byKind.get(was.fields.kind)?.filter(where) ?? [];
      const keepers = equal
        ? [equal]
        : partsOf(was.fields).map((part) => candidates.find((is) => keeps(code, part, is.fields)));
      if (keepers.includes(undefined)) return false;
      for (const keeper of keepers) if (keeper) fresh.delete(keeper);
      return true;
    };
    // That one concern is exhaustive says nothing of another's layers.
    const staysHome = was.fields.kind === "exhaustive" && now.some(({ concern }) => concern === was.concern);
    const isAnywhere = isKept(({ concern }) => concern === was.concern) || (!staysHome && isKept(() => true));
    const own = cited.get(was.concern) ?? [];
    const unbacked = own.filter((citation) => {
      const isBacked = isKept(({ concern }) =>
        Boolean(citedNow.get(concern)?.some((it) => lineage.countsFor(it.requirement, citation.requirement))),
      );
      findings.vouch(citation, isBacked);
      return !isBacked && citations.kept.has(citation);
    });
    if (!isAnywhere || unbacked.length > 0)
      relaxed.push({ was: written[at] ?? was, requirements: own.map(({ requirement }) => requirement) });
  }

  for (const { was, requirements } of relaxed) {
    const siblings = [...fresh].filter(({ concern, group }) => concern === was.concern && group === was.group);
    const is =
      siblings.find(({ fields }) => fields.kind === was.fields.kind) ??
      (was.group === "layers" ? undefined : siblings[0]);
    const about = { subject: `${was.concern}.${was.group}`, location: (is ?? was).location, requirements };
    if (is && fresh.delete(is)) findings.weaken("rule-relaxed", { ...about, ...changedLines(was, is) });
    else findings.weaken("rule-removed", { ...about, before: was.lines });
  }
  const known = new Set(written.map(({ fields }) => meaningOf(fields)));
  for (const { concern, group, lines, fields, location } of fresh) {
    if (!known.has(meaningOf(fields))) findings.add("rule", `${concern}.${group}: ${lines[0]}`, location);
  }
}

/** With the rule itself, also where only a scope or a setting of it changed. */
function changedLines(was: Demand, is: Demand): ChangedLines {
  if (was.fields.kind === "layers") return difference(was.lines, is.lines);
  const { before, after } = difference(was.lines.slice(1), is.lines.slice(1));
  return { before: [...was.lines.slice(0, 1), ...before], after: [...is.lines.slice(0, 1), ...after] };
}
