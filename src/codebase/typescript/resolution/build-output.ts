import { posix } from "node:path";
import { isWithin } from "../../../host/confined-files.js";
import type { Disk } from "../../../host/disk.js";
import { isDeclarationFile, isSource, isTypeScript, sourceExtensions, withoutExtension } from "../file-kinds.js";
import type { Packages } from "./packages.js";
import type { Tsconfigs } from "./tsconfigs.js";

const usualOutputFolder =
  /^(?:dist|build|lib|out|output|types|typings|dts|es|esm|cjs|mjs|commonjs|umd|src)(?:[-_].*)?$/;

/** Leads from what a build writes, or would write, back to the source. Paths are absolute, with `/`. */
export class BuildOutput {
  constructor(
    private readonly disk: Disk,
    private readonly packages: Packages,
    private readonly tsconfigs: Tsconfigs,
  ) {}

  /** By the `outDir` and `rootDir` of the package's configurations. */
  configuredSource(output: string): string | undefined {
    const folder = this.packageOf(output);
    for (const { options, folder: own } of folder === undefined ? [] : this.tsconfigs.in(folder)) {
      const out = [options.declarationDir, options.outDir].find(
        (each) => each && each !== own && isWithin(each, output),
      );
      if (out === undefined) continue;
      const roots = options.rootDir === undefined ? [`${own}/src`, own] : [options.rootDir];
      const source = this.firstSource(roots.map((root) => root + output.slice(out.length)));
      if (source !== undefined) return source;
    }
    return undefined;
  }

  /** The same, or else by custom, since bundlers have no one place that says it: `dist/esm/a.js` is `src/a.ts`. */
  likelySource(output: string): string | undefined {
    const folder = this.packageOf(output);
    const configured = this.configuredSource(output);
    if (folder === undefined || configured !== undefined) return configured;
    const segments = posix.relative(folder, output).split("/");
    const candidates: string[] = [];
    if (segments[0] === "src") return undefined;
    while (segments.length > 1 && usualOutputFolder.test(segments[0] ?? "")) {
      segments.shift();
      candidates.push(`${folder}/src/${segments.join("/")}`);
    }
    return this.firstSource(candidates);
  }

  /** The package around a file, unless the file is plainly source itself. */
  private packageOf(output: string): string | undefined {
    if (!isSource(output) || (isTypeScript(output) && !isDeclarationFile(output) && this.disk.kind(output) === "file"))
      return undefined;
    return this.packages.namedFolderAround(output);
  }

  private firstSource(outputs: readonly string[]): string | undefined {
    const stems = outputs.map(withoutExtension).flatMap((stem) => [stem, `${stem}/index`]);
    return stems
      .flatMap((stem) => sourceExtensions.map((extension) => stem + extension))
      .find((path) => this.disk.kind(path) === "file");
  }
}
