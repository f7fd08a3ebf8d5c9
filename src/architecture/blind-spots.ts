import type { BlindSpotReport } from "../model/architecture.js";
import type { BlindSpot, SourceFile } from "../model/code-index.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { comparePlaces } from "../model/location.js";
import type { Survey } from "./survey.js";

const codes = {
  "syntax-error": "unparsable-source",
  "unresolved-import": "unresolved-import",
  "computed-import": "computed-import",
} as const satisfies Record<BlindSpot["kind"], string>;

/** Gathers the places that rules examined and could not see past, each once. */
export class BlindSpots {
  private readonly concernsByFile = new Map<SourceFile, Set<string>>();

  constructor(private readonly survey: Survey) {}

  /** Notes that a concern examined the files, and tells whether any has a fault that may hide a violation. */
  examine(concern: string, files: Iterable<SourceFile>): boolean {
    let faulty = false;
    for (const file of files) {
      const spots = this.survey.index.blindSpotsIn(file);
      if (spots.length === 0) continue;
      this.concernsByFile.set(file, (this.concernsByFile.get(file) ?? new Set()).add(concern));
      faulty ||= spots.some(({ kind }) => kind !== "computed-import");
    }
    return faulty;
  }

  reports(): BlindSpotReport[] {
    const reports = [...this.concernsByFile].flatMap(([file, concerns]) =>
      this.survey.index.blindSpotsIn(file).map((spot) => ({
        ...diagnostic(codes[spot.kind], { ...spot, through: spot.through && this.survey.shown(spot.through) }),
        location: this.survey.locate(file.path, spot),
        concerns: [...concerns],
      })),
    );
    return reports.sort((a, b) => comparePlaces(a.location, b.location));
  }
}

export function asWarning({ code, message, location }: BlindSpotReport): Diagnostic {
  return { code, severity: "warning", message, location };
}
