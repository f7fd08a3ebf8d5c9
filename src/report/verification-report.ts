import { extname } from "node:path";
import { relativePath } from "../host/files.js";
import { spelledOnDisk } from "../host/project-folder.js";
import type { IntentReport } from "../model/architecture.js";
import { acceptPartialRun } from "../model/gate.js";
import type { Verification, VerificationOutcome } from "../model/verification.js";
import type { Project } from "../project/project.js";
import { htmlReport } from "./document.js";
import type { RequirementsData } from "./report-data.js";
import { architectureReservations, requirementReservations } from "./reservations.js";

export interface VerificationDetails
  extends Pick<RequirementsData, "traceability" | "proofEvents" | "minStrength" | "hollowTests"> {
  readonly modelPath: string;
  /** The folder that the report is written to. */
  readonly folder: string;
  /** Why tests have no result, as far as the reports show. */
  readonly causes?: readonly string[];
  readonly architecture?: IntentReport;
}

/** `verification.html`. */
export async function renderVerificationReport(
  project: Project,
  { ok, gateFailures, optOuts, warnings, verification, root, comparison }: VerificationOutcome,
  { modelPath, folder, causes = [], architecture, ...details }: VerificationDetails,
): Promise<string> {
  // The gate abridges missing evidence to a sentence. The page lists all of it instead.
  const reasons = gateFailures.filter((reason) => !reason.endsWith(acceptPartialRun));
  const requirements: RequirementsData = {
    verification,
    root,
    comparison,
    ...details,
    whyMissing: reasons.length < gateFailures.length ? causes : undefined,
    wayToRoot: relativePath(project.files.absolute(folder), project.root),
    pictures: attachedPictures(project, verification),
  };
  const reservations = [
    ...requirementReservations(requirements, ok),
    ...(architecture ? architectureReservations(architecture) : []),
  ];
  return htmlReport({
    gate: { name: "Verification", ok, gateFailures: reasons, optOuts, warnings, reservations },
    subject: project.fromRoot(modelPath),
    requirements,
    // The layout library is loaded only for a model that has something to draw.
    architecture: architecture && (await import("./architecture-report.js")).withDrawing(architecture),
  });
}

const pictureTypes: ReadonlyMap<string, string> = new Map([
  [".png", "image/png"],
  [".jpg", "image/jpeg"],
  [".jpeg", "image/jpeg"],
  [".gif", "image/gif"],
  [".webp", "image/webp"],
]);

/** The report should still fit in an email. Pictures past this are linked, like any other attachment. */
const mostPictureBytes = 5 * 1024 * 1024;

function attachedPictures(project: Project, { testCases }: Verification): Record<string, string> {
  const attachments = Object.values(testCases)
    .flatMap(({ backing }) => backing)
    .flatMap(({ attestation }) => attestation?.attachments ?? []);
  const pictures = new Map<string, string>();
  let room = mostPictureBytes;
  for (const { path, hash } of attachments) {
    const type = pictureTypes.get(extname(path).toLowerCase());
    if (type === undefined || pictures.has(hash)) continue;
    const file = project.confinedPath(spelledOnDisk(project, path));
    if (project.files.size(file, "attachment") > room) continue;
    const bytes = project.files.readBytes(file, "attachment");
    room -= bytes.length;
    pictures.set(hash, `data:${type};base64,${bytes.toString("base64")}`);
  }
  return Object.fromEntries(pictures);
}
