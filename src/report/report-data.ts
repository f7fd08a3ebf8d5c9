import type { IntentReport, ModuleEdge, ModuleNode } from "../model/architecture.js";
import type { Gated } from "../model/gate.js";
import type { ProofEvent } from "../model/proofs.js";
import type { ReviewReport } from "../model/review.js";
import type { HollowTest } from "../model/strength.js";
import type { Traceability } from "../model/traceability.js";
import type { ReportedTest, VerificationOutcome } from "../model/verification.js";

/** All that the page knows. It travels inside the HTML file as JSON. */
export interface ReportData {
  readonly gate: Gate;
  /** What was checked: the model, the concerns, or the ref of a review. */
  readonly subject: string;
  readonly requirements?: RequirementsData;
  readonly architecture?: ArchitectureData;
  readonly review?: ReviewReport;
}

export interface Gate extends Gated {
  readonly name: string;
  /** What a reader should know before trusting the result, besides the opt-outs. */
  readonly reservations: readonly Reservation[];
}

export interface Reservation {
  readonly text: string;
  /** The requirements that it is about. */
  readonly ids?: readonly string[];
}

/** Reasons to look twice at a requirement, whatever its verdict. */
export const doubts = ["suspect", "stale", "weak", "hollow", "flaky"] as const;
export type Doubt = (typeof doubts)[number];

export interface RequirementsData extends Pick<VerificationOutcome, "verification" | "root" | "comparison"> {
  readonly traceability: Traceability;
  readonly proofEvents: readonly ProofEvent[];
  /** The gate's reasons that abridge missing evidence to a sentence. The page lists all of it instead. */
  readonly aboutMissing: readonly string[];
  /** Why tests have no result, as far as the reports show. */
  readonly causes?: readonly string[];
  /** For each doubt, the requirements that raise it themselves, not through a child. */
  readonly doubted: Readonly<Record<Doubt, readonly string[]>>;
  /** The tests behind each test case that names them only by a tag or a feature. */
  readonly unnamedTests: readonly (readonly [testCase: string, tests: readonly ReportedTest[]])[];
  readonly hollowTests: readonly HollowTest[];
  /** The project root, as seen from the report. */
  readonly wayToRoot: string;
  /** By hash, the attachments that travel inside the report, as `data:` addresses. */
  readonly pictures: Readonly<Record<string, string>>;
}

export interface ArchitectureData extends IntentReport {
  readonly drawing?: Drawing;
}

export interface Drawing {
  readonly shows: "everything" | "no short cuts" | "violations";
  readonly width: number;
  readonly height: number;
  readonly bands: readonly { readonly label: string; readonly y: number; readonly height: number }[];
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly node: ModuleNode;
  readonly width: number;
  readonly height: number;
}

export interface Arrow {
  readonly edge: ModuleEdge;
  /** The line and the head are SVG paths. */
  readonly line: string;
  readonly head: string;
  readonly middle: Point;
}

export const dataElementId = "report-data";

export function isUnreserved({ ok, reservations, optOuts }: Gate): boolean {
  return ok && reservations.length + optOuts.length === 0;
}

/** The answer, in the page's title and its heading. */
export function headline(gate: Gate): string {
  if (!gate.ok) return `${gate.name} failed`;
  return `${gate.name} passed${isUnreserved(gate) ? "" : ", with reservations"}`;
}
