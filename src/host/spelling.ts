import type { ProjectFolder } from "./project-folder.js";

/** A path from the root, with its accents composed or decomposed as they are on the disk; as given if it is not there. */
export function spelledOnDisk(project: ProjectFolder, pathFromRoot: string): string {
  const spellings = new Set([pathFromRoot, pathFromRoot.normalize("NFC"), pathFromRoot.normalize("NFD")]);
  return [...spellings].find((spelling) => project.files.kind(project.path(spelling))) ?? pathFromRoot;
}
