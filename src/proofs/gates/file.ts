import { hashBytes, hashContent } from "../../host/hashes.js";
import { spelledOnDisk } from "../../host/project-folder.js";
import type { Project } from "../../project/project.js";
import type { GateOutcome } from "./gate.js";

/** `file_exists`, and with a hash `file_hash`: that of the file's bytes, or of its text with LF line ends. */
export function checkFile(project: Project, pathFromRoot: string, expected?: string): GateOutcome {
  const { files } = project;
  const path = project.confinedPath(spelledOnDisk(project, pathFromRoot));
  const kind = files.kind(path);
  if (!kind) return { status: "fail", reason: "missing" };
  if (expected === undefined) return { status: "pass" };
  if (kind === "folder") return { status: "fail", reason: "it is a folder" };
  const { hash } = hashContent(files, path);
  if (hash === expected || hashBytes(files, path).hash === expected) return { status: "pass" };
  return { status: "fail", reason: "hash mismatch", details: [`it is now ${hash}`], identity: hash };
}
