import { createRequire } from "node:module";
import { join } from "node:path";
import { foldersFrom } from "../../host/project-folder.js";
import { inputError } from "../../model/diagnostic.js";
import { parseJson } from "../../model/json.js";
import type { Project } from "../../project/project.js";

/** The project's own Stryker, and the options that fit it to the project. */
export interface Installation {
  /** The absolute path of its API. */
  readonly core: string;
  readonly plugins: readonly string[];
  readonly options: { readonly testRunner?: string; readonly tsconfigFile?: string };
}

const runners = ["vitest", "jest"] as const;

const installers: Readonly<Record<string, string>> = {
  "pnpm-lock.yaml": "pnpm add -D",
  "yarn.lock": "yarn add -D",
  "bun.lock": "bun add -d",
  "package-lock.json": "npm install -D",
};

export function findStryker(project: Project): Installation {
  const { files, root } = project;
  const manifest = join(root, "package.json");
  const core = resolveFrom(manifest, "@stryker-mutator/core");
  const installed = runners.filter((runner) => resolveFrom(manifest, pluginOf(runner)));
  const isConfigured = files
    .list(root, "folder")
    .some((name) => /^\.?stryker\.conf(?:ig)?\.(?:json|[cm]?js)$/.test(name));
  const mentioned = files.kind(manifest) === "file" ? files.readText(manifest, "package.json file") : "";
  const used = /\bjest\b/.test(mentioned) && !/\bvitest\b/.test(mentioned) ? "jest" : "vitest";

  if (!core && !foldersFrom(root).some((folder) => files.kind(join(folder, "package.json")))) {
    throw inputError("stryker-missing", {});
  }
  if (!core || (installed.length === 0 && !isConfigured)) {
    const lockfiles = foldersFrom(root).flatMap((folder) =>
      Object.keys(installers).filter((name) => files.kind(join(folder, name))),
    );
    const installer = installers[lockfiles[0] ?? "package-lock.json"];
    throw inputError("stryker-missing", {
      install: `${installer} @stryker-mutator/core@9 ${pluginOf(used)}@9`,
    });
  }
  const testRunner = installed.length === 1 ? installed[0] : isConfigured ? undefined : used;
  return {
    core,
    // Unless they are named, Stryker looks for plugins only beside itself, where pnpm does not put them.
    plugins: installed.map(pluginOf),
    options: { testRunner, tsconfigFile: canRewriteTsconfig(project, core) ? undefined : "no-tsconfig" },
  };
}

function pluginOf(runner: string): string {
  return `@stryker-mutator/${runner}-runner`;
}

/** Stryker adjusts its copy of tsconfig.json through an API that TypeScript 7 lacks, and stops if it cannot. */
function canRewriteTsconfig({ files }: Project, core: string): boolean {
  const manifest = resolveFrom(core, "typescript/package.json");
  if (!manifest) return false;
  const { version }: { version?: string } = Object(
    parseJson(files.readText(manifest, "manifest"), "manifest", manifest),
  );
  return Number.parseInt(version ?? "", 10) < 7;
}

function resolveFrom(file: string, specifier: string): string | undefined {
  try {
    return createRequire(file).resolve(specifier);
  } catch {
    return undefined;
  }
}
