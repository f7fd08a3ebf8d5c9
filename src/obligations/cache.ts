import { CacheEntry } from "../host/cache.js";
import type { Project } from "../project/project.js";
import type { Installation } from "./engines/choose.js";
import type { Decision, Obligation } from "./obligation.js";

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
  const entry = new CacheEntry<Decision>(project.root, `obligations/${spec.root.name}.${name}`, [
    identity,
    plan,
    modules,
  ]);
  const kept = entry.read();
  if (kept) return kept;
  const decision = await decideAfresh();
  if (decision.status === "pass" || decision.status === "fail") entry.write(decision);
  return decision;
}
