import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { sandbox } from "../../test/support/sandbox.js";
import { ConfinedFiles } from "../host/confined-files.js";
import { Files } from "../host/files.js";
import { ProjectFolder } from "../host/project-folder.js";
import { readCodebase } from "./codebase.js";
import { inspect, open } from "./index.fixture.js";
import { summarise } from "./typescript/syntax/summarise.js";

vi.mock("./typescript/syntax/summarise.js", { spy: true });

/** Everything that the index can say of the files, or why it cannot. */
function answers({ index }, wanted = () => true) {
  try {
    return index.files.filter(wanted).map((file) => ({
      file,
      reach: index.reachOf(file),
      blindSpots: index.blindSpotsIn(file),
      uses: index.usesIn(file),
      symbols: index.symbolsIn(file),
    }));
  } catch (error) {
    if (error.name !== "InputError") throw error;
    return error.message;
  }
}

async function cachedAnswers(project, wanted) {
  const codebase = await open(project, { cache: true });
  const found = answers(codebase, wanted);
  codebase.save();
  return found;
}

/** The files that were parsed while `action` ran. */
async function parsedBy(action) {
  summarise.mockClear();
  await action();
  return summarise.mock.calls.map(([{ path }]) => path).sort();
}

const cacheFiles = (project) =>
  readdirSync(project.path(".loom/cache"), { recursive: true })
    .map((path) => project.path(".loom/cache", path))
    .filter((path) => statSync(path).isFile());

const start = {
  "src/a.ts": `import { x } from "./barrel"; export const a = x;`,
  "src/barrel.ts": `export * from "./b"; export * from "./c";`,
  "src/b.ts": "export const y = 1;",
  "src/c.ts": "export const x = 1;",
  "src/apart.ts": "export const apart = 1;",
};

describe("the cache", () => {
  it("parses only what is asked about, then nothing, then only what changed", async () => {
    const project = sandbox(start);
    const ask = () => cachedAnswers(project, ({ path }) => path === "a.ts");
    expect(await parsedBy(ask)).toEqual(["a.ts", "b.ts", "barrel.ts", "c.ts"]);
    expect(await parsedBy(ask)).toEqual([]);
    project.write({ "src/b.ts": "export const x = 1;" });
    expect(await parsedBy(ask)).toEqual(["b.ts"]);
    expect((await ask())[0].reach.files.toSorted()).toEqual(["b.ts", "barrel.ts"]);
  });

  it("sees a script come, change and go behind its declaration file", async () => {
    const project = sandbox({
      "src/a.ts": `import { x } from "./barrel";`,
      "src/barrel.ts": `export * from "./b";`,
      "src/b.d.ts": "export const x: 1;",
      "src/c.js": "export const x = 1;",
    });
    await cachedAnswers(project);
    for (const text of ["export const x = 1;", `export { x } from "./c";`, undefined]) {
      if (text) project.write({ "src/b.js": text });
      else rmSync(project.path("src/b.js"));
      expect(await cachedAnswers(project)).toEqual(answers(await open(project)));
    }
  });

  it("sees an edit that keeps the size and the modification time", async () => {
    const project = sandbox(start);
    const path = project.path("src/b.ts");
    utimesSync(path, 1000, 1000);
    await cachedAnswers(project);
    writeFileSync(path, "export const x = 1;");
    utimesSync(path, 1000, 1000);
    expect(await cachedAnswers(project)).toEqual(answers(await open(project)));
  });

  it("reads no file that has long been the same, yet sees an edit that keeps the size and the time", async () => {
    const project = sandbox({ ...start, "src/g.d.ts": "interface G {}", "src/user.ts": "export let g: G | H;" });
    const path = project.path("src/g.d.ts");
    utimesSync(path, 1000, 1000);
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
    const reads = vi.spyOn(Files.prototype, "readBytes");
    onTestFinished(() => {
      for (const spy of [clock, reads]) spy.mockRestore();
    });
    const before = await cachedAnswers(project);
    reads.mockClear();
    expect(await cachedAnswers(project)).toEqual(before);
    expect(reads.mock.calls.filter(([, what]) => what === "source file")).toEqual([]);
    writeFileSync(path, "interface H {}");
    utimesSync(path, 1000, 1000);
    const after = await cachedAnswers(project);
    expect(after).not.toEqual(before);
    expect(after).toEqual(answers(await open(project)));
  });

  it("only costs time when any part of it is damaged, and then mends itself", async () => {
    const project = sandbox(start);
    await cachedAnswers(project);
    const whole = cacheFiles(project).map((path) => [path, readFileSync(path)]);
    project.write({ "src/b.ts": "export const x = 1;" });
    const expected = answers(await open(project));
    for (const [damaged, bytes] of whole) {
      for (const [path, earlier] of whole) writeFileSync(path, earlier);
      writeFileSync(damaged, bytes.subarray(0, -2));
      expect(await cachedAnswers(project)).toEqual(expected);
    }
    await cachedAnswers(project);
    expect(await parsedBy(() => cachedAnswers(project))).toEqual([]);
  });

  it("only costs time when it cannot be written, and is left alone when turned off", async () => {
    const project = sandbox(start);
    const uncached = await open(project);
    const expected = answers(uncached);
    uncached.save();
    expect(project.exists(".loom")).toBe(false);
    expect(await cachedAnswers(project.write({ ".loom": "a file" }))).toEqual(expected);
  });

  it("does not hand a confined caller what an earlier run read outside the project", async () => {
    const place = sandbox({
      "app/src/a.ts": `export * from "../../private";`,
      "private.ts": "export const secret = 1;",
    });
    const settings = { folder: place.path("app/src"), includeTests: false, cache: true };
    const read = (Access) =>
      readCodebase(new ProjectFolder(new Access(place.path("app")), place.path("app"), {}), settings);
    const earlier = await read(Files);
    expect(JSON.stringify(answers(earlier))).toContain("secret");
    earlier.save();
    expect(answers(await read(ConfinedFiles))).toBe('"../private.ts" is outside the project root.');
  });

  it("stays right when another run replaces it midway", async () => {
    const project = sandbox(start);
    await cachedAnswers(project);
    const slow = await open(project, { cache: true });
    const before = answers(await open(project));
    await cachedAnswers(project.write({ "src/0.ts": `export * from "./a";` }));
    expect(answers(slow)).toEqual(before);
    slow.save();
    expect(await cachedAnswers(project)).toEqual(answers(await open(project)));
  });

  it("does not keep what it read of a file that was edited during the run", async () => {
    const project = sandbox(start);
    const codebase = await open(project, { cache: true });
    project.write({ "src/b.ts": "export const x = 1;" });
    answers(codebase);
    codebase.save();
    project.write(start);
    expect(inspect((await open(project, { cache: true })).index).dependencies("a.ts")).toEqual(["barrel.ts > c.ts#x"]);
  });
});

describe("after random edits", () => {
  const paths = [
    "a.ts",
    "b.ts",
    "b.tsx",
    "b/index.ts",
    "b.d.ts",
    "b.js",
    "c.js",
    "c.ts",
    "lib/a.ts",
    "lib/index.ts",
    "g.d.ts",
    "../o.ts",
  ];
  const path = fc.constantFrom(...paths.map((each) => `src/${each}`));
  const from = fc.constantFrom("./a", "./b", "./b", "./c", "./lib", "../b", "@/a", "#x", "lib", "../o", "./src/b");
  const name = fc.constantFrom("x", "y");
  const statement = fc.oneof(
    fc.tuple(name, from).map(([n, f]) => `import { ${n} as i${n} } from "${f}"; i${n}.x;`),
    fc.tuple(name, name, from).map(([n, as, f]) => `export { ${n} as ${as} } from "${f}";`),
    from.map((f) => `export * from "${f}";`),
    from.map((f) => `use(require("${f}"));`),
    fc.tuple(name, from).map(([n, f]) => `export * as ${n} from "${f}";`),
    name.map((n) => `export const ${n} = 1;`),
    fc.constantFrom("interface G {}", "let g: G;", "declare global { interface G {} }", "const = ;"),
  );
  const settings = fc.constantFrom(
    ["tsconfig.json", { compilerOptions: { paths: { "@/*": ["./src/*"] } } }],
    ["tsconfig.json", { extends: "./base.json" }],
    ["base.json", { compilerOptions: { paths: { "@/*": ["./src/lib/*"] } } }],
    ["base.json", { compilerOptions: { baseUrl: "src" } }],
    ["src/lib/tsconfig.json", {}],
    ["package.json", { imports: { "#x": "./src/a.ts" } }],
    ["package.json", { imports: { "#x": "./src/b.ts" } }],
    ["src/lib/package.json", { name: "lib" }],
    ["src/lib/package.json", { name: "lib", main: "a.js" }],
    ["node_modules/lib/index.js", ""],
    [".gitignore", "b.ts\ng.d.ts"],
    [".gitignore", "lib"],
  );
  const source = fc.tuple(
    path,
    fc.array(statement, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n")),
  );
  const edit = fc.oneof(
    { weight: 5, arbitrary: fc.record({ write: source }) },
    { weight: 2, arbitrary: fc.record({ write: settings }) },
    {
      weight: 1,
      arbitrary: fc.record({
        remove: fc.oneof(
          path,
          settings.map(([file]) => file),
        ),
      }),
    },
    { weight: 1, arbitrary: fc.record({ rename: fc.tuple(path, path) }) },
  );

  function apply(project, { write, remove, rename }) {
    if (write) project.write({ [write[0]]: write[1] });
    if (remove) rmSync(project.path(remove), { force: true });
    if (rename && project.exists(rename[0])) {
      const text = project.read(rename[0]);
      renameSync(project.path(rename[0]), project.write({ [rename[1]]: text }).path(rename[1]));
    }
  }

  it("cached, refreshed and uncached answers are equal", async () => {
    const steps = fc.array(fc.tuple(edit, fc.subarray(paths)), { minLength: 12, maxLength: 12 });
    const property = fc.asyncProperty(fc.array(source, { minLength: 8, maxLength: 8 }), steps, async (files, edits) => {
      const project = sandbox({ ...Object.fromEntries(files), "src/kept.ts": `import { x } from "./b"; let g: G;` });
      let live = await open(project);
      for (const [change, skipped] of edits) {
        apply(project, change);
        // Runs that ask about some files only leave a cache of mixed ages.
        const wanted = (file) => skipped.length < 4 || !skipped.includes(file.path);
        const expected = answers(await open(project), wanted);
        live = await live.refresh();
        expect(await cachedAnswers(project, wanted)).toEqual(expected);
        expect(answers(live, wanted)).toEqual(expected);
      }
    });
    await fc.assert(property, { seed: 20, numRuns: 12, endOnFailure: true });
  });
});

// Last, because it loads the modules afresh.
it("the cache is not used by another version of Throughline", async () => {
  const project = sandbox(start);
  await cachedAnswers(project);
  vi.resetModules();
  vi.doMock("../host/package.js", async (original) => ({ ...(await original()), buildId: "99.0.0" }));
  const stored = () => cacheFiles(project).map((path) => readFileSync(path));
  const before = stored();
  const later = await (await import("./index.fixture.js")).open(project, { cache: true });
  answers(later);
  later.save();
  expect(stored()).not.toEqual(before);
  expect(await parsedBy(() => cachedAnswers(project))).toHaveLength(5);
});
