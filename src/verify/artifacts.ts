import { dirname, join } from "node:path";
import type { Files } from "../host/files.js";
import type { ModelOptions } from "../project/project.js";

export interface ArtifactOptions extends ModelOptions {
  /** The folder whose `.loom/` gets the artifacts. Default: the model's. */
  readonly out?: string;
}

/** Writes each text under its name in `.loom/`, and returns the paths as shown. */
export function writeArtifacts(
  files: Files,
  modelPath: string,
  { out }: ArtifactOptions,
  texts: Readonly<Record<string, string>>,
): string[] {
  return Object.entries(texts).map(([name, text]) => {
    const path = join(out ?? dirname(modelPath), ".loom", name);
    files.write(path, text, { durable: false });
    return files.shown(path);
  });
}
