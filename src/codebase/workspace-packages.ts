import { basename, dirname, join } from "node:path";
import { type ParseError, parse as parseJsonc, printParseErrorCode } from "jsonc-parser";
import type { Files } from "../host/files.js";
import { foldersFrom, type ProjectFolder } from "../host/project-folder.js";
import type { DependencyKind } from "../model/code-index.js";
import { appendTo } from "../model/collections.js";
import { inputError } from "../model/diagnostic.js";
import { readToml, type Table, tableOf } from "./toml.js";

/** A member of an npm, pnpm, Yarn or Cargo workspace, or an Nx project. */
export interface WorkspacePackage {
  /** The one in its manifest, else its folder's. */
  readonly name: string;
  /** Absolute. */
  readonly folder: string;
  /** Its Nx and Turborepo tags. */
  readonly tags: readonly string[];
  /** What its `package.json` declares, by name. */
  readonly dependencies: ReadonlyMap<string, readonly DependencyKind[]>;
}

/**
 * The packages of the workspace that holds a folder, sorted by folder; none if it is in no workspace.
 * The root's own manifest is not one of them.
 */
export async function workspacePackages(
  project: ProjectFolder,
  folder: string = project.root,
): Promise<WorkspacePackage[]> {
  const { files } = project;
  for (const root of foldersFrom(files.absolute(folder))) {
    const manifests = await memberManifests(files, root);
    if (!manifests && !files.kind(join(root, ".git"))) continue;
    const folders = new Set(manifests?.map((path) => dirname(files.absolute(path))));
    folders.delete(root);
    return Promise.all([...folders].sort().map((member) => describe(files, member)));
  }
  return [];
}

/** Nothing if the folder is not the root of a workspace. */
async function memberManifests(files: Files, root: string): Promise<string[] | undefined> {
  const [manifest, pnpm, cargo] = await Promise.all(
    ["package.json", "pnpm-workspace.yaml", "Cargo.toml"].map((name) => read(files, root, name)),
  );
  // Yarn also takes `"workspaces": { "packages": […] }`.
  const members = pnpm?.packages ?? tableOf(manifest?.workspaces).packages ?? manifest?.workspaces;
  const isNx = files.kind(join(root, "nx.json")) === "file";
  if (!members && !isNx && !cargo?.workspace) return undefined;
  const find = (globs: readonly string[], name: string): string[] =>
    files.glob(
      globs.map((glob) => `${glob.replace(/\/$/, "")}/${name}`),
      root,
    );
  const crates = tableOf(cargo?.workspace);
  return [
    ...find(textsOf(members), "package.json"),
    ...find([...textsOf(crates.members), ...textsOf(crates.exclude).map((glob) => `!${glob}`)], "Cargo.toml"),
    ...find(isNx ? ["**", "!.*/**", "!dist/**"] : [], "project.json"),
  ];
}

async function describe(files: Files, folder: string): Promise<WorkspacePackage> {
  const [manifest = {}, nx, turbo, turboJsonc, cargo] = await Promise.all(
    ["package.json", "project.json", "turbo.json", "turbo.jsonc", "Cargo.toml"].map((name) =>
      read(files, folder, name),
    ),
  );
  const [name = basename(folder)] = textsOf([manifest.name, nx?.name, tableOf(cargo?.package).name]);
  const tags = [tableOf(manifest.nx), nx, turbo, turboJsonc].flatMap((settings) => textsOf(settings?.tags));
  return { name, folder, tags: [...new Set(tags)], dependencies: declaredDependencies(manifest) };
}

const dependencyFields: Readonly<Record<string, DependencyKind>> = {
  dependencies: "production",
  devDependencies: "dev",
  peerDependencies: "peer",
  optionalDependencies: "optional",
};

/** Each package that a `package.json` declares, with the lists that it is in. */
export function declaredDependencies(manifest: Table): Map<string, DependencyKind[]> {
  const declared = new Map<string, DependencyKind[]>();
  for (const [field, kind] of Object.entries(dependencyFields)) {
    for (const name of Object.keys(tableOf(manifest[field]))) appendTo(declared, name, kind);
  }
  return declared;
}

async function read(files: Files, folder: string, name: string): Promise<Table | undefined> {
  const path = join(folder, name);
  if (files.kind(path) !== "file") return undefined;
  const what = "configuration";
  if (name.endsWith(".toml")) return readToml(files, path, what);
  const text = files.readText(path, what);
  try {
    if (name.endsWith(".yaml")) return tableOf((await import("yaml")).default.parse(text));
    return tableOf(parseCommentedJson(text));
  } catch (error) {
    const [reason] = String(error instanceof Error ? error.message : error).split(/:?\n/);
    throw inputError("unreadable-file", { what, cause: `it does not parse (${reason})` }, { file: files.shown(path) });
  }
}

/** Nx and Turborepo both allow comments. */
function parseCommentedJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  throw new SyntaxError(
    `${printParseErrorCode(first.error)} at line ${text.slice(0, first.offset).split("\n").length}`,
  );
}

function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}
