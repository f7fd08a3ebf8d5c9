import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { Files } from "./files.js";

/** Lends an empty folder, which is removed afterwards, even on Ctrl-C. */
export async function withScratchFolder<Result>(use: (folder: Files) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "throughline-"));
  return removingAfterwards(
    () => [folder],
    () => use(new Files(folder)),
  );
}

/** Does some work, and then removes what it left behind, even on Ctrl-C. The paths are absolute. */
export async function removingAfterwards<Result>(
  leftBehind: () => readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const remove = (): void => {
    for (const path of leftBehind()) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  };
  const release = onExit(remove);
  try {
    return await work();
  } finally {
    release();
    remove();
  }
}

/** Removes an output that is no longer wanted. */
export function removeOutput(files: Files, path: string): void {
  if (files.kind(path) === "file") rmSync(files.absolute(path));
}
