import { readCacheFile, writeCacheFile } from "../host/cache-file.js";
import { hashText } from "../host/hashes.js";
import { buildId } from "../host/package.js";
import type { Project } from "../project/project.js";
import type { Decision } from "./decide.js";
import type { Installation } from "./engines/choose.js";
import type { Obligation } from "./obligation.js";

/**
 * The last verdict on this very question, or a new one. Errors and skips are never kept, since they may be the
 * machine's, and neither is a verdict that rests on a module from a checker's library, whose content is unknown here.
 */
export async function cachedDecision(
  project: Project,
  { spec, plan }: Obligation,
  { name, identity }: Installation,
  decideAfresh: () => Promise<Decision>,
): Promise<Decision> {
  if (spec.foreignModules.length > 0) return decideAfresh();
  const modules = [...spec.modules.values()].map(({ text }) => text);
  const key = hashText(JSON.stringify([buildId, name, identity, plan, modules]));
  const path = project.path(`.loom/cache/obligations/${spec.root.name}.${name}`);
  const stored = readCacheFile(path, key);
  // The key is stored in full, because the file's own checksum is too short to rest a verdict on.
  const [storedKey, kept]: [string?, Decision?] = stored ? JSON.parse(stored.toString()) : [];
  if (kept && storedKey === key) return kept;
  const decision = await decideAfresh();
  if (decision.status === "pass" || decision.status === "fail") {
    writeCacheFile(path, key, [Buffer.from(JSON.stringify([key, decision]))]);
  }
  return decision;
}
