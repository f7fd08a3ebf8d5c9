import { dirname, join } from "node:path";
import type { Files } from "../host/files.js";
import type { ModelOptions } from "../project/project.js";

export interface ArtifactOptions extends ModelOptions {
  /** The folder whose `.loom/` gets the artifacts. Default: the model's. */
  readonly out?: string;
}

export function artifactFolder(modelPath: string, { out }: ArtifactOptions): string {
  return join(out ?? dirname(modelPath), ".loom");
}

/** Writes each text under its name in `.loom/`, and returns the paths as shown. */
export function writeArtifacts(
  files: Files,
  modelPath: string,
  options: ArtifactOptions,
  texts: Readonly<Record<string, string>>,
): string[] {
  return Object.entries(texts).map(([name, text]) => {
    const path = join(artifactFolder(modelPath, options), name);
    files.write(path, text, { durable: false });
    return files.shown(path);
  });
}
