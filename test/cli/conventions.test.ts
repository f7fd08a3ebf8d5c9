import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import { repository, sandbox } from "../support/sandbox.js";
import { many, results } from "../verify/models.fixture.js";

function commandsOf(command = createProgram(), path = "throughline") {
  return [[path, command], ...command.commands.flatMap((inner) => commandsOf(inner, `${path} ${inner.name()}`))];
}

// Programs are written against these. A line may be added to either file, and none changed or removed.
test("the commands and their flags are as released", async () => {
  const lines = commandsOf().flatMap(([path, { registeredArguments, options }]) => [
    [
      path,
      ...registeredArguments.map((argument) => (argument.required ? `<${argument.name()}>` : `[${argument.name()}]`)),
    ].join(" "),
    ...options.flatMap(({ flags, argChoices = [""] }) =>
      argChoices.map((choice) => `${path} ${flags} ${choice}`.trim()),
    ),
  ]);
  await expect(`${lines.sort().join("\n")}\n`).toMatchFileSnapshot("released/flags.txt");
});

test("the entry points export what was released", async () => {
  const lines = [];
  for (const entry of ["index", "specs", "vitest", "driver"]) {
    for (const name of Object.keys(await import(join(repository, `dist/${entry}.js`)))) lines.push(`${entry} ${name}`);
  }
  await expect(`${lines.sort().join("\n")}\n`).toMatchFileSnapshot("released/exports.txt");
});

test.each(commandsOf())("the help of %s ends with an example", (_, command) => {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help).toMatch(/\nExample:\n {2}\$ (ddd|intent|throughline) .+\n$/);
});

test("ddd and intent are the two groups of one program", () => {
  const project = sandbox({ "m.ddd": many(1) });
  expect(project.throughline("ddd", "validate")).toEqual({ ...project.ddd("validate"), status: 0 });
  expect(project.intent("--version").stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("no command, or an unknown one, is exit 2", () => {
  expect(sandbox().throughline()).toMatchObject({ status: 2, stderr: expect.stringContaining("Usage:") });
  expect(sandbox().ddd("verfy")).toMatchObject({ status: 2, stderr: expect.stringContaining("Did you mean verify?") });
});

test("a first command in the wrong program, or in an empty project, says where to start", () => {
  const project = sandbox();
  expect(project.throughline("verify").stderr).toContain("`ddd verify`");
  expect(project.ddd("init").stderr).toContain("`throughline init`");
  expect(project.ddd("verify").stderr).toContain("To draft one, run `throughline init`.");
  expect(project.intent("check").stderr).toContain("To draft a concern, run `intent init`.");
});

test("--json with another format is refused, and so is writing JSON over a concern", () => {
  const project = sandbox({ "intent/a.intent": "concern A {}" });
  expect(project.intent("check", "--json", "--format", "sarif")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot both"),
  });
  expect(project.intent("rationale", "--output", "intent/a.intent").status).toBe(2);
  expect(project.read("intent/a.intent")).toBe("concern A {}");
});

const largeProject = () => sandbox({ "m.ddd": many(1000), "r.json": results(["t0", "fail", "S"]) });
const verifying = [join(repository, "bin/ddd.js"), "verify", "--results", "r.json", "--json"];

test("a large document arrives whole through a slow pipe", () => {
  const { stdout } = largeProject().run("sh", ["-c", '"$@" | (sleep 3; cat)', "sh", process.execPath, ...verifying]);
  expect(JSON.parse(stdout).summary.total).toBe(1000);
});

test("a closed pipe keeps the verdict and the artifacts, with no stack trace", async () => {
  const project = largeProject();
  const child = spawn(process.execPath, verifying, { cwd: project.root });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  expect(stderr.join("")).not.toMatch(/EPIPE|\n\s+at /);
  expect([status, project.readJson(".loom/verification.json").summary.failing]).toEqual([1, 1]);
});

test.runIf(existsSync("/dev/full"))("output that cannot be written is exit 2, never a pass", () => {
  const project = sandbox({ "m.ddd": many(1), "r.json": results(["t0", "pass", "S"]) });
  const { status, stderr } = project.run("sh", ["-c", '"$@" > /dev/full', "sh", process.execPath, ...verifying]);
  expect(stderr).toMatch(/error: Cannot write the output: .*no space left/);
  expect(status).toBe(2);
});

test("an output folder that cannot be written, or fills up, is exit 2 and damages nothing", () => {
  const project = largeProject().write({ blocked: "a file", ".loom/verification.json": "earlier" });
  expect(project.ddd("verify", "--results", "r.json", "--out", "blocked")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^blocked\/.loom\/verification.json: error: Cannot write this file/),
  });
  // A limit on the size of files fails a write midway, as a full disk does, for root too.
  const full = project.run("sh", ["-c", 'ulimit -f 64; "$@"', "sh", process.execPath, ...verifying]);
  expect(full).toMatchObject({ status: 2, stderr: expect.stringContaining("Cannot write this file: file too large") });
  expect(project.read(".loom/verification.json")).toBe("earlier");
  expect(project.run("sh", ["-c", "ls .loom/verification*"]).stdout).toBe(".loom/verification.json\n");
});

test("the help lists every command under a job", () => {
  const parents = commandsOf().filter(([, { commands }]) => commands.length > 0);
  expect(parents).toHaveLength(3);
  for (const [path, parent] of parents) expect(parent.helpInformation(), path).not.toMatch(/^Commands:/m);
});

test("a word that one command takes works on the others", () => {
  const project = sandbox({ "a.ddd": many(1), "b.ddd": many(2), "r.json": results(["t0", "pass", "S"]) });
  for (const command of [["verify", "--results", "r.json"], ["validate"], ["trace"], ["export"]]) {
    expect(project.ddd(...command, "--model", "a.ddd")).toEqual({ ...project.ddd(...command, "a.ddd"), status: 0 });
    expect(project.ddd(...command, "a.ddd", "--model", "b.ddd").stderr).toContain("name the model once");
  }
  project.ddd("export", "b.ddd", "--output", "all.json");
  expect(project.readJson("all.json").requirements).toHaveLength(2);
  project.write({ "intent/a.intent": "concern A {}" }).intent("rationale", "--out", "why.json");
  expect(project.exists("why.json")).toBe(true);
  expect(project.ddd("replay", "--model", "a.ddd", "--note", "Seen").stderr).toContain("--notes goes with --manual");
});
