import { posix } from "node:path";
import type { BlindSpotReport } from "../../model/architecture.js";
import type { BlindSpot, SourceFile } from "../../model/code-index.js";
import { groupBy, uniqueBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import type { Selector } from "../../model/intent.js";
import { comparePlaces, formatPlace, type Location } from "../../model/location.js";
import { abridged, counted } from "../../model/wording.js";
import type { CodeLookup } from "../selectors/lookup.js";
import { partsOf, selectFiles } from "../selectors/select.js";

const codes = {
  "syntax-error": "unparsable-source",
  "unresolved-import": "unresolved-import",
  "computed-import": "computed-import",
} as const satisfies Record<BlindSpot["kind"], string>;

type Spot = Diagnostic & { readonly location: Location };

/** Gathers the places that rules examined and could not see past, each once. */
export class BlindSpots {
  private readonly found = new Map<string, { spot: Spot; concerns: Set<string>; isBinding: boolean }>();

  /**
   * Notes the spots of a concern, and tells whether any may hide a violation.
   * One that only rules of `severity warning` have met is not binding, and is a warning itself.
   */
  note(concern: string, spots: readonly Spot[], isBinding: boolean = true): boolean {
    for (const spot of spots) {
      const key = `${formatPlace(spot.location)}\0${spot.message}`;
      const known = this.found.get(key) ?? { spot, concerns: new Set<string>(), isBinding };
      known.concerns.add(concern);
      known.isBinding ||= isBinding;
      this.found.set(key, known);
    }
    return spots.some(({ severity }) => severity === "error");
  }

  reports(): BlindSpotReport[] {
    const reports = [...this.found.values()].map(({ spot, concerns, isBinding }) => ({
      ...spot,
      severity: isBinding ? spot.severity : "warning",
      concerns: [...concerns],
    }));
    return reports.sort((a, b) => comparePlaces(a.location, b.location));
  }
}

export function asWarning({ code, message, location }: Spot): Diagnostic {
  return { code, severity: "warning", message, location };
}

/** Where the files could not be read or followed. */
export function spotsIn(lookup: CodeLookup, files: Iterable<SourceFile>): Spot[] {
  return [...files].flatMap((file) =>
    lookup.index.blindSpotsIn(file).map((spot) => ({
      ...diagnostic(codes[spot.kind], { ...spot, through: spot.through && lookup.shown(spot.through) }),
      location: lookup.locate(file.path, spot),
    })),
  );
}

/** The selectors that ask what the index cannot tell of the examined code, and so would match too little. */
export function unanswered(lookup: CodeLookup, selectors: readonly Selector[], examined: Iterable<SourceFile>): Spot[] {
  const { index } = lookup;
  const gaps: { selector: Selector; cause: string }[] = [];
  const pending = new Map<Selector, Selector | undefined>(selectors.map((selector) => [selector, undefined]));
  for (const [selector, within] of pending) {
    for (const part of partsOf(selector)) {
      const limit = selector.kind === "within" && part === selector.base ? selector.modules : within;
      // One that is reached under two limits is asked again, under none.
      if (!pending.has(part)) pending.set(part, limit);
      else if (pending.get(part) && pending.get(part) !== limit && pending.delete(part)) pending.set(part, undefined);
    }
    const cannotTell = (what: string, files: Iterable<SourceFile>, tells: (file: SourceFile) => unknown): void => {
      const silent = [...files].filter((file) => !tells(file));
      for (const [extension, some] of groupBy(silent, ({ path }) => posix.extname(path))) {
        const cause = `nothing is known of the ${what} of ${counted(some.length, `${extension} file`)}, such as ${lookup.shown(some[0]?.path ?? "")}`;
        gaps.push({ selector, cause });
      }
    };
    if (selector.kind === "imported") cannotTell("forms of import", examined, (file) => index.importsIn(file));
    if (selector.kind === "decorated") {
      const files = within ? selectFiles(lookup, within) : index.files;
      cannotTell("decorators", files, (file) => index.symbolsIn(file).every(({ decorators }) => decorators));
    }
    if (selector.kind !== "dependency" && selector.kind !== "license") continue;
    cannotTell("manifest", examined, (file) => index.dependenciesOf(file));
    if (selector.kind === "dependency" && selector.pattern !== "deprecated") continue;
    const missing = [...new Set([...examined].flatMap((file) => notInstalled(lookup, file)))].sort();
    if (missing.length > 0) {
      gaps.push({ selector, cause: `no installed manifest was found for ${abridged(missing)}` });
    }
  }
  return uniqueBy(gaps, ({ cause }) => cause).map(({ selector: { text, location }, cause }) => ({
    ...diagnostic("unanswered-selector", { selector: text, cause }),
    location,
  }));
}

function notInstalled({ index }: CodeLookup, file: SourceFile): string[] {
  return index.usesIn(file).flatMap(({ target, via }) => {
    const facts = target.kind === "package" && via.length === 0 && index.dependenciesOf(file)?.about(target.name);
    return facts && !facts.isBuiltIn && !facts.installed ? target.name : [];
  });
}
