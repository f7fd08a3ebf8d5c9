import { extname } from "node:path";
import { relativePath } from "../host/files.js";
import { spelledOnDisk } from "../host/project-folder.js";
import { acceptPartialRun } from "../model/gate.js";
import type { TestResult } from "../model/results.js";
import type { Verification, VerificationOutcome } from "../model/verification.js";
import type { Project } from "../project/project.js";
import { htmlReport } from "./document.js";
import type { RequirementsData } from "./report-data.js";
import { architectureReservations, doubtsIn, type Grounds, requirementReservations } from "./reservations.js";

export interface VerificationDetails
  extends Grounds,
    Pick<RequirementsData, "traceability" | "proofEvents" | "causes"> {
  readonly modelPath: string;
  /** By test case. */
  readonly resultsOf: ReadonlyMap<string, readonly TestResult[]>;
  /** The folder that the report is written to. */
  readonly folder: string;
}

/** `verification.html`. */
export async function renderVerificationReport(
  project: Project,
  { ok, gateFailures, optOuts, warnings, verification, root, comparison }: VerificationOutcome,
  { modelPath, folder, minStrength, architecture, resultsOf, ...details }: VerificationDetails,
): Promise<string> {
  const requirements: RequirementsData = {
    verification,
    root,
    comparison,
    ...details,
    aboutMissing: gateFailures.filter((reason) => reason.endsWith(acceptPartialRun)),
    doubted: doubtsIn(verification, { hollowTests: details.hollowTests, minStrength, architecture }),
    unnamedTests: [...resultsOf]
      .filter(([id]) => verification.testCases[id]?.backing.some(({ kind }) => kind === "tagged" || kind === "feature"))
      .map(([id, results]) => [id, [...new Set(results)].map(({ name, suite, status }) => ({ name, suite, status }))]),
    wayToRoot: relativePath(project.files.absolute(folder), project.root),
    pictures: attachedPictures(project, verification),
  };
  const reservations = [
    ...requirementReservations(requirements, ok),
    ...(architecture ? architectureReservations(architecture) : []),
  ];
  return htmlReport({
    gate: { name: "Verification", ok, gateFailures, optOuts, warnings, reservations },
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
