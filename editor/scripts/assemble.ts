import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { bundle } from "../../scripts/bundle.js";
import { thirdPartyNotices } from "../../scripts/notices.js";
import { version } from "../../src/host/package.js";
import { json } from "../../src/output/text.js";
import { dddGrammar } from "../src/grammars/ddd.js";
import { intentGrammar } from "../src/grammars/intent.js";

/** What goes in unchanged, by its path in the extension. The server finds `tla` as it does in the npm package. */
const copies: Readonly<Record<string, string>> = {
  LICENSE: "LICENSE",
  "README.md": "editor/README.md",
  "language-configuration.json": "editor/language-configuration.json",
  schema: "generated/schema",
  snippets: "editor/snippets",
  tla: "tla",
};

/** Lays out in `folder` exactly what VS Code installs. */
export async function assembleExtension(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  const inputs = await bundleCode(join(folder, "dist"));
  for (const [path, source] of Object.entries(copies)) cpSync(source, join(folder, path), { recursive: true });

  const { devDependencies: _, ...manifest } = JSON.parse(readFileSync("editor/package.json", "utf8"));
  const written = {
    "package.json": json({ ...manifest, version }),
    "syntaxes/ddd.tmLanguage.json": json(dddGrammar),
    "syntaxes/intent.tmLanguage.json": json(intentGrammar),
    "THIRD-PARTY-NOTICES.txt": `${thirdPartyNotices({ inputs, outputs: {} })}\n${typescriptNotice()}`,
    ".vscodeignore": "dist/specs.worker.js\ndist/driver.worker.js\n",
  };
  for (const [path, text] of Object.entries(written)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** ts-morph carries the compiler inside it, without its licence. */
function typescriptNotice(): string {
  const licence = readFileSync("node_modules/typescript/LICENSE", "utf8").trim();
  return `${"-".repeat(80)}\n\nTypeScript, as part of @ts-morph/common (Apache-2.0)\nCopyright (c) Microsoft Corporation.\n\n${licence}\n`;
}

const bundledCompiler: Plugin = {
  name: "bundled-compiler",
  setup(bundler) {
    const installed = resolve("src/codebase/typescript/compiler.js");
    bundler.onResolve({ filter: /\/compiler\.js$/ }, ({ resolveDir, path }) =>
      resolve(resolveDir, path) === installed ? { path: resolve("editor/src/bundled-compiler.ts") } : undefined,
    );
  },
};

async function bundleCode(outdir: string): Promise<Metafile["inputs"]> {
  // Only the worker that runs executable markdown needs jiti, and the editor never starts it.
  const server = await bundle(
    outdir,
    { server: "editor/src/server.ts" },
    { external: ["jiti"], plugins: [bundledCompiler] },
  );
  // VS Code requires its extensions, and the compiler is required when it is first needed.
  const { metafile: required } = await build({
    entryPoints: { extension: "editor/src/extension.ts", typescript: "ts-morph" },
    outdir,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    external: ["vscode"],
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "warning",
    metafile: true,
  });
  return { ...server.inputs, ...required.inputs };
}
