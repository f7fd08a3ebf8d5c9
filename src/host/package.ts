import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };

export const version: string = manifest.version;

/** Tells one build from another, for keys of caches. The build replaces the variable with a digest of its source. */
export const buildId: string = `${version} ${process.env.THROUGHLINE_BUILD}`;

/** A path inside Throughline's own package, such as `tla`. The bundle and the source lie at different depths in it. */
export function packagePath(...segments: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, ...segments);
}

/** A worker script or WebAssembly file that the build puts beside the bundle. */
export function bundledPath(name: string): string {
  return packagePath("dist", name);
}

export function bundledText(name: string): string {
  return readFileSync(bundledPath(name), "utf8");
}
