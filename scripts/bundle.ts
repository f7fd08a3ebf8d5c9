import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import manifest from "../package.json" with { type: "json" };

/** The packages of the tree-sitter grammars. Only their WebAssembly is shipped. */
export const grammars: readonly string[] = Object.keys(manifest.devDependencies).filter((name) =>
  name.startsWith("tree-sitter-"),
);

/** Files that are read at run time. They land beside the code, where `host/package.ts` looks for them. */
const assets: readonly string[] = [
  ...grammars.map((name) => `node_modules/${name}/${name}.wasm`),
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
];

/** Every `src/**\/<name>.worker.ts` becomes `<name>.worker.js`, so that a thread or child process can start it. */
function workerEntries(): Record<string, string> {
  const workers = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".worker.ts"),
  );
  return Object.fromEntries(workers.map((path) => [basename(path, ".ts"), join("src", path)]));
}

/** A digest of all that goes into a build, so that two builds of one version never share a cache. */
function buildId(): string {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  for (const folder of ["src", "generated"]) {
    for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
      if (path.endsWith(".ts")) hash.update(readFileSync(join(folder, path)));
    }
  }
  return hash.digest("hex").slice(0, 16);
}

const asModules: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: "none",
  logLevel: "warning",
  format: "esm",
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  // write-file-atomic hashes its own file name into the names of its temporary files.
  define: { "process.env.THROUGHLINE_BUILD": JSON.stringify(buildId()), __filename: '"throughline"' },
};

/** Bundles entry points and the workers, split so that each loads only the chunks it uses, with the files they read. */
export async function bundle(
  outdir: string,
  entries: Record<string, string>,
  options: BuildOptions = {},
): Promise<Metafile> {
  const entryPoints = { ...entries, ...workerEntries() };
  const { metafile } = await build({ ...asModules, entryPoints, outdir, splitting: true, ...options, metafile: true });
  await bundleReportPage(outdir);
  for (const asset of assets) copyFileSync(asset, join(outdir, basename(asset)));
  return metafile;
}

/** The HTML report's script and style sheet, which every report carries inside it. */
async function bundleReportPage(outdir: string): Promise<void> {
  const entryPoints = ["main.ts", "page.css"].map((file) => ({
    in: `src/report/page/${file}`,
    out: "report-page",
  }));
  await build({
    entryPoints,
    outdir,
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2023",
    logLevel: "warning",
  });
}
