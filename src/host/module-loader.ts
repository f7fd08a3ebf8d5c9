import { join } from "node:path";
import { createJiti, type Jiti, type JitiOptions } from "jiti";
import { withTypeScriptSources } from "./plug-and-play.js";

/**
 * Loads a project's own TypeScript and JavaScript, in a process that is there to run it. `provided` holds our modules
 * by their names, since the project need not have installed the package that this command came from.
 */
export function moduleLoader(root: string, provided: Readonly<Record<string, object>>): Jiti {
  const options: JitiOptions = {
    virtualModules: provided,
    tsconfigPaths: true,
    jsx: true,
    // Its cache lies outside the project, where a damaged entry would decide what the code does.
    fsCache: false,
  };
  const manifest = join(root, "package.json");
  if (process.versions.pnp) options.transform = withTypeScriptSources(createJiti(manifest, options));
  return createJiti(manifest, options);
}
