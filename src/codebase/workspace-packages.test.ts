import { expect, test } from "vitest";
import { sandbox } from "../../test/support/sandbox.js";
import { findProject } from "../host/project-folder.js";
import { workspacePackages } from "./workspace-packages.js";

async function packagesOf(files, folder = ".") {
  const project = await findProject({ cwd: sandbox(files).root });
  const found = await workspacePackages(project, project.path(folder));
  return found.map((each) => ({ ...each, folder: project.fromRoot(each.folder) }));
}

const members = {
  "packages/a/package.json": { name: "@acme/a", dependencies: { pg: "8" }, devDependencies: { pg: "8" } },
  "packages/a/node_modules/pg/package.json": { name: "pg" },
  "packages/old/package.json": { name: "old" },
  "examples/b/package.json": { name: "b" },
};

test.each([
  ["npm", { "package.json": { workspaces: ["./packages/*/", "!packages/old"] } }],
  ["Yarn", { "package.json": { workspaces: { packages: ["packages/a"] } } }],
  ["pnpm", { "package.json": {}, "pnpm-workspace.yaml": "packages:\n  - packages/** # all\n  - '!**/old/**'\n" }],
])("the members of a workspace of %s are found from inside one", async (_, root) => {
  expect(await packagesOf({ ...members, ...root }, "packages/a")).toEqual([
    { name: "@acme/a", folder: "packages/a", tags: [], dependencies: new Map([["pg", ["production", "dev"]]]) },
  ]);
});

test("tags come from Nx and Turborepo, and crates and Nx projects are members too", async () => {
  const found = await packagesOf({
    "package.json": { workspaces: ["packages/*"] },
    "nx.json": {},
    "Cargo.toml": '[workspace]\nmembers = ["crates/*"]',
    "crates/c/Cargo.toml": '[package]\nname = "acme-c"',
    "libs/ui/project.json": { name: "ui", tags: ["type:ui"] },
    "packages/a/package.json": { nx: { tags: ["scope:shared"] } },
    "packages/a/turbo.json": '{ // why\n "tags": ["internal"] }',
  });
  expect(found.map(({ name, tags }) => [name, ...tags])).toEqual([
    ["acme-c"],
    ["ui", "type:ui"],
    ["a", "scope:shared", "internal"],
  ]);
});

test("a project that is no workspace has no members, and a broken list of them is refused by name", async () => {
  expect(await packagesOf({ ...members, "package.json": {} })).toEqual([]);
  await expect(packagesOf({ "pnpm-workspace.yaml": "packages: [a" })).rejects.toThrow(
    /^pnpm-workspace.yaml: .*does not parse/,
  );
});
