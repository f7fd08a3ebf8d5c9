import { readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { afterAll, expect, test } from "vitest";
import { copyOfExample, Sandbox, sandbox } from "../support/sandbox.js";

export function commit(project, message = "Work") {
  project.git("add", "-A");
  project.git("-c", "maintenance.auto=false", "commit", "-qm", message);
  return project;
}

/** Makes the project a repository with all of it on `main`, and starts a branch. */
export function branched(project) {
  project.git("init", "-qb", "main", "--template=");
  commit(project, "Start").git("switch", "-qc", "work");
  return project;
}

const filesOf = ({ root }, glob) =>
  Object.fromEntries(globSync(glob, { cwd: root, dot: true }).map((path) => [path, readFileSync(join(root, path))]));

let template = null;

/** The example's files, and those of a repository that has them in one pack. Git makes it once. */
function shopTemplate() {
  if (template) return template;
  const shop = copyOfExample("shop");
  const files = filesOf(shop, "**");
  branched(shop).git("repack", "-adqn");
  shop.git("config", "core.logAllRefUpdates", "false");
  template = { files, repository: filesOf(shop, ".git/{HEAD,config,index,refs/**,objects/**}") };
  return template;
}

/** Leaves just these files, and the cache. It writes only those that differ. */
function restore(project, files) {
  const wanted = Object.keys(files);
  const missing = { ...files };
  for (const path of globSync("**", { cwd: project.root, dot: true, onlyFiles: false, ignore: [".loom/**"] })) {
    const isWanted = path.endsWith("/")
      ? wanted.some((file) => file.startsWith(path))
      : files[path]?.equals(readFileSync(project.path(path)));
    if (isWanted) delete missing[path];
    else rmSync(project.path(path), { recursive: true, force: true });
  }
  project.write(missing);
}

/** The example on a new branch. `prepare` changes what `main` has. */
export function shopBranch(prepare, shop = sandbox()) {
  const { files, repository } = shopTemplate();
  restore(shop, { ...files, ...repository });
  prepare?.(shop);
  return prepare ? commit(shop).write({ ".git/refs/heads/main": shop.read(".git/refs/heads/work") }) : shop;
}

export function review(project, ...args) {
  const { status, stdout, stderr } = project.ddd("review", "main", "--json", ...args);
  if (status > 1) throw new Error(stderr);
  return { status, stderr, ...JSON.parse(stdout) };
}

export function found(project, ...args) {
  return review(project, ...args).weakenings.map(({ kind, subject }) => `${kind} ${subject}`);
}

/** A test for each row: what the branch does, the weakenings that it makes, and what the base has first. */
export function weakens(rows) {
  // The rows share a folder, so that it is written and its code is parsed once.
  let folder = null;
  afterAll(() => folder && rmSync(folder.root, { recursive: true }));
  test.each(rows.map(([name, change, expected, prepare]) => [name, { change, expected, prepare }]))("%s", (_, row) => {
    folder ??= new Sandbox();
    const shop = shopBranch(row.prepare, folder);
    row.change(shop);
    const { status, weakenings } = review(shop);
    expect(weakenings.map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([row.expected].flat());
    expect(status).toBe(weakenings.length > 0 ? 1 : 0);
  });
}

export function passes(rows) {
  weakens(rows.map(([name, change, prepare]) => [name, change, [], prepare]));
}

/** Each gives a change, for the rows. */
export const edit = (path, before, after) => (project) => {
  const text = project.read(path);
  const edited = text.replace(before, after);
  if (edited === text) throw new Error(`${path} does not contain ${before}`);
  return project.write({ [path]: edited });
};
export const append = (path, text) => (project) => project.write({ [path]: `${project.read(path)}\n${text}\n` });
export const write = (files) => (project) => project.write(files);
export const remove = (path) => (project) => project.remove(path);
export const configure = (settings) => (project) =>
  project.write({ "verification.config.json": { ...project.readJson("verification.config.json"), ...settings } });
export const move = (from, to) => (project) => {
  project.write({ [`${dirname(to)}/.keep`]: "" }).remove(`${dirname(to)}/.keep`);
  renameSync(project.path(from), project.path(to));
};
/** As an editor's search and replace would. */
export const everywhere = (before, after) => (project) => {
  for (const path of globSync(["**", ".verification/**"], { cwd: project.root })) {
    project.write({ [path]: project.read(path).replaceAll(before, after) });
  }
};
export const run =
  (program, ...args) =>
  (project) => {
    const { status, stderr } = project[program](...args);
    if (status > 1) throw new Error(stderr);
  };
export const all =
  (...changes) =>
  (project) => {
    for (const change of changes) change(project);
  };
