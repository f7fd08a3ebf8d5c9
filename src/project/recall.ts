import { deserialize, serialize } from "node:v8";
import { readCacheFile, writeCacheFile } from "../host/cache-file.js";
import { type Observation, observing, stillHold } from "../host/observed-files.js";
import { buildId } from "../host/package.js";
import { Project } from "../host/project.js";
import type { loadIntent } from "../language/load-intent.js";
import type { readModel } from "../language/load-model.js";

/** Starting a parser is half of a run in which nothing changed, so what was parsed is kept with all that it was read from. */

export function recallIntent(project: Project, path: string, cache: boolean = true): ReturnType<typeof loadIntent> {
  const load: typeof loadIntent = async (...args) => (await import("../language/load-intent.js")).loadIntent(...args);
  return cache ? recall(project, path, "intent", load) : load(project, path);
}

/** Reading a model leaves no `.loom/` behind in a project that has none. */
export function recallModel(project: Project, path: string): ReturnType<typeof readModel> {
  const load: typeof readModel = async (...args) => (await import("../language/load-model.js")).readModel(...args);
  return project.files.kind(project.path(".loom")) ? recall(project, path, "model", load) : load(project, path);
}

async function recall<Value>(
  project: Project,
  path: string,
  name: string,
  load: (project: Project, path: string) => Promise<Value>,
): Promise<Value> {
  const { files, root, configuration } = project;
  const cachePath = project.path(`.loom/cache/${name}`);
  const key = JSON.stringify([buildId, process.version, files.cwd, files.absolute(path)]);
  const stored = readCacheFile(cachePath, key);
  if (stored) {
    // The key is stored in full, because the file's own checksum is too short to rest a verdict on.
    const [storedKey, observations, value]: [string, Observation[], Value] = deserialize(stored);
    if (storedKey === key && stillHold(files, observations)) return value;
  }
  const observations: Observation[] = [];
  const value = await load(new Project(observing(files, observations), root, configuration), path);
  writeCacheFile(cachePath, key, [serialize([key, observations, value])]);
  return value;
}
