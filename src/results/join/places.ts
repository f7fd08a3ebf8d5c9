import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { globAmong } from "../../model/glob.js";
import { evidenceOfKind, type RequirementsModel } from "../../model/requirements.js";
import type { Origin, OriginOf } from "../../model/results.js";
import { abridged, quoted } from "../../model/wording.js";
import type { Join } from "./expected-tests.js";

/** Whether a test is in the files that `file "glob"` names. */
export function placement(pattern: string, { files, package: folder }: Origin): "inside" | "outside" | "unknown" {
  if (files.length > 0) {
    const glob = globAmong(pattern, files);
    const inside = files.filter((file) => glob.selects(file));
    return inside.length === files.length ? "inside" : inside.length === 0 ? "outside" : "unknown";
  }
  // No glob spells this name, so only one that takes the whole package selects it.
  const anyFile = `${folder}/\0`.replace(/^\.\//, "");
  const glob = globAmong(pattern, [anyFile]);
  if (glob.selects(anyFile)) return "inside";
  return folder === "." || glob.enters(folder) ? "unknown" : "outside";
}

/** Why the results with a test's name and suite do not count for its `file`, unless a broken run says it better. */
export function describeMisplaced(pattern: string, origins: readonly Origin[], isBroken: boolean): string | undefined {
  const unplaced = origins.find((origin) => placement(pattern, origin) === "unknown");
  if (!unplaced) {
    if (isBroken) return undefined;
    return `the FILE does not match: that test ran only in ${abridged([...new Set(origins.map(placeOf))])}, and the model has file ${quoted(pattern)}`;
  }
  const { report, given, files, package: folder } = unplaced;
  const meaning = files.length > 0 ? `may be any of ${abridged(files)}` : "is no file of the project";
  const cause = given === undefined ? "gives no file for that test" : `places that test in ${given}, which ${meaning}`;
  const next =
    folder === "."
      ? "have the report written inside its package, and name that package's folder"
      : `name its whole package: file ${quoted(folder)}`;
  return `the FILE is not known: ${report} ${cause}; ${next}`;
}

function placeOf({ files: [file, another], given, report, package: folder }: Origin): string {
  if (another !== undefined) return `${given} of ${report}`;
  return file ?? given ?? `${folder}/`;
}

/** Warns of each `test` evidence whose name several tests share, since one of them may be standing in for another. */
export function namesakeWarnings(model: RequirementsModel, join: Join, originOf: OriginOf): Diagnostic[] {
  return evidenceOfKind(model, "test").flatMap(({ name, suite, file, location }) => {
    const test = join.expected.find(name, suite, file);
    const runs = (test && join.runs.get(test)) ?? [];
    if (runs.length < 2) return [];
    const places = [...new Set(runs.map((run) => placeOf(originOf(run))))].sort();
    // One report may give a test's file where another gives only a package around it.
    const holds = (folder: string, place: string): boolean => folder === "./" || place.startsWith(folder);
    const files = places.filter(
      (place) => !place.endsWith("/") || !places.some((other) => other !== place && holds(place, other)),
    );
    const suites = suite === undefined ? [...new Set(runs.flatMap((run) => run.suite ?? []))] : [];
    if (suites.length > 1) return [diagnostic("test-in-several-suites", { name, suites }, location)];
    return files.length > 1 ? [diagnostic("test-in-several-files", { name, files }, location)] : [];
  });
}
